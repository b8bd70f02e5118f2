"""The run so far, as a bar with the player's edits marked. Dragging it rewinds."""

from bisect import bisect_left

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.history_dialog import HistoryDialog
from drillyard_app.window.train.marks import Mark, Marks
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.winding import game_clock

HEIGHT = 36.0

_BUTTON_WIDTH, _BUTTON_HEIGHT = 92.0, 26.0
_KNOB = 6.0
_MARK_SPACING = 4.0  # of marks that lie closer, the first stands for all
_SNAP = 5.0


class TimelineBar:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._marks = Marks()
        self._held: int | None = None  # the tick that the knob is being dragged to
        self._rail = Rect(0, 0, 1, 1)

    def update(self) -> None:
        self._marks.follow(self._session.training.timeline.log)

    def draw(self, ui: Widgets, box: Rect) -> None:
        """It opens a panel of its own."""
        with ui.panel("Timeline bar", box, padding=(0, 0)):
            fill(box.top_strip(1), theme.BORDER)
            line = box.inset(left=theme.PADDING, right=theme.PADDING)
            line = line.inset(left=self._draw_time(ui, line))
            self._draw_track(ui, line.inset(top=3, right=_BUTTON_WIDTH + theme.GAP, bottom=2))
            top = box.centre[1] - _BUTTON_HEIGHT / 2
            imgui.set_cursor_screen_pos((line.right - _BUTTON_WIDTH, top))
            if ui.button(
                "History",
                "Go back to an earlier run, or to an earlier version of a team",
                icon=icons.ICON_FA_CLOCK_ROTATE_LEFT,
                width=_BUTTON_WIDTH,
                height=_BUTTON_HEIGHT,
            ):
                self._session.services.dialogs.open(HistoryDialog(self._session))

    @property
    def _span(self) -> tuple[int, int]:
        timeline = self._session.training.timeline
        return timeline.start, timeline.end

    @property
    def _shown_tick(self) -> int:
        return self._session.tick if self._held is None else self._held

    def _draw_time(self, ui: Widgets, line: Rect) -> float:
        """Returns its width, which doesn't change with every digit."""
        tick, end = self._shown_tick, self._span[1]
        width = width_of("".join("0" if c.isdigit() else c for c in game_clock(end))) + 10
        ink = theme.WARNING if tick < end else theme.MUTED
        ui.write(game_clock(tick), line.left_strip(width), ink)
        return width

    def _draw_track(self, ui: Widgets, box: Rect) -> None:
        imgui.set_cursor_screen_pos((box.x, box.y))
        imgui.invisible_button("timeline", imgui.ImVec2(box.width, box.height))
        self._rail = Rect(box.x + _KNOB, box.centre[1] - 2, max(box.width - 2 * _KNOB, 1), 4)
        is_held, tip = imgui.is_item_active(), None
        is_lit = is_held or imgui.is_item_hovered()
        if is_lit and imgui.is_mouse_pos_valid():
            tick, mark = self._aimed_at(imgui.get_mouse_pos().x)
            before = f", just before: {mark.text}" if mark else ". Marks are your changes."
            tip = f"Click or drag to go to {game_clock(tick)}{before}"
            if is_held:
                self._held, self._session.stage.pacer.paused = tick, True
        ui.register("Timeline", tip)
        if self._held is not None and not is_held:
            self._let_go(self._held)
        self._paint(is_lit)

    def _let_go(self, tick: int) -> None:
        self._held = None
        self._session.go_to(tick)
        if tick < self._span[1]:
            advice = "Carry on to see it again, or change something to go another way."
            self._session.services.announce(f"Back at {game_clock(tick)}. {advice}")

    def _aimed_at(self, x: float) -> tuple[int, Mark | None]:
        """Near a mark it is the tick before that, where its change hasn't yet been made."""
        start, end = self._span
        first, last = (self._first_mark_from(self._tick_at(x + off)) for off in (-_SNAP, _SNAP))
        near = [mark for mark in self._marks.all[first:last] if mark.tick > start]
        if near and x < self._rail.right:
            return near[0].tick - 1, near[0]
        return min(max(self._tick_at(x), start), end), None

    def _paint(self, is_lit: bool) -> None:
        rail, tick, marks = self._rail, self._shown_tick, self._marks.all
        knob = self._x_of(tick)
        fill(rail, theme.CONTROL_HOVERED, 2)
        fill(rail.left_strip(knob - rail.x), theme.faded(theme.ACCENT, 0.7), 2)
        index = self._first_mark_from(self._span[0])
        while index < len(marks):
            mark = marks[index]
            x = self._x_of(mark.tick)
            ink = mark.colour if mark.tick <= tick else theme.faded(mark.colour, 0.4)
            fill(Rect(x // 1 - 1, rail.y - 6, 2, rail.height + 12), ink)
            index = max(index + 1, self._first_mark_from(self._tick_at(x + _MARK_SPACING)))
        imgui.get_window_draw_list().add_circle_filled(
            imgui.ImVec2(knob, rail.centre[1]),
            _KNOB,
            theme.packed(theme.TEXT if is_lit else theme.ACCENT),
        )

    def _first_mark_from(self, tick: int) -> int:
        return bisect_left(self._marks.all, tick, key=lambda mark: mark.tick)

    def _x_of(self, tick: int) -> float:
        start, end = self._span
        return self._rail.x + self._rail.width * (tick - start) / max(end - start, 1)

    def _tick_at(self, x: float) -> int:
        start, end = self._span
        return start + round((x - self._rail.x) / self._rail.width * max(end - start, 1))
