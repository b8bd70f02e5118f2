"""The editor's keyboard shortcuts."""

from typing import TYPE_CHECKING

from imgui_bundle import imgui

from drillyard_app.window.editing import picking
from drillyard_app.window.editing.gestures import ANGLE_STEP, GRID_STEP, RESIZE_STEP
from drillyard_app.window.editing.tools import Tool, tool_by_key
from drillyard_app.window.gui.widgets import shortcut
from drillyard_app.window.train.session import Session

if TYPE_CHECKING:
    from drillyard_app.window.editing.editor import Editor

_NUDGES = {
    imgui.Key.left_arrow: (-1, 0),
    imgui.Key.right_arrow: (1, 0),
    imgui.Key.up_arrow: (0, 1),
    imgui.Key.down_arrow: (0, -1),
}


def follow_keys(editor: Editor, session: Session) -> None:
    keys, shift = imgui.Key, imgui.get_io().key_shift
    if tool := tool_by_key():
        editor.pick_up(tool)
    if shortcut(keys.z, ctrl=True, repeat=True):
        (session.redo if shift else session.undo)()
    if shortcut(keys.y, ctrl=True, repeat=True):
        session.redo()
    if shortcut(keys.a, ctrl=True):
        editor.pick_up(Tool.SELECT)
        editor.select(*picking.everything(session.scenario))
    editor.grid.snaps ^= shortcut(keys.g)
    if not editor.selection.things:
        return
    if shortcut(keys.delete) or shortcut(keys.backspace):
        editor.delete()
    if shortcut(keys.d, ctrl=True):
        editor.duplicate()
    if shortcut(keys.r, repeat=True):
        editor.transform(degrees=-ANGLE_STEP if shift else ANGLE_STEP)
    for key, factor in ((keys.left_bracket, 1 / RESIZE_STEP), (keys.right_bracket, RESIZE_STEP)):
        if shortcut(key, repeat=True):
            editor.transform(factor=factor)
    step = GRID_STEP if shift else editor.grid.step
    for key, (x, y) in _NUDGES.items():
        if shortcut(key, repeat=True):
            editor.transform((x * step, y * step))
