"""Reading course files: TOML that a person can type. docs/courses.md describes it."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, filterfalse
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from drillyard_sim import commands
from drillyard_sim.coaching.advice import load_advice, parse_advice
from drillyard_sim.coaching.example import Example
from drillyard_sim.commands import Command, Remove, Together
from drillyard_sim.courses.course import MAX_STAGES, Course, Stage, Step
from drillyard_sim.editing import edited
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.files.course_tables import (
    VERSION,
    Changes,
    CourseTable,
    StageTable,
    StepTable,
    check_for_loose_settings,
    settings_in,
)
from drillyard_sim.files.names import composed
from drillyard_sim.files.packing import Source
from drillyard_sim.files.scenarios import kind_of_tables, load_scenario, read_scenario
from drillyard_sim.files.schema import convert, toml_file, under
from drillyard_sim.rules import RULES, STANDARD, Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

HOLD_SECONDS = 10
_ADVICE_TEXT = re.compile(
    r"\s*(#|(if|always|forget|version)\b(?!.*\.(txt|advice)\Z))|.*[\r\n]", re.IGNORECASE
)


def load_course(path: Path, rules: Rules | None = None) -> Course:
    """Checked for a team with these rules; by default those of the course's own team."""
    with toml_file(path, "a course", VERSION) as tables:
        if (kind := kind_of_tables(tables)) != "a course":
            raise ValueError(f"this isn't a course but {kind}; a course has [[stages]]")
        table = convert(tables, CourseTable)
        source = Source(
            path.parent, teams=table.teams, weapons=table.weapons, examples=table.examples
        )
        with under("team", say=False):
            team = None if table.team is None else source.team(table.team, "first team")
        own_rules = team.rules if team else table.rules or STANDARD.name
        if table.rules not in (None, own_rules):
            with under("rules"):
                raise ValueError(f"the first team plays under {own_rules}")
        reader = _Reader(source, rules or RULES[own_rules], None)
        course = Course(
            name=composed(path.stem) if table.name is None else table.name,
            description=table.description,
            seed=table.seed,
            team=team,
            rules=own_rules,
            stages=reader.stages(table.stages),
        )
        if team:
            with under("stages", 0):
                course.first_team(0)  # which its `population` may take past the limit on genes
        return course


def read_stages(
    tables: Any, source: Source, rules: Rules = STANDARD, arena: Scenario | None = None
) -> tuple[Stage, ...]:
    """Parsed [[stages]], checked, with the content of whatever they name in `source`.

    If the first stage has no scenario, it gets `arena`. Call this within `schema.toml_file`, and
    within `schema.under` the table that holds the key `stages`, and errors tell their line.
    """
    return _Reader(source, rules, arena).stages(tables)


def is_advice_text(advice: str) -> bool:
    """Rather than the name of a file."""
    return bool(_ADVICE_TEXT.match(advice))


