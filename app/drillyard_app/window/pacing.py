"""How many ticks to run in each frame. Speed never changes what happens, only when."""

import math
import time
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from drillyard_app.window import busy
from drillyard_app.window.arena import trails
from drillyard_sim.engine.constants import TICKS_PER_SECOND

SPEEDS = (1, 2, 4, 8, 16, 32, 64, 128, 256, math.inf)

# Seconds of a frame that the sim may take. Where drawing is slow the budget grows with it, so
# that frames get rarer and the sim keeps up to three quarters of the time.
_LEAST_BUDGET = 0.013
_BUDGET_PER_DRAW = 3.0
_SLOWEST_FRAME = 0.065  # that the budget may cause
_LONGEST_FRAME = 0.25  # after a stall, don't race to catch up
_READINGS_SPAN = 1.0
_TITLE = "Running the next tick"  # which may bring a course's advice, say


class Paced(Protocol):
    @property
    def tick(self) -> int: ...

    @property
    def is_over(self) -> bool: ...

    def get_ready(self, seconds: float) -> int:
        """Prepare for about this long, and say how many ticks can then run: none, if unready."""

    def advance(self, ticks: int) -> None: ...

    def sample_trails(self) -> None: ...


class Pacer:
    def __init__(self, speeds: Sequence[float] = SPEEDS, parts: int = 1) -> None:
        """For slow motion, a run may count and advance in so many `parts` of a tick."""
        self.paused = False
        self.is_preparing = False  # as while a large world's physics is built
        self.speeds = speeds
        self.notch = speeds.index(1)
        self._parts = parts
        self._owed = 0.0
        self._readings: deque[tuple[float, int]] = deque()  # seconds and ticks of recent frames

    @property
    def true_speed(self) -> float:
        """Game seconds in each real second, lately."""
        seconds = sum(seconds for seconds, _ in self._readings)
        ticks = sum(ticks for _, ticks in self._readings)
        return ticks / self._parts / TICKS_PER_SECOND / seconds if seconds else 0.0

    def set_notch(self, notch: int) -> None:
        notch = min(max(notch, 0), len(self.speeds) - 1)
        if notch != self.notch:
            self.notch = notch
            self._readings.clear()

    def step(self, run: Paced) -> None:
        self.paused = True
        busy.uninterrupted(_TITLE, run.advance, self._parts)
        run.sample_trails()

    def update(self, run: Paced, elapsed: float, draw_seconds: float) -> None:
        if run.is_over or elapsed <= 0:
            return
        if self.paused:
            run.get_ready(_LEAST_BUDGET)
            return
        rate = TICKS_PER_SECOND * self._parts * self.speeds[self.notch]
        owed = self._owed + min(elapsed, _LONGEST_FRAME) * rate
        wanted = int(min(owed, 2**31))
        self._owed = min(owed - wanted, 1)  # what the machine can't manage is forgiven
        budget = min(_BUDGET_PER_DRAW * draw_seconds, _SLOWEST_FRAME - draw_seconds)
        budget = max(budget, _LEAST_BUDGET)
        done = wanted and busy.uninterrupted(_TITLE, self._run_for, run, wanted, budget)
        self._readings.append((elapsed, done))
        while sum(seconds for seconds, _ in self._readings) > _READINGS_SPAN + elapsed:
            self._readings.popleft()

    def _run_for(self, run: Paced, wanted: int, budget: float) -> int:
        """Run up to `wanted` ticks within about `budget` seconds. Returns how many ran.

        Only the last ticks will show as trails, so only those go in short strides.
        """
        first_tick, start = run.tick, time.perf_counter()
        done, spent = 0, 0.0
        while done < wanted and spent < budget:
            ready = run.get_ready(budget - spent)
            self.is_preparing = not ready
            if self.is_preparing:
                break
            affordable = (budget - spent) * done / spent if spent else 0
            remaining = max(int(min(wanted - done, affordable)), 1)
            if remaining > trails.SPAN + trails.STRIDE:
                # Growing by steps limits the damage of a poor estimate.
                run.advance(min(remaining - trails.SPAN, 8 * done, ready))
            else:
                run.advance(min(remaining, trails.STRIDE - run.tick % trails.STRIDE, ready))
                run.sample_trails()
            if run.tick - first_tick == done:
                break  # a battle that is over
            done, spent = run.tick - first_tick, time.perf_counter() - start
        return done
