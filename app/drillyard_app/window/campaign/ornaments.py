"""What the campaign paints on its tiles: stars, small maps and a few lines of text."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena import palette
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Point, Rect
from drillyard_app.window.gui.text import elided, fill, paint
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.scenario import Scenario

MOST_STARS, STAR_WIDTH = 3, 18.0
_ENEMY_ICONS = {"turret": icons.ICON_FA_CROSSHAIRS}


def draw_stars(box: Rect, stars: int) -> None:
    """At the right of the box."""
    for number in range(MOST_STARS):
        ink = theme.WARNING if number < stars else theme.CONTROL_HELD
        place = box.right_strip(STAR_WIDTH * (MOST_STARS - number))
        paint(icons.ICON_FA_STAR, place, ink)


def draw_map(box: Rect, scenario: Scenario) -> None:
    fill(box, theme.WELL, theme.ROUNDING)
    layer, (width, height) = imgui.get_window_draw_list(), scenario.size

    def placed(at: Point) -> Point:
        return box.x + box.width * at[0] / width, box.bottom - box.height * at[1] / height

    def mark(icon: str, at: Point, ink: theme.Colour) -> None:
        x, y = placed(at)
        y = min(max(y, box.y + 12), box.bottom - 12)
        paint(icon, Rect(x - 14, y - 14, 28, 28), ink, align=0.5)

    grid = theme.faded(theme.BORDER, 0.5)
    for line in range(1, 6):
        fill(Rect(box.x + box.width * line // 6, box.y, 1, box.height), grid)
        fill(Rect(box.x, box.y + box.height * line // 6, box.width, 1), grid)
    for wall in scenario.walls:
        layer.add_line(placed(wall.start), placed(wall.end), theme.packed(theme.TEXT), 3)
    for enemy in scenario.enemies:
        mark(_ENEMY_ICONS.get(enemy.kind, icons.ICON_FA_BULLSEYE), enemy.at, palette.SIDES[1])
        for waypoint in enemy.waypoints:
            layer.add_circle_filled(placed(waypoint), 2, theme.packed(palette.SIDES[1]))
    if scenario.flag:
        mark(icons.ICON_FA_FLAG, scenario.flag, theme.WARNING)
    if scenario.red_spawn:
        mark(icons.ICON_FA_USERS, scenario.red_spawn, palette.SIDES[1])
    mark(icons.ICON_FA_USERS, scenario.spawn_point, theme.ACCENT)


def write_wrapped(ui: Widgets, text: str, box: Rect, lines: int) -> None:
    """With no effect on layout, so that it can lie on a button."""
    height = imgui.get_font_size() + 2
    for number in range(lines):
        line = fitted = elided(text, box.width)
        if fitted != text:
            line = text if number == lines - 1 else fitted.rpartition(" ")[0]
        ui.write(line, box.inset(top=number * height).top_strip(height), theme.MUTED)
        text = text[len(line) :].lstrip()
