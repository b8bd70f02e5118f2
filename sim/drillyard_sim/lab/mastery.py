"""When a team has learned an exercise: 90% of its last 50 lives succeed, for 100 lives on end."""

from collections import deque

from drillyard_sim.engine.constants import RECENT_LIVES, SUCCESS, TICKS_PER_SECOND
from drillyard_sim.training import Training

RATE, HOLD_LIVES = 0.9, 100


class MasteryWatch:
    """It counts from the moment that it is made. Call `look` after every game second."""

    def __init__(self, training: Training) -> None:
        self.seconds: float | None = None  # until the hold began, once it has lasted
        self._training, self._start = training, training.tick
        self._seen = int(training.world.blue["finished"])
        self._recent: deque[bool] = deque(maxlen=RECENT_LIVES)
        self._reached_at: int | None = None
        self._held = 0

    def look(self) -> None:
        if self.seconds is not None:
            return
        army = self._training.world.blue
        finished, ring = int(army["finished"]), max(RECENT_LIVES, int(army["count"]))
        if finished < self._seen:  # a new goal, whose lives are counted afresh
            self._seen, self._reached_at = 0, None
            self._recent.clear()
        successes = army["outcomes"][SUCCESS]
        for life in range(self._seen, finished):
            self._recent.append(bool(successes[life % ring] == 1))
            if sum(self._recent) < RATE * RECENT_LIVES:
                self._reached_at = None
            elif self._reached_at is None:
                self._reached_at, self._held = self._training.tick, 0
            else:
                self._held += 1
                if self._held == HOLD_LIVES:
                    self.seconds = (self._reached_at - self._start) / TICKS_PER_SECOND
                    return
        self._seen = finished
