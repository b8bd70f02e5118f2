"""A replay in the arena, at any moment and at any speed."""

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena.painter import Painter, Picture
from drillyard_app.window.battle.stage import BattleStage
from drillyard_app.window.pacing import Pacer
from drillyard_app.window.sounds import Sounds
from drillyard_sim.frame import Frame
from drillyard_sim.replays.replay import Replay, Tally

_SPEEDS = (1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)
_PARTS = 16  # of a tick, so that even the slowest speed moves in every picture


class ReplayStage(BattleStage):
    def __init__(self, painter: Painter, sounds: Sounds, replay: Replay) -> None:
        super().__init__(painter, sounds)
        self.replay = replay
        self.pacer = Pacer(_SPEEDS, _PARTS)
        self._parts = 0
        self._bill(replay.billing)

    @property
    def tick(self) -> int:
        return self._parts

    @property
    def time(self) -> float:
        return self._parts / _PARTS

    @property
    def is_over(self) -> bool:
        return self.time >= self.replay.ticks

    def seek(self, time: float) -> None:
        self._parts = round(min(max(time, 0), self.replay.ticks) * _PARTS)

    def advance(self, ticks: int) -> None:
        self.seek(self.time + ticks / _PARTS)

    def sample_trails(self) -> None:
        """They are read from the recording for each picture, so they survive a jump."""

    def frame(self) -> Frame:
        return self.replay.frame(self.time)

    def tally(self) -> tuple[Tally, Tally]:
        return self.replay.tally(self.time)

    def _set_scene(self, frame: Frame, at: NDArray[np.float32]) -> Picture:
        self._trails.recall(frame.tick, self.replay.places)
        return super()._set_scene(frame, at)
