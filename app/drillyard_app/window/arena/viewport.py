"""The arena as a control: it takes the pointer, pans and zooms, and carries a few overlays."""

from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.camera import Camera
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Point, Rect
from drillyard_app.window.gui.widgets import Widgets, shortcut

FOOTER_HEIGHT = 32.0

_ZOOM_PER_NOTCH = 1.2
_ANY_BUTTON = (
    imgui.ButtonFlags_.mouse_button_left
    | imgui.ButtonFlags_.mouse_button_right
    | imgui.ButtonFlags_.mouse_button_middle
)
_LEFT, _RIGHT, _MIDDLE = range(3)


class Pointer(NamedTuple):
    """The pointer over the arena, and what its left button does there."""

    at: Point  # in arena units; it may be outside the arena
    pressed: bool
    held: bool

    @property
    def dragging(self) -> bool:
        return self.held and not self.pressed


def take_pointer(ui: Widgets, camera: Camera, box: Rect) -> Pointer | None:
    """Fill `box` with the arena's control. Controls made after it lie on top."""
    imgui.set_cursor_screen_pos((box.x, box.y))
    imgui.set_next_item_allow_overlap()
    imgui.invisible_button("Arena", (box.width, box.height), _ANY_BUTTON)
    hovered, active = imgui.is_item_hovered(), imgui.is_item_active()
    pressed = imgui.is_item_activated() and imgui.is_mouse_clicked(_LEFT)
    ui.register("Arena", None)
    if not (hovered or active) or not imgui.is_mouse_pos_valid():
        return None
    io = imgui.get_io()
    at = (io.mouse_pos.x, io.mouse_pos.y)
    if io.mouse_wheel:
        camera.zoom_at(at, _ZOOM_PER_NOTCH**io.mouse_wheel)
    if active and (imgui.is_mouse_down(_RIGHT) or imgui.is_mouse_down(_MIDDLE)):
        drag_map(camera)
    return Pointer(camera.to_arena(at), pressed, active and imgui.is_mouse_down(_LEFT))


def drag_map(camera: Camera) -> None:
    if not imgui.is_item_activated():
        delta = imgui.get_io().mouse_delta
        camera.pan(delta.x, delta.y)
    imgui.set_mouse_cursor(imgui.MouseCursor_.resize_all)


def draw_footer(ui: Widgets, camera: Camera, box: Rect, advice: str) -> bool:
    """A line on what the pointer does, and the Fit button. Returns whether that was pressed."""
    footer = box.bottom_strip(FOOTER_HEIGHT).inset(left=theme.PADDING, right=8, top=4, bottom=4)
    with ui.font(theme.SMALL):
        ui.write(advice, footer.inset(right=64), theme.MUTED)
        imgui.set_cursor_screen_pos((footer.right - 56, footer.y))
        tip = "Show the whole arena (F). The wheel zooms, and a right drag pans."
        pressed = ui.button(
            "Fit", tip, icon=icons.ICON_FA_EXPAND, width=56, height=footer.height, look="quiet"
        ) or shortcut(imgui.Key.f)
    if pressed:
        camera.fit()
    return pressed
