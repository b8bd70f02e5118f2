"""The starting zone, where squads are dragged into place."""

import math
from collections.abc import Sequence

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Point, Rect
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.teams.colours import squad_colour
from drillyard_sim.team import Squad

_MARGIN = 96.0  # room for a squad on the zone's edge
_SPACING = 8.0
_MOST_DARTS = 60
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Zone:
    def __init__(self) -> None:
        self._centre: Point = (0, 0)
        self._radius = 1.0
        self._grip: Point = (0, 0)

    def draw(
        self, ui: Widgets, box: Rect, squads: Sequence[Squad], selected: int
    ) -> tuple[int, Point] | None:
        """Returns the squad that is held, and where it is being taken."""
        self._centre, self._radius = box.centre, max(min(box.width, box.height) / 2 - _MARGIN, 40)
        self._draw_ground(box)
        held = None
        for index, squad in enumerate(squads):
            if place := self._draw_squad(ui, index, squad, lit=index == selected):
                held = index, place
        if squads:
            with ui.font(theme.SMALL):
                advice = "Drag each squad to its place in the starting zone."
                ui.write(advice, box.bottom_strip(30).inset(left=theme.PADDING), theme.MUTED)
        else:
            ui.write("Add a squad on the left to begin.", box, align=0.5)
        return held

    def to_window(self, place: Point) -> Point:
        return self._centre[0] + place[0] * self._radius, self._centre[1] - place[1] * self._radius

    def _draw_ground(self, box: Rect) -> None:
        layer, radius = imgui.get_window_draw_list(), self._radius
        fill(box, theme.WELL, theme.ROUNDING)
        layer.add_circle_filled(self._centre, radius, theme.packed(theme.faded(theme.ACCENT, 0.05)))
        for share in (1 / 3, 2 / 3):
            layer.add_circle(self._centre, radius * share, theme.packed(theme.RAISED))
        for ends in (((-1, 0), (1, 0)), ((0, -1), (0, 1))):
            start, end = map(self.to_window, ends)
            layer.add_line(start, end, theme.packed(theme.RAISED))
        layer.add_circle(self._centre, radius, theme.packed(theme.faded(theme.ACCENT, 0.5)))
        caption = f"{icons.ICON_FA_ARROW_UP}  Towards the enemy"
        paint(caption, box.top_strip(36), theme.MUTED, align=0.5)

    def _draw_squad(self, ui: Widgets, index: int, squad: Squad, *, lit: bool) -> Point | None:
        x, y = self.to_window(squad.place)
        darts, colour = min(squad.soldiers, _MOST_DARTS), squad_colour(index)
        reach = _SPACING * math.sqrt(darts) + 10
        imgui.set_cursor_screen_pos((x - reach, y - reach))
        imgui.set_next_item_allow_overlap()
        imgui.invisible_button(f"squad {index}", (2 * reach, 2 * reach))
        pressed, held = imgui.is_item_activated(), imgui.is_item_active()
        if held or imgui.is_item_hovered():
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
        ui.register(f"Place of squad {index + 1}", "Drag to where this squad starts a battle")

        layer, ink = imgui.get_window_draw_list(), theme.packed(colour)
        layer.add_circle_filled((x, y), reach, theme.packed(theme.faded(colour, 0.10)))
        layer.add_circle((x, y), reach, ink if lit else theme.packed(theme.faded(colour, 0.25)))
        for number in range(darts):
            out, angle = _SPACING * math.sqrt(number + 0.5), number * _GOLDEN_ANGLE
            u, v = x + out * math.cos(angle), y + out * math.sin(angle)
            tip, left = imgui.ImVec2(u, v - 5), imgui.ImVec2(u - 3.5, v + 4)
            layer.add_triangle_filled(tip, imgui.ImVec2(u + 3.5, v + 4), left, ink)
        ui.write(squad.name, Rect(x - 80, y + reach + 2, 160, 18), colour, align=0.5)

        if not held or not imgui.is_mouse_pos_valid():
            return None
        pointer = imgui.get_mouse_pos()
        if pressed:
            self._grip = pointer.x - x, pointer.y - y
        if not imgui.is_mouse_dragging(0):
            return squad.place
        right = pointer.x - self._grip[0] - self._centre[0]
        forward = self._centre[1] - pointer.y + self._grip[1]
        return right / self._radius, forward / self._radius
