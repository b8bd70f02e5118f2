"""An experiment: conditions times a grid times seeds. It carries content, never paths."""

import math
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from drillyard_sim.courses.course import Course
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

MAX_SEEDS, MAX_EXAMS, MAX_BATTLES = 1000, 20, 10
LAST_SEED = 2**32 - 1

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Seeds = Annotated[int, Meta(ge=1, le=MAX_SEEDS)]
Seed = Annotated[int, Meta(ge=0, le=LAST_SEED - MAX_SEEDS)]
Few = Annotated[int, Meta(ge=1, le=100)]
Earlier = Literal["own", "rival"]


class _Part(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Condition(_Part, frozen=True, kw_only=True):
    name: Name
    course: Course


class Exam(_Part, frozen=True, kw_only=True):
    name: str
    scenario: Scenario


class Match(_Part, frozen=True, kw_only=True):
    """Battles at the end of a stage, against a fixed team or against those of earlier stages."""

    name: str
    opponent: Team | Earlier
    field: Scenario
    games: Few  # on each side


class Trials(_Part, frozen=True, kw_only=True):
    """What a team is put through at the end of every stage."""

    exams: Annotated[tuple[Exam, ...], Meta(max_length=MAX_EXAMS)]
    layouts: Few
    battles: Annotated[tuple[Match, ...], Meta(max_length=MAX_BATTLES)]


class Variant(NamedTuple):
    """A condition at one point of the grid."""

    number: int
    condition: str
    point: dict[str, Any]
    label: str
    course: Course
    control: int | None  # the number of the variant that it is compared with


class Experiment(_Part, frozen=True, kw_only=True):
    name: str
    description: str = ""
    seeds: Seeds
    first_seed: Seed
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1)]
    grid: dict[str, Annotated[tuple[Any, ...], Meta(min_length=1)]] = field(default_factory=dict)
    trials: Trials

    @property
    def all_seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    @property
    def variant_count(self) -> int:
        return len(self.conditions) * math.prod(map(len, self.grid.values()))

    @property
    def run_count(self) -> int:
        return self.variant_count * self.seeds

    def variants(self) -> list[Variant]:
        """Each is compared with the first condition at its point, and that with its first point."""
        points = [dict(zip(self.grid, each, strict=True)) for each in product(*self.grid.values())]
        variants: list[Variant] = []
        for point, condition in product(points, self.conditions):
            number = len(variants)
            rank = number % len(self.conditions)
            names = [condition.name] if len(self.conditions) > 1 or not point else []
            label = ", ".join([*names, *map(self._in_words, point.items())])
            control = number - rank if rank else 0 if number else None
            course = _with_settings(condition.course, point)
            variants.append(Variant(number, condition.name, point, label, course, control))
        return variants

    def _in_words(self, setting: tuple[str, Any]) -> str:
        key, value = setting
        endings = [each.rpartition(".")[2] for each in self.grid]
        short = key.rpartition(".")[2]
        return f"{short if endings.count(short) == 1 else key} = {spelt(value)}"


def spelt(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _with_settings(course: Course, settings: dict[str, Any]) -> Course:
    stages = (replace(stage, settings=stage.settings | settings) for stage in course.stages)
    return replace(course, stages=tuple(stages))
