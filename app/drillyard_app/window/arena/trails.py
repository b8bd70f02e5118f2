"""The last few game seconds of each soldier's path.

Trails are measured in ticks and not in frames, so they look the same at any speed.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena.batches import Rows, lines

STRIDE = 6  # ticks between samples
_SAMPLES = 36
SPAN = STRIDE * _SAMPLES
_MOST_TRAILS = 64  # more would hide each other, and only cost time


class Trails:
    def __init__(self, soldiers: int) -> None:
        """They follow a frame's first rows, so enemies may come and go after those."""
        self.soldiers = soldiers
        self._followed = slice(0, soldiers, max(-(-soldiers // _MOST_TRAILS), 1))
        followed = len(range(soldiers)[self._followed])
        self._tick = np.full(_SAMPLES, -SPAN, np.int64)
        self._at = np.zeros((_SAMPLES, followed, 2), np.float32)

    def record(self, tick: int, at: NDArray[np.floating]) -> None:
        if tick % STRIDE == 0:
            slot = tick // STRIDE % _SAMPLES
            self._tick[slot] = tick
            self._at[slot] = at[self._followed]

    def recall(self, tick: int, places: Callable[[int], NDArray[np.floating]]) -> None:
        """Fill in the trails that lead up to this tick, from a record of where everyone was."""
        latest = tick - tick % STRIDE
        for past in range(latest, latest - SPAN, -STRIDE):
            slot = past // STRIDE % _SAMPLES
            if past < 0:
                self._tick[slot] = -SPAN
            elif self._tick[slot] != past:
                self.record(past, places(past))

    def rows(
        self,
        tick: int,
        at: NDArray[np.floating],
        spawn_tick: NDArray[np.integer],
        colours: NDArray[np.float32],
    ) -> Rows:
        """Lines up to where the soldiers are now, leaving out earlier lives."""
        order = np.argsort(self._tick)
        ticks = np.append(self._tick[order], tick)
        points = np.concatenate([self._at[order], at[None, self._followed]], dtype=np.float32)
        strength = np.clip(1 - (tick - ticks) / SPAN, 0, 1) * 0.42
        unbroken = (np.diff(ticks) <= STRIDE) & (strength[:-1] > 0)
        this_life = ticks[:-1, None] > spawn_tick[self._followed]
        sample, soldier = np.nonzero(unbroken[:, None] & this_life)
        starts, points = sample * points.shape[1] + soldier, points.reshape(-1, 2)
        return lines(
            points.take(starts, axis=0),
            points.take(starts + self._at.shape[1], axis=0),
            0.7,
            colours[self._followed].take(soldier, axis=0),
            start_alpha=strength[sample],
            alpha=strength[sample + 1],
        )
