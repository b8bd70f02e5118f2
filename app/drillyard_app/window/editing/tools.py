"""The editing tools on offer, and their buttons."""

from enum import Enum

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import paint
from drillyard_app.window.gui.widgets import Widgets, shortcut

_COLUMNS = 4


class Tool(Enum):
    SELECT = "1", icons.ICON_FA_ARROW_POINTER, "Drag anything to move it, or a box round several"
    WALL = "2", icons.ICON_FA_SLASH, "Drag to draw a wall"
    DUMMY = "3", icons.ICON_FA_BULLSEYE, "Click to place an enemy that stands still and never fires"
    TURRET = "4", icons.ICON_FA_CROSSHAIRS, "Click to place a sweeping turret, or drag to aim it"
    FLAG = "5", icons.ICON_FA_FLAG, "Click to plant the flag"
    SPAWN = "6", icons.ICON_FA_LOCATION_DOT, "Click to set where soldiers start their lives"
    SQUAD = "7", icons.ICON_FA_PEOPLE_GROUP, "Click to place soldiers of a saved team as enemies"
    DELETE = "8", icons.ICON_FA_ERASER, "Click a wall, an enemy or the flag to delete it"
    PATROL = "9", icons.ICON_FA_ROUTE, "Click to place a patrol, then click each of its waypoints"
    CHASER = "0", icons.ICON_FA_PERSON_RUNNING, "Click to place an enemy that runs at your soldiers"
    AIMER = "T", icons.ICON_FA_EYE, "Click to place a turret that aims at the nearest soldier"
    DRIVE = "V", icons.ICON_FA_GAMEPAD, "Click an enemy to drive it yourself"

    def __init__(self, key: str, icon: str, advice: str) -> None:
        self.key, self.icon, self.advice = key, icon, advice
        self.imgui_key = imgui.Key[f"_{key}" if key.isdigit() else key.lower()]


def tool_by_key() -> Tool | None:
    return next((tool for tool in Tool if shortcut(tool.imgui_key)), None)


def draw_tools(ui: Widgets, current: Tool) -> Tool | None:
    """Returns a tool when it is clicked."""
    chosen, width = None, ui.share(_COLUMNS)
    faces = []
    for index, tool in enumerate(Tool):
        if index % _COLUMNS:
            imgui.same_line()
        name, lit = tool.name.capitalize(), tool is current
        tip = f"{tool.advice} ({tool.key})"
        if ui.button(name, tip, text="", width=width, height=42, look="chosen" if lit else "plain"):
            chosen = tool
        faces.append((tool.icon, name, ui.controls[name], theme.ACCENT if lit else theme.TEXT))
    with ui.font(17):
        for icon, _, box, ink in faces:
            paint(icon, box.inset(top=4, bottom=18), ink, align=0.5)
    with ui.font(theme.SMALL):
        for _, name, box, ink in faces:
            paint(name, box.inset(top=23, bottom=3), ink, align=0.5)
    return chosen
