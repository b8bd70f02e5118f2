"""Running a training on to a given tick, a little in each frame."""

import math
import time

from imgui_bundle import imgui

from drillyard_app.window.arena.stage import Stage
from drillyard_app.window.gui.dialogs import Answer, Dialogs, answer_row
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.veil import draw_progress
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.pacing import Pacer
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.training import Training

_UNANNOUNCED_SECONDS = 0.6


def game_clock(ticks: int) -> str:
    return clock(ticks / TICKS_PER_SECOND)


class Winding:
    """It is paced like any run, and becomes a dialog if it takes long."""

    width: float = 420

    def __init__(
        self, training: Training, stage: Stage, target: int, resuming: bool = False
    ) -> None:
        """While `resuming`, a stray Esc doesn't stop it, or work would seem to be lost."""
        self._resuming = resuming
        self.title = f"{'Continuing at' if resuming else 'Going to'} {game_clock(target)}"
        self.target = target
        self._training, self._first_tick = training, training.tick
        self._stage = stage
        self._pacer = Pacer((1, math.inf))
        self._pacer.set_notch(1)
        self._shows_at = time.monotonic() + _UNANNOUNCED_SECONDS / (4 if resuming else 1)

    @property
    def tick(self) -> int:
        return self._training.tick

    @property
    def is_over(self) -> bool:
        return self.tick >= self.target

    def get_ready(self, seconds: float) -> int:
        return self._stage.get_ready(seconds)

    def advance(self, ticks: int) -> None:
        self._training.advance(min(ticks, self.target - self.tick))

    def sample_trails(self) -> None:
        self._stage.sample_trails()

    def update(self, dialogs: Dialogs, elapsed: float, draw_seconds: float) -> None:
        self._pacer.update(self, elapsed, draw_seconds)
        if not (self.is_over or dialogs.is_open) and time.monotonic() > self._shows_at:
            dialogs.open(self)

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        ui.paragraph("The run is played again from its last snapshot before that time.")
        done = (self.tick - self._first_tick) / max(self.target - self._first_tick, 1)
        draw_progress(ui.reserve(8), None if self._pacer.is_preparing else done)
        tip = "Pause at this earlier time. The timeline keeps the rest."
        stop = Answer("Stop here", tip + " (Esc)" * (not self._resuming))
        escaped = imgui.is_key_pressed(imgui.Key.escape, False) and not self._resuming
        if answer_row(ui, [stop]) or escaped:
            self.target, self._stage.pacer.paused = self.tick, True
        if self.is_over:
            dialogs.close(self)
