"""Runs a battle and records it as it goes. Recording never changes the outcome."""

import math

import numpy as np

from drillyard_sim.battle import Battle
from drillyard_sim.engine.constants import BLUE, HOLD_RADIUS, PELLETS, RED, RELOAD_TICKS, SHOT_STEP
from drillyard_sim.engine.state import VOLLEYS_EACH
from drillyard_sim.frame import Frame
from drillyard_sim.replays.replay import (
    FULL_HEALTH,
    LONG_AGO,
    TURN,
    Army,
    Billing,
    Ground,
    Replay,
    Tally,
    Words,
)
from drillyard_sim.replays.volleys import VolleyWatch

# Samples times soldiers. Larger armies are sampled less often, so every replay can be loaded.
MOST_POSES = 4_000_000
_FINEST_UNIT = 1 / 8
_LARGEST_WORD = 2**16 - 1


class Recorder:
    """Takes a battle that hasn't begun, and the seed that it was made with."""

    def __init__(self, battle: Battle, seed: int) -> None:
        self.battle, self.scenario = battle, battle.scenario
        self._frame = battle.world.frame()
        self.billing = _billing_of(battle, self._frame, seed)
        self._poses: list[Words] = []
        self._shots: list[Words] = []
        self._tallies: list[tuple[Tally, Tally]] = []
        self._watch = VolleyWatch(battle.world, self.billing.unit) if battle.world.weapons else None
        self._sample()

    @property
    def tick(self) -> int:
        return self.battle.tick

    @property
    def is_over(self) -> bool:
        return self.battle.is_over

    def frame(self) -> Frame:
        if self._frame.tick != self.tick:
            self._frame = self.battle.world.frame()
        return self._frame

    def tally(self) -> tuple[Tally, Tally]:
        score = self.battle.score()
        return (
            Tally(score.blue_score, score.blue_standing, score.blue_damage),
            Tally(score.red_score, score.red_standing, score.red_damage),
        )

    def advance(self, ticks: int) -> None:
        end, stride = self.tick + ticks, self.billing.stride
        while self.tick < end and not self.is_over:
            self.battle.advance(min(end - self.tick, stride - self.tick % stride))
            if self.tick % stride == 0 or self.is_over:
                self._sample()

    def finish(self) -> Replay:
        """Fight whatever is left of the battle, and return all of it."""
        self.advance(self.battle.time_limit)
        return Replay(
            self.billing,
            self.tick,
            self.battle.score().winner,
            np.array(self._poses),
            np.array(self._tallies, np.int32),
            np.array([len(shots) for shots in self._shots], np.int32),
            np.concatenate(self._shots),
            self._watch.volleys() if self._watch else None,
        )

    def _sample(self) -> None:
        frame, unit = self.frame(), self.billing.unit
        self._poses.append(
            _words(
                frame.x / unit,
                frame.y / unit,
                _steps(frame.heading),
                frame.alive * (1 + frame.health * (FULL_HEALTH - 1)),
                np.minimum(frame.tick - frame.hit_at, LONG_AGO),
                frame.fired,
                frame.hits * (PELLETS if self._watch else 1),
            )
        )
        x, y, dx, dy = frame.shots.T
        self._shots.append(
            _words(x / unit, y / unit, _steps(np.arctan2(dy, dx)), frame.shot_side).T
        )
        self._tallies.append(self.tally())
        if self._watch:
            self._watch.look(self.tick)


def _steps(angles: np.ndarray) -> np.ndarray:
    return np.rint(angles * (TURN / math.tau)) % TURN


def _words(*tracks: np.ndarray) -> Words:
    return np.rint(np.array(tracks, np.float32)).clip(0, _LARGEST_WORD).astype(np.uint16)


def _billing_of(battle: Battle, frame: Frame, seed: int) -> Billing:
    scenario, for_the_flag = battle.scenario, battle.victory == "flag"
    blue, red = (
        Army(
            name=team.name,
            squads=tuple(battle.squads[side]),
            soldiers=tuple(frame.squad[frame.side == side].tolist()),
        )
        for side, team in ((BLUE, battle.blue), (RED, battle.red))
    )
    stride = math.ceil(len(frame.x) * battle.time_limit / MOST_POSES)
    if battle.world.weapons and stride > RELOAD_TICKS:
        stride *= VOLLEYS_EACH  # as each pose may then bring that many new volleys
    return Billing(
        armies=(blue, red),
        ground=Ground(
            name=scenario.name,
            size=scenario.size,
            spawns=(scenario.spawn_point, scenario.red_spawn_point),
            flag=scenario.flag,
            walls=tuple((wall.start, wall.end) for wall in scenario.walls),
        ),
        rules=battle.blue.rules,
        seed=seed,
        victory=battle.victory,
        time_limit=battle.time_limit,
        hold_target=battle.hold_target if for_the_flag else 0,
        hold_radius=HOLD_RADIUS if for_the_flag else 0,
        shot_step=SHOT_STEP,
        unit=max(_FINEST_UNIT, max(scenario.size) / _LARGEST_WORD),
        stride=stride,
    )
