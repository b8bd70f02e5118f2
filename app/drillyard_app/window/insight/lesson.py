"""Evolution one birth at a time, in type that can be read from the back of a room."""

import time

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, width_of
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.insight.inspector import draw_name, standing
from drillyard_app.window.train.session import Session
from drillyard_sim.insight.replacement import Replacement, run_to_replacement
from drillyard_sim.insight.selections import how_parents_are_drawn
from drillyard_sim.insight.soldiers import Profile

_SECONDS_A_FRAME = 0.015
_TICKS_AT_A_TIME = 6
_NAME, _TEXT = 28.0, 24.0


class Lesson:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_waiting = False
        self.replacement: Replacement | None = None
        self._moment: object = None

    @property
    def is_open(self) -> bool:
        return self.is_waiting or self.replacement is not None

    def step(self) -> None:
        self._session.stage.pacer.paused = self.is_waiting = True

    def close(self) -> None:
        self.is_waiting, self.replacement = False, None

    def update(self) -> Replacement | None:
        """Returns a replacement on the frame in which it happens."""
        training, stage = self._session.training, self._session.stage
        if not stage.pacer.paused or self._session.is_winding:
            self.close()
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        while self.is_waiting and time.perf_counter() < deadline:
            if not stage.get_ready(deadline - time.perf_counter()):
                break
            ticks = _TICKS_AT_A_TIME - training.tick % _TICKS_AT_A_TIME
            self.replacement = busy.uninterrupted("", run_to_replacement, training, ticks)
            stage.sample_trails()
            if self.replacement:
                self.is_waiting, self._moment = False, (training, training.tick)
                return self.replacement
        if self._moment != (training, training.tick):
            self.replacement = None
        return None

    def draw_button(self, ui: Widgets, name: str, height: float = 28) -> None:
        tip = "Run to the next birth and pause: see who left, why, and what is new in the child (N)"
        if ui.button(name, tip, icon=icons.ICON_FA_DNA, width=FULL_WIDTH, height=height):
            self.step()

    def draw(self, ui: Widgets) -> None:
        with ui.font(_TEXT):
            self.draw_button(ui, "Next one", 36)
            if not (event := self.replacement):
                ui.paragraph("Running on. Two soldiers must finish a life before one is replaced.")
                return
            _heading(ui, "Replaced", theme.NEGATIVE)
            self._draw_soldier(ui, event.left, standing(event.left))
            ui.paragraph(event.why, theme.TEXT)
            _heading(ui, "Parents" if len(event.parents) > 1 else "Parent", theme.ACCENT)
            for parent in event.parents:
                self._draw_soldier(ui, parent, standing(parent))
            with ui.font(theme.LARGE):
                ui.paragraph(how_parents_are_drawn(self._session.scenario.evolution))
            _heading(ui, "Child, and what mutated", theme.WARNING)
            self._draw_soldier(ui, event.child, f"born at {clock(self._session.trained_seconds)}")
            ui.paragraph(event.mutation.words, theme.TEXT)
        if event.others:
            ui.paragraph(f"A large team breeds in rounds. This one had {event.others + 1} births.")

    def _draw_soldier(self, ui: Widgets, soldier: Profile, note: str) -> None:
        row = ui.reserve(_NAME + 2)
        with ui.font(theme.LARGE):
            ui.write(note, row, theme.MUTED, align=1)
            row = row.inset(right=width_of(note) + theme.GAP)
        draw_name(ui, self._session, soldier, row, _NAME)

    def label_arena(self, view: Rect) -> None:
        """Point out on the map who was involved."""
        if not (event := self.replacement):
            return
        people = [(event.left, "replaced", theme.NEGATIVE), (event.child, "child", theme.WARNING)]
        people += [(parent, "parent", theme.ACCENT) for parent in event.parents]
        canvas, camera = imgui.get_window_draw_list(), self._session.stage.camera
        canvas.push_clip_rect((view.x, view.y), (view.right, view.bottom))
        free = view.y  # labels go down the map, each below the last
        for soldier, role, colour in sorted(people, key=lambda each: -each[0].at[1]):
            text, ink = f"#{soldier.birth} {role}", theme.packed(colour)
            (x, y), width = camera.to_window(soldier.at), width_of(text) + 12
            left = x + 30 if x + 30 + width < view.right else x - 30 - width
            top = max(y - 34, free)
            free = top + 28
            canvas.add_circle((x, y), 13, ink, 0, 2)
            canvas.add_line((x + (13 if left > x else -13), y), (left + width / 2, top + 12), ink)
            canvas.add_rect_filled((left, top), (left + width, top + 25), ink, theme.ROUNDING)
            canvas.add_text((left + 6, top + 3), theme.packed(theme.WELL), text)
        canvas.pop_clip_rect()


def _heading(ui: Widgets, title: str, colour: theme.Colour) -> None:
    ui.reserve(4)
    with ui.font(theme.LARGE, bold=True):
        ui.label(title.upper(), colour)
