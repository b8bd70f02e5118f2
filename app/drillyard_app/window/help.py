"""The list of all the game's keys."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.editing.tools import Tool
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import Answer, Dialogs, answer_row
from drillyard_app.window.gui.text import with_local_keys
from drillyard_app.window.gui.widgets import Widgets, enter_pressed, shortcut

_KEY_WIDTH = 104.0

_COLUMNS = (
    {
        "Time and view": {
            "Space": "Pause, or carry on",
            "Full stop": "Run one tick",
            "+ and -": "Faster and slower",
            "Wheel": "Zoom at the pointer",
            "Right drag": "Pan",
            "F": "Show the whole arena",
        },
        "Watching evolution": {
            "C": "Pick the champion",
            "N": "Run to the next replacement",
        },
        "The game": {
            "Ctrl+S, Ctrl+O": "Save or load the team",
            "F1": "Show these keys",
            "Esc": "Close a dialog",
            "Ctrl+Q": "Quit",
        },
        "Battles and replays": {
            "M": "Mute",
            "Left, Right": "A second back or on",
            "Home": "To the replay's start",
            "Esc": "Stop following a soldier",
        },
    },
    {
        "Editing": {
            "Ctrl+Z": "Undo",
            "Ctrl+Y": "Redo; also Ctrl+Shift+Z",
            "Drag the ground": "Select all in a box",
            "Shift+click": "Select one more, or fewer",
            "Ctrl+A": "Select everything",
            "Arrows": "Nudge; further with Shift",
            "R, Shift+R": "Turn left, right",
            "[ and ]": "Shrink and enlarge",
            "Ctrl+D": "Duplicate",
            "Delete": "Remove",
            "G": "Snap to the grid, or not",
            "Esc": "Drop the tool, cancel a drag",
        },
        "Driving an enemy": {
            "W, S": "Forwards, backwards",
            "Pointer, click": "Aim, fire",
            "Esc": "Let go",
        },
        "Your teams and weapons": {
            "Up, Down": "Choose a team",
            "F2, Delete": "Rename it, delete it",
            "Ctrl+Z": "Bring a deleted team back",
            "Ctrl+S": "Save an army",
        },
    },
    {
        "Tools": {tool.key: tool.name.capitalize() for tool in Tool},
        "The firing range": {
            "W, S": "Forwards, backwards",
            "Pointer, click": "Aim, fire",
            "1, 2, 3": "Change weapons",
            "E": "Take a new weapon",
            "C, X": "Only keep it, or leave it",
            "Enter": "Start, or go again",
        },
    },
)


class HelpDialog:
    title = "Keys"
    width: float = 880

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        imgui.columns(len(_COLUMNS), borders=False)
        for column in _COLUMNS:
            for title, keys in column.items():
                ui.heading(icons.ICON_FA_KEYBOARD, title)
                _draw_keys(ui, keys)
            imgui.next_column()
        imgui.columns()
        if answer_row(ui, [Answer("Close", "Back to the game (Esc)")]) or enter_pressed():
            dialogs.close(self)


def _draw_keys(ui: Widgets, keys: dict[str, str]) -> None:
    with ui.font(theme.SMALL):
        for entry in keys.items():
            key, effect = map(with_local_keys, entry)
            line = ui.reserve(14)
            ui.write(key, line.left_strip(_KEY_WIDTH), theme.ACCENT)
            ui.write(effect, line.inset(left=_KEY_WIDTH))


def open_help_on_f1(dialogs: Dialogs) -> None:
    """However often it is called in a frame, one dialog opens."""
    if shortcut(imgui.Key.f1) and not dialogs.is_open:
        dialogs.open(HelpDialog())


def draw_help_button(ui: Widgets, dialogs: Dialogs, width: float) -> None:
    if ui.button("Help", "List every key (F1)", icon=icons.ICON_FA_CIRCLE_QUESTION, width=width):
        dialogs.open(HelpDialog())
