"""A recording of what a driven soldier sensed and did."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.rules import Rules
from rtneat.core.compiling import Floats

MAX_LIVES = 100
MAX_MINUTES = 10
MAX_TICKS = MAX_MINUTES * 60 * TICKS_PER_SECOND
STRIDE = 3  # ticks from one sample to the next
_NUMBER = np.dtype("<f2")

_Names = Annotated[
    tuple[Annotated[str, Meta(max_length=100)], ...], Meta(min_length=1, max_length=100)
]


class Samples(NamedTuple):
    senses: Floats  # (samples, senses)
    actions: Floats  # (samples, actions); from -1 to 1, as means up to the next sample


class Life(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    met_goal: bool | None  # None in an exercise without a goal
    table: bytes  # 16-bit floats: a row for each sample, with its senses and then its actions

    @classmethod
    def of(cls, samples: Samples, met_goal: bool | None) -> Life:
        rows = np.hstack(samples)
        largest = np.finfo(_NUMBER).max
        return cls(met_goal, np.clip(rows, -largest, largest).astype(_NUMBER).tobytes())


class Example(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rules: str
    exercise: str  # the name of the one in which it was recorded
    senses: _Names
    actions: _Names
    lives: Annotated[tuple[Life, ...], Meta(min_length=1, max_length=MAX_LIVES)]

    def __post_init__(self) -> None:
        for names, kind in ((self.senses, "a sense"), (self.actions, "an action")):
            if len(set(names)) != len(names):
                raise ValueError(f"it names {kind} twice")
        for number, life in enumerate(self.lives, start=1):
            if not life.table or len(life.table) % self._row_bytes:
                raise ValueError(f"life {number} doesn't hold a whole number of samples")
        if self.ticks > MAX_TICKS:
            raise ValueError(f"it is longer than the limit of {MAX_MINUTES} minutes")
        for number, life in enumerate(self.lives, start=1):
            senses, actions = self._samples(life)
            if not (np.isfinite(senses).all() and abs(actions).max() <= 1):
                raise ValueError(f"life {number} holds a number that is out of range")

    @property
    def _row_bytes(self) -> int:
        return (len(self.senses) + len(self.actions)) * _NUMBER.itemsize

    @property
    def ticks(self) -> int:
        return sum(map(self.ticks_of, self.lives))

    def ticks_of(self, life: Life) -> int:
        return len(life.table) // self._row_bytes * STRIDE

    def _samples(self, life: Life) -> Samples:
        rows = np.frombuffer(life.table, _NUMBER).reshape(-1, self._row_bytes // _NUMBER.itemsize)
        return Samples(*np.hsplit(rows.astype(np.float32), [len(self.senses)]))

    def check_fits(self, rules: Rules) -> None:
        """Raises UserError unless a team of these rules can learn from it."""
        if self.rules != rules.name:
            raise UserError(
                f"The example was recorded under the {self.rules} rules, and the team plays under "
                f"{rules.name}. Their senses differ, so it can't learn from it."
            )
        if unknown := [name for name in self.senses if name not in rules.senses]:
            raise UserError(f"The example has a sense that the team lacks: {unknown[0]!r}.")
        if self.actions != rules.actions:
            raise UserError(f"The example's actions must be {', '.join(rules.actions)}.")

    def read(self, life: Life, rules: Rules) -> Samples:
        """With the senses of these rules, in their order. Those that weren't recorded read 0."""
        samples = self._samples(life)
        senses = np.zeros((len(samples.senses), len(rules.senses)), np.float32)
        senses[:, [list(rules.senses).index(name) for name in self.senses]] = samples.senses
        return samples._replace(senses=senses)

    def describe(self) -> str:
        lives = f"{len(self.lives)} {'life' if len(self.lives) == 1 else 'lives'}"
        return f"{lives} in {self.exercise}, {self.ticks / TICKS_PER_SECOND:.0f} s"
