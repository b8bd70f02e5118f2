"""A recorded battle. It holds all that is shown, so playing it needs neither brains nor rules."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from drillyard_sim.battle import Winner
from drillyard_sim.engine.constants import MAX_POPULATION, MAX_WALLS, NOT_AN_ENEMY, PELLETS
from drillyard_sim.frame import Frame
from drillyard_sim.replays.volleys import Volleys
from drillyard_sim.rules import Victory
from drillyard_sim.scenario import Distance, Point, Scenario, Side, Wall

Words = NDArray[np.uint16]
Ticks = Annotated[int, Meta(ge=0, le=1_000_000)]

TRACKS = 7
X, Y, HEADING, HEALTH, HIT_AGE, FIRED, HITS = range(TRACKS)
SHOT_TRACKS = 4  # X, Y, HEADING, and then:
SHOT_SIDE = 3
TURN = 1024  # steps of HEADING in a full turn
FULL_HEALTH = 255  # HEALTH is 0 for the fallen, and from 1 to this for the living
LONG_AGO = 30  # HIT_AGE stops counting here
_NEVER = -(2**30)
_LONGEST_STEP = 20.0  # units a tick; whoever went further was put there, and didn't walk


class Tally(NamedTuple):
    """How one side stands."""

    score: int
    standing: int
    damage: int  # dealt


class Ground(msgspec.Struct, frozen=True, kw_only=True):
    """What a replay keeps of its map, apart from `Scenario` so that that is free to change."""

    name: str
    size: tuple[Side, Side]
    spawns: tuple[Point, Point]
    flag: Point | None
    walls: Annotated[tuple[tuple[Point, Point], ...], Meta(max_length=MAX_WALLS)]

    def as_scenario(self) -> Scenario:
        return Scenario(
            name=self.name,
            size=self.size,
            spawn=self.spawns[0],
            red_spawn=self.spawns[1],
            flag=self.flag,
            walls=tuple(Wall(start=start, end=end) for start, end in self.walls),
        )


class Army(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    squads: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_POPULATION)]
    # For each soldier, an index of `squads`.
    soldiers: Annotated[
        tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1, max_length=MAX_POPULATION)
    ]

    def __post_init__(self) -> None:
        if max(self.soldiers) >= len(self.squads):
            raise ValueError("a soldier is in a squad that has no name")


class Billing(msgspec.Struct, frozen=True, kw_only=True):
    """What is known before the first shot."""

    armies: tuple[Army, Army]
    ground: Ground
    rules: str
    seed: int
    victory: Victory
    time_limit: Ticks
    hold_target: Ticks  # this and the radius are 0 unless the flag decides
    hold_radius: Distance
    shot_step: Distance  # how far a shot flies in a tick
    unit: Annotated[float, Meta(gt=0, le=1)]  # the length of one step of X and Y
    stride: Annotated[int, Meta(ge=1, le=1_000_000)]  # ticks from one sample to the next

    @property
    def soldiers(self) -> int:
        return sum(len(army.soldiers) for army in self.armies)

    def samples(self, ticks: int) -> int:
        """One at the start, one after each stride, and one at the end."""
        return 1 + -(-ticks // self.stride)


@dataclass(frozen=True, eq=False)
class Replay:
    billing: Billing
    ticks: int
    winner: Winner
    poses: Words  # (samples, TRACKS, soldiers), blue's soldiers first
    tallies: NDArray[np.int32]  # (samples, sides, the fields of Tally)
    shot_counts: NDArray[np.int32]  # in flight at each sample
    shots: Words  # (shots, SHOT_TRACKS), sample after sample
    volleys: Volleys | None = None  # if anyone had a custom weapon

    @property
    def hit_parts(self) -> int:
        """The steps of HITS in one hit."""
        return PELLETS if self.volleys else 1

    @cached_property
    def scenario(self) -> Scenario:
        return self.billing.ground.as_scenario()

    @cached_property
    def sample_ticks(self) -> NDArray[np.int64]:
        return np.minimum(np.arange(len(self.poses)) * self.billing.stride, self.ticks)

    @cached_property
    def side(self) -> NDArray[np.int64]:
        return np.repeat([0, 1], [len(army.soldiers) for army in self.billing.armies])

    @cached_property
    def squad(self) -> NDArray[np.int64]:
        return np.concatenate([army.soldiers for army in self.billing.armies])

    @cached_property
    def _shot_starts(self) -> NDArray[np.int64]:
        return np.concatenate([[0], self.shot_counts.cumsum()])

    def tally(self, time: float) -> tuple[Tally, Tally]:
        blue, red = self.tallies[self._sample_at(time)].tolist()
        return Tally(*blue), Tally(*red)

    def places(self, time: float) -> NDArray[np.float32]:
        """Where each soldier is at any time, in ticks and parts of one."""
        sample, following, share = self._between(time)
        here, there = self.poses[[sample, following], X : Y + 1] * np.float32(self.billing.unit)
        walked = np.hypot(*(there - here)) <= _LONGEST_STEP * self.billing.stride
        return (here + (there - here) * walked * np.float32(share)).T

    def frame(self, time: float) -> Frame:
        sample, following, share = self._between(time)
        pose, tick = self.poses[sample].astype(np.int64), int(self.sample_ticks[sample])
        turned = (self.poses[following, HEADING] - pose[HEADING] + TURN // 2) % TURN - TURN // 2
        # Shots are drawn back from where they got to, so that none shows beyond a wall.
        shown = following if share > 0 else sample
        shots = self.shots[self._shot_starts[shown] : self._shot_starts[shown + 1]]
        angles = shots[:, HEADING] * (math.tau / TURN)
        aims = np.column_stack([np.cos(angles), np.sin(angles)])
        to_fly = self.billing.shot_step * (1 - share) * (share > 0)
        heads = shots[:, : Y + 1] * self.billing.unit - to_fly * aims
        x, y = self.places(time).T
        never = np.full(len(x), _NEVER)
        frame = Frame(
            tick=int(min(max(time, 0), self.ticks)),
            side=self.side,
            kind=np.full(len(x), NOT_AN_ENEMY),
            squad=self.squad,
            alive=pose[HEALTH] > 0,
            x=x,
            y=y,
            heading=((pose[HEADING] + share * turned) * (math.tau / TURN)).astype(np.float32),
            health=((pose[HEALTH] - 1) / (FULL_HEALTH - 1)).clip(0, 1).astype(np.float32),
            species=np.full(len(x), -1),
            born_at=never,
            spawned_at=never,
            hit_at=np.where(pose[HIT_AGE] < LONG_AGO, tick - pose[HIT_AGE], _NEVER),
            hits=(pose[HITS] / self.hit_parts).astype(np.float32),
            fired=pose[FIRED],
            shots=np.column_stack([heads, aims]).astype(np.float32),
            shot_side=np.minimum(shots[:, SHOT_SIDE], 1).astype(np.int64),
        )
        if not self.volleys:
            return frame
        flying, sides = self.volleys.flying(min(max(time, 0), self.ticks), self.billing.unit)
        return frame._replace(volleys=flying, volley_side=sides, patterns=self.volleys.patterns)

    def _sample_at(self, time: float) -> int:
        return (
            len(self.poses) - 1 if time >= self.ticks else int(max(time, 0) / self.billing.stride)
        )

    def _between(self, time: float) -> tuple[int, int, float]:
        """The samples before and after a time, and how far it is from one to the other."""
        sample = self._sample_at(time)
        following = min(sample + 1, len(self.poses) - 1)
        start, end = self.sample_ticks[[sample, following]].tolist()
        return sample, following, max(time - start, 0) / (end - start) if end > start else 0.0
