"""A recording of what a driven soldier sensed and did."""

from collections.abc import Sequence
from typing import Annotated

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
_NUMBER = np.dtype("<f2")

_Names = Annotated[
    tuple[Annotated[str, Meta(max_length=100)], ...], Meta(min_length=1, max_length=100)
]


class Life(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    met_goal: bool | None  # None in an exercise without a goal
    table: bytes  # 16-bit floats, with a row for each tick: its senses, then its actions

    @classmethod
    def of(cls, rows: Sequence[Floats] | Floats, met_goal: bool | None) -> "Life":
        largest = np.finfo(_NUMBER).max
        return cls(met_goal, np.clip(rows, -largest, largest).astype(_NUMBER).tobytes())


class Example(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rules: str
    exercise: str  # the name of the one in which it was recorded
    senses: _Names
    actions: _Names  # each is recorded from -1 to 1, whatever the range of a network's outputs
    lives: Annotated[tuple[Life, ...], Meta(min_length=1, max_length=MAX_LIVES)]

    def __post_init__(self) -> None:
        for names, kind in ((self.senses, "a sense"), (self.actions, "an action")):
            if len(set(names)) != len(names):
                raise ValueError(f"it names {kind} twice")
        for number, life in enumerate(self.lives, start=1):
            if not life.table or len(life.table) % self._row_bytes:
                raise ValueError(f"life {number} doesn't hold a whole number of ticks")
        if self.ticks > MAX_TICKS:
            raise ValueError(f"it is longer than the limit of {MAX_MINUTES} minutes")
        for number, life in enumerate(self.lives, start=1):
            sensed, done = self._columns(life)
            if not (np.isfinite(sensed).all() and (np.abs(done) <= 1).all()):
                raise ValueError(f"life {number} holds a number that is out of range")

    @property
    def _row_bytes(self) -> int:
        return (len(self.senses) + len(self.actions)) * _NUMBER.itemsize

    @property
    def ticks(self) -> int:
        return sum(map(self.ticks_of, self.lives))

    def ticks_of(self, life: Life) -> int:
        return len(life.table) // self._row_bytes

    def _columns(self, life: Life) -> tuple[Floats, Floats]:
        rows = np.frombuffer(life.table, _NUMBER).reshape(self.ticks_of(life), -1)
        sensed, done = np.hsplit(rows.astype(np.float32), [len(self.senses)])
        return sensed, done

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

    def read(self, life: Life, rules: Rules) -> tuple[Floats, Floats]:
        """A life's senses, in the order of these rules, and its actions. Newer senses read 0."""
        recorded, done = self._columns(life)
        sensed = np.zeros((len(recorded), len(rules.senses)), np.float32)
        sensed[:, [list(rules.senses).index(name) for name in self.senses]] = recorded
        return sensed, done

    def describe(self) -> str:
        lives = f"{len(self.lives)} {'life' if len(self.lives) == 1 else 'lives'}"
        return f"{lives} in {self.exercise}, {self.ticks / TICKS_PER_SECOND:.0f} s"
