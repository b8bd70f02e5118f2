"""The editing tools on offer, and their buttons."""

from enum import Enum

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import paint
from drillyard_app.window.gui.widgets import Widgets, shortcut

_COLUMNS = 4


class Tool(Enum):
    SELECT = icons.ICON_FA_ARROW_POINTER, "Drag anything to move it, or the ground to pan"
    WALL = icons.ICON_FA_SLASH, "Drag to draw a wall"
    DUMMY = icons.ICON_FA_BULLSEYE, "Click to place an enemy that stands still and never fires"
    TURRET = icons.ICON_FA_CROSSHAIRS, "Click to place a sweeping turret, or drag to aim it too"
    FLAG = icons.ICON_FA_FLAG, "Click to plant the flag"
    SPAWN = icons.ICON_FA_LOCATION_DOT, "Click to set where soldiers start their lives"
    SQUAD = icons.ICON_FA_PEOPLE_GROUP, "Click to place soldiers of a saved team as enemies"
    DELETE = icons.ICON_FA_ERASER, "Click a wall, an enemy or the flag to delete it"

    def __init__(self, icon: str, advice: str) -> None:
        self.icon, self.advice = icon, advice


def draw_tools(ui: Widgets, current: Tool) -> Tool:
    """Returns the tool that is now in hand."""
    chosen, width = current, ui.share(_COLUMNS)
    for index, tool in enumerate(Tool):
        if index % _COLUMNS:
            imgui.same_line()
        name, key, lit = tool.name.capitalize(), index + 1, tool is current
        tip = f"{tool.advice} ({key})"
        if ui.button(
            name, tip, text="", width=width, height=44, look="chosen" if lit else "plain"
        ) or shortcut(imgui.Key[f"_{key}"]):
            chosen = tool
        box, ink = ui.controls[name], theme.ACCENT if lit else theme.TEXT
        with ui.font(17):
            paint(tool.icon, box.inset(top=4, bottom=18), ink, align=0.5)
        with ui.font(theme.SMALL):
            paint(name, box.inset(top=24, bottom=3), ink, align=0.5)
    return chosen