class _Reader:
    """It makes each edit as it goes, so that one that can't be made is refused before any work."""

    def __init__(self, source: Source, rules: Rules, first: Scenario | None) -> None:
        self._source, self._rules, self._first = source, rules, first
        self._arena = Scenario()

    def stages(self, tables: Any) -> tuple[Stage, ...]:
        with under("stages"):
            if not (isinstance(tables, list) and 1 <= len(tables) <= MAX_STAGES):
                raise ValueError(f"expected from 1 to {MAX_STAGES:,} tables, each under [[stages]]")
        stages = []
        for number, table in enumerate(tables):
            with under("stages", number):
                check_for_loose_settings(table)
                stage = convert(self._source.with_weapons(table), StageTable)
                stages.append(self._stage(stage, is_first=number == 0))
        return tuple(stages)

    def _stage(self, table: StageTable, is_first: bool) -> Stage:
        with under("scenario"):
            scenario = self._scenario(table.scenario, table.name)
        if is_first and not (scenario := scenario or self._first):
            raise ValueError("the first stage needs a `scenario`")
        self._arena = scenario or self._arena
        stage, _ = self._changes(table)
        ticks = _ticks(table.ticks, table.seconds, "`seconds` or `ticks`, its length or time limit")
        if table.success is not None and not self._arena.goal.is_set:
            with under("success"):
                raise ValueError("the stage's scenario has no [goal] to measure it by")
        if table.hold_seconds is not None and table.success is None:
            with under("hold_seconds"):
                raise ValueError("it needs a `success` rate to hold")
        hold = HOLD_SECONDS if table.hold_seconds is None else table.hold_seconds
        return replace(
            stage,
            name=table.name or (scenario.name if scenario else ""),
            scenario=scenario,
            steps=tuple(self._steps(table.steps, ticks)),
            milestone=table.milestone,
            ticks=ticks,
            success=table.success,
            hold=round(hold * TICKS_PER_SECOND) if table.success else 0,
        )

    def _scenario(self, given: Any, name: str) -> Scenario | None:
        if given is None:
            return None
        if isinstance(given, str):
            scenario = self._source.file(given, "scenario", load_scenario)
        elif isinstance(given, dict):
            scenario = read_scenario(given, self._source, name or "Untitled")
            ids = scenario.items().keys() - {0}
            if len(ids) < len(scenario.walls) + len(scenario.enemies):
                scenario = _numbered(scenario)
        else:
            raise ValueError("expected a name, or a table")
        for team in scenario.teams.values():
            self._check_rules(team)
        return scenario

    def _check_rules(self, team: Team) -> Team:
        if team.rules != self._rules.name:
            raise ValueError(
                f"{team.name} plays under the {team.rules} rules, and the team in training under "
                f"{self._rules.name}"
            )
        return team

    def _changes(self, table: Changes, remove: Sequence[int] = ()) -> tuple[Stage, Together]:
        """What a stage and a step have in common, and the edit that it makes."""
        with under("set"):
            settings = settings_in(table.set)
        with under("fitness", say=False):
            sliders = settings_in({"fitness": table.fitness}, strip=1)
        teams = {}
        for number, enemy in enumerate(table.enemies):
            if (name := enemy.team) is not None:
                with under("enemies", number, "team", say=False):
                    team = self._arena.teams.get(name) or self._source.team(name)
                    teams[name] = self._check_rules(team)
        if remove and (missing := set(remove) - self._arena.items().keys()):
            with under("remove"):
                raise ValueError(f"no wall or enemy has the id {min(missing)}")
        stage = Stage(
            settings=settings | sliders,
            walls=table.walls,
            enemies=table.enemies,
            teams=teams,
            arming=None if table.weapon is None else self._arming(table.weapon),
            advice=None if table.advice is None else self._advice(table.advice),
            example=None if table.example is None else self._example(table.example),
            ticks=0,
        )
        edit = Together((*map(Remove, remove), *stage.changes(self._arena).edits))
        places: list[tuple[str | int, ...]] = [
            *[("remove",)] * len(remove),
            *(("set",) * (key not in sliders) + tuple(key.split(".")) for key in stage.settings),
            *(("walls", number) for number in range(len(table.walls))),
            *(("enemies", number) for number in range(len(table.enemies))),
        ]
        if edit.edits:
            self._make(edit, places)
        return stage, edit

    def _make(self, edit: Together, places: list[tuple[str | int, ...]]) -> None:
        try:
            self._arena = edited(self._arena, edit)
        except UserError as whole:
            cause = str(whole).removeprefix("That change can't be made: ")
            for part, place in zip(edit.edits, places, strict=True):
                try:
                    edited(self._arena, part)
                except UserError as error:
                    if str(error) == str(whole):
                        with under(*place, say=False):
                            raise ValueError(cause) from None
            raise ValueError(cause) from None

    def _steps(self, tables: Sequence[StepTable], length: int) -> Iterator[Step]:
        latest = 0
        for number, table in enumerate(tables):
            with under("steps", number):
                tick = _ticks(table.tick, table.second, "`second` or `tick`, when it happens")
                if tick < latest:
                    raise ValueError("it comes earlier than the step above it")
                if tick > length:
                    raise ValueError(f"it comes after the stage's end, at tick {length:,}")
                if not (orders := list(self._commands(table))):
                    raise ValueError("it does nothing")
            yield from (Step(latest := tick, command) for command in orders)

    def _commands(self, table: StepTable) -> Iterator[Command]:
        stage, edit = self._changes(table, table.remove)
        if edit.edits:
            yield edit
        yield from stage.coaching()
        if table.smite is not None:
            yield commands.Smite(table.smite)
        if table.converge is not None:
            yield commands.Converge(table.converge)
        if table.revive is not None:
            team = self._check_rules(self._source.team(table.revive, "team to revive from"))
            yield commands.Revive(team.resized(1).brains[0])
        if table.drive is not None:
            yield commands.Drive(**msgspec.structs.asdict(table.drive))
        if table.release is not None:
            yield commands.Release(table.release)
        if table.drop_milestone is not None:
            yield commands.DropMilestone(table.drop_milestone)
        if table.milestone is not None:
            yield commands.SetMilestone(table.milestone)

    def _arming(self, name: object) -> commands.Arm:
        with under("weapon", say=False):
            weapon = self._source.weapon(name)
            if weapon and "fire" not in self._rules.actions:
                raise ValueError(f"soldiers can't carry weapons under the {self._rules.name} rules")
            return commands.Arm(weapon)

    def _advice(self, given: str) -> str:
        with under("advice"):
            if not is_advice_text(given):
                return self._source.file(given, "advice", load_advice, self._rules)
            try:
                parse_advice(given, self._rules)
            except UserError as error:
                raise ValueError(f"in its {error}") from None
            return given

    def _example(self, name: str) -> Example:
        with under("example"):
            example = self._source.example(name)
            example.check_fits(self._rules)
            return example


def _ticks(ticks: int | None, seconds: float | None, wanted: str) -> int:
    if (ticks is None) == (seconds is None):
        raise ValueError(f"it needs either {wanted}")
    return round((seconds or 0) * TICKS_PER_SECOND) if ticks is None else ticks


def _numbered(scenario: Scenario) -> Scenario:
    """Walls and enemies without an id get one. Those that have one keep it."""
    given = [each.id for each in (*scenario.walls, *scenario.enemies) if each.id]  # type: ignore[attr-defined]
    if len(set(given)) < len(given):
        raise ValueError("two of its walls and enemies have the same id")
    free = filterfalse(set(given).__contains__, count(1))
    walls = tuple(replace(each, id=each.id or next(free)) for each in scenario.walls)
    enemies = tuple(replace(each, id=each.id or next(free)) for each in scenario.enemies)
    return replace(scenario, walls=walls, enemies=enemies)
