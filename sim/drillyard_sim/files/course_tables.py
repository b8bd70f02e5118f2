"""The tables that a course file may hold, and how their keys are spelt."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from drillyard_sim.courses.course import MAX_TICKS, Ticks
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.schema import BadKeyError, leaves, normalised, under
from drillyard_sim.scenario import Enemy, Scenario, Table, Wall
from drillyard_sim.team import MAX_MILESTONE_NAME, Serial

VERSION = 1
NOTHING = "none"  # TOML has no null
_TEXT_KEYS = ("name", "description")

_Seconds = Annotated[float, Meta(ge=0, le=MAX_TICKS // TICKS_PER_SECOND)]
_Far = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Name = Annotated[str, Meta(min_length=1, max_length=MAX_MILESTONE_NAME)]


class Changes(Table, frozen=True, kw_only=True):
    fitness: dict[str, Any] = field(default_factory=dict)
    set: dict[str, Any] = field(default_factory=dict)
    walls: tuple[Wall, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    weapon: Any = None
    advice: str | None = None
    example: str | None = None
    milestone: _Name | None = None


class _Orders(Table, frozen=True, kw_only=True):
    id: int
    aim: tuple[_Far, _Far]
    move: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    fire: bool = False


class StepTable(Changes, frozen=True, kw_only=True):
    tick: Ticks | None = None
    second: _Seconds | None = None
    remove: tuple[int, ...] = ()
    smite: Serial | None = None
    converge: Serial | None = None
    revive: str | None = None
    drive: _Orders | None = None
    release: int | None = None
    drop_milestone: _Name | None = None


class StageTable(Changes, frozen=True, kw_only=True):
    name: str = ""
    scenario: Any = None
    steps: tuple[StepTable, ...] = ()
    ticks: Ticks | None = None
    seconds: _Seconds | None = None
    success: Annotated[float, Meta(gt=0, le=1)] | None = None
    hold_seconds: _Seconds | None = None


class CourseTable(Table, frozen=True, kw_only=True):
    name: str | None = None
    description: str = ""
    seed: Annotated[int, Meta(ge=0, lt=2**53)] | None = None
    team: str | None = None
    rules: Literal["standard", "opennero-2011"] | None = None
    stages: Any
    teams: dict[str, str] = field(default_factory=dict)
    weapons: dict[str, str] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)


def check_for_loose_settings(stage: Any) -> None:
    settings = set(Scenario.__struct_encode_fields__) - set(StageTable.__struct_fields__)
    for key in stage if isinstance(stage, dict) else ():
        if key.lower() in settings - {"teams"}:
            raise BadKeyError((key,), f"`{key}` is a scenario's key, so write `set.{key}`")


def settings_in(table: Mapping[str, Any], strip: int = 0) -> dict[str, Any]:
    """By dotted key, spelt as in a scenario. `strip` parts of a key lie outside this table."""
    settings: dict[str, Any] = {}
    for parts, value in leaves(table):
        with under(*parts[strip:], say=False):
            is_text = parts[-1].lower() in _TEXT_KEYS
            nested = None if str(value).lower() == NOTHING and not is_text else value
            for part in reversed(parts):
                nested = {part: nested}
            try:
                [(names, nested)] = leaves(normalised(nested, Scenario))
            except ValueError as error:
                raise ValueError(str(error)) from None
            if (key := ".".join(names)) in settings:
                raise ValueError(f"the key `{key}` is given twice")
            settings[key] = nested
    return settings
