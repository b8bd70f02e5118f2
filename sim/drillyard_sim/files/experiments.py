"""Experiment files: TOML that a person can type. docs/experiments.md describes it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import replace

from drillyard_sim.courses.course import Course, Stage
from drillyard_sim.files.courses import load_course, read_stages
from drillyard_sim.files.names import composed
from drillyard_sim.files.packing import Source
from drillyard_sim.files.scenarios import kind_of_tables
from drillyard_sim.files.schema import BadKeyError, convert, leaves, toml_file, under
from drillyard_sim.files.teams import load_team
from drillyard_sim.lab.checks import MAX_VARIANTS, check_experiment
from drillyard_sim.lab.experiment import (
    MAX_BATTLES,
    MAX_EXAMS,
    Condition,
    Earlier,
    Exam,
    Experiment,
    Few,
    Match,
    Name,
    Seed,
    Seeds,
    Trials,
)
from drillyard_sim.rules import STANDARD, Rules
from drillyard_sim.scenario import Scenario, Table
from drillyard_sim.team import Team

VERSION = 1


class _ConditionTable(Table, frozen=True, kw_only=True):
    """Any other key belongs to its only stage."""

    name: Name
    team: str | None = None
    course: str | None = None
    stages: Any = None


class _BattleTable(Table, frozen=True, kw_only=True):
    name: Name | None = None
    team: str | None = None
    earlier: Earlier | None = None
    map: Any = None
    army: Annotated[int, Meta(ge=1, le=1000)] | None = None
    games: Few = 2


class _ExperimentTable(Table, frozen=True, kw_only=True):
    name: Name | None = None
    description: str = ""
    seeds: Seeds = 20
    first_seed: Seed = 1
    exams: Annotated[tuple[Any, ...], Meta(max_length=MAX_EXAMS)] = ()
    layouts: Few = 8
    conditions: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MAX_VARIANTS)]
    grid: dict[str, Any] = field(default_factory=dict)
    battles: Annotated[tuple[_BattleTable, ...], Meta(max_length=MAX_BATTLES)] = ()


def load_experiment(path: Path) -> Experiment:
    """Checked, and with the content of every file that it names."""
    with toml_file(path, "an experiment", VERSION) as tables:
        if (kind := kind_of_tables(tables)) != "an experiment" and not _has(tables, "seeds"):
            raise ValueError(f"this isn't an experiment but {kind}; one has [[conditions]]")
        table, source = convert(tables, _ExperimentTable), Source(path.parent)
        conditions, exams, battles = [], [], []
        for number, keys in enumerate(table.conditions):
            with under("conditions", number):
                conditions.append(_condition(keys, source))
        control = conditions[0].course
        for number, given in enumerate(table.exams):
            with under("exams", number):
                scenario = _scenario(given, source, control.rule_set)
                name = given if isinstance(given, str) else scenario.name
                exams.append(Exam(name=name, scenario=scenario))
        for number, battle in enumerate(table.battles):
            with under("battles", number):
                battles.append(_match(battle, source, control.rule_set))
        with under("grid"):
            grid = _grid(table.grid, source, control)
        experiment = Experiment(
            name=table.name or composed(path.stem),
            description=table.description,
            seeds=table.seeds,
            first_seed=table.first_seed,
            conditions=tuple(conditions),
            grid=grid,
            trials=Trials(exams=tuple(exams), layouts=table.layouts, battles=tuple(battles)),
        )
        check_experiment(experiment)
        return experiment


def _has(table: Mapping[str, Any], key: str) -> bool:
    return key in map(str.lower, table)


def _condition(keys: dict[str, Any], source: Source) -> Condition:
    own = {key: keys[key] for key in keys if key.lower() in _ConditionTable.__struct_fields__}
    stage = {key: keys[key] for key in keys if key not in own}
    for key in stage:
        if key.lower() in _ExperimentTable.__struct_fields__:
            raise BadKeyError((key,), f"`{key}` belongs at the top, above the first [table]")
    table = convert(own, _ConditionTable)
    ways = (table.course is not None) + (table.stages is not None)
    if ways == 1 and stage:
        key = next(iter(stage))
        raise BadKeyError((key,), f"`{key}` can't stand beside a `course` or `stages`")
    if ways + bool(stage) != 1:
        raise ValueError("it needs one of: a `scenario` and `seconds`, `stages`, or a `course`")
    with under("team"):
        team = None if table.team is None else _team(table.team, source)
    rules = team.rule_set if team else STANDARD
    if table.course is not None:
        with under("course"):
            course = source.file(table.course, "course", load_course, rules if team else None)
    elif stage:
        course = Course(stages=(_stage(stage, source, rules),))
    else:
        course = Course(stages=read_stages(table.stages, source, rules))
    course = replace(course, name=table.name, seed=None, team=team or course.team)
    return Condition(name=table.name, course=replace(course, rules=course.rule_set.name))


def _stage(
    keys: dict[str, Any], source: Source, rules: Rules, arena: Scenario | None = None
) -> Stage:
    """From keys that stand in another table than [[stages]]."""
    try:
        return read_stages([keys], source, rules, arena)[0]
    except BadKeyError as error:
        raise BadKeyError(error.key[2:], str(error).removeprefix("stages 1: ")) from None


def _value_in_stage(
    key: str, value: Any, source: Source, rules: Rules, arena: Scenario | None = None
) -> Stage:
    """Read a value as a stage would read it under this key."""
    try:
        return _stage({key: value, "ticks": 0}, source, rules, arena)
    except BadKeyError as error:
        raise BadKeyError(error.key[1:], str(error).removeprefix(f"{key}: ")) from None


def _scenario(given: Any, source: Source, rules: Rules) -> Scenario:
    return _value_in_stage("scenario", given, source, rules).arranged(Scenario())


def _match(table: _BattleTable, source: Source, rules: Rules) -> Match:
    opponent: Team | Earlier
    if table.team is not None and table.earlier is None:
        with under("team"):
            opponent, name = _team(table.team, source), table.team
    elif table.earlier is not None and table.team is None:
        opponent, name = table.earlier, f"earlier {table.earlier} teams"
    else:
        raise ValueError('it needs either a `team`, or `earlier = "own"` or `"rival"`')
    with under("map"):
        arena = _scenario(rules.battle_map if table.map is None else table.map, source, rules)
    arena = replace(arena, army=table.army or arena.army)
    return Match(name=table.name or name, opponent=opponent, field=arena, games=table.games)


def _grid(table: Mapping[str, Any], source: Source, control: Course) -> dict[str, tuple[Any, ...]]:
    grid: dict[str, tuple[Any, ...]] = {}
    arena = control.first_scenario()
    for parts, values in leaves(table):
        spelt: list[Any] = []
        with under(*parts, say=False):
            if not (isinstance(values, list) and 1 <= len(values) <= MAX_VARIANTS):
                raise ValueError(f"`{parts[-1]}` needs a list of 1 to {MAX_VARIANTS} values")
            for number, value in enumerate(values):
                with under(number, say=False):
                    if isinstance(value, dict):
                        raise ValueError("a value can't be a table; give each key its own list")
                    setting = {".".join(parts): value}
                    stage = _value_in_stage("set", setting, source, control.rule_set, arena)
                    [(key, value)] = stage.settings.items()
                    if value in spelt:
                        raise ValueError(f"`{key}` has the value {value} twice")
                    spelt.append(value)
            if key in grid:
                raise ValueError(f"the key `{key}` is given twice")
            grid[key] = tuple(spelt)
    return grid


def _team(name: str, source: Source) -> Team:
    return source.file(name, "team", load_team)
