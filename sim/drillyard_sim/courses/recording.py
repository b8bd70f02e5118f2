"""Turning what the player did in a run into a course that gives the same team again."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from drillyard_sim import commands
from drillyard_sim.commands import Edit, LoadScenario, PutEnemy, PutWall, Remove, Set, Together
from drillyard_sim.courses.course import MAX_STAGES, Course, Stage, Step
from drillyard_sim.editing import difference, edited
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.files.wording import listed
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import new_team
from drillyard_sim.timeline import Entry
from drillyard_sim.training import Training

QUIET_TICKS = 10 * TICKS_PER_SECOND  # a change after so long without one opens a stage
_OPENERS = (Together, commands.Arm, commands.Advise, commands.Imitate)


def record_course(training: Training, name: str = "Untitled") -> Course:
    """The run up to where it stands; after a rewind, without its future."""
    if training.timeline.start:
        raise UserError("This run has been kept without its beginning, so it can't be a course.")
    first, team = training.timeline.snapshots[0].moment.scenario, training.first_team
    log = [entry for entry in training.timeline.log if entry.tick <= training.tick]
    stages = _stages(first, _net_changes(first, log), training.tick)
    if len(stages) > MAX_STAGES:
        raise UserError(f"It would have {len(stages):,} stages, and the limit is {MAX_STAGES:,}.")
    recruits = new_team(len(team.brains), training.seed, first.evolution, team.rule_set)
    is_new = team == replace(recruits, name=team.name)
    return Course(
        name=name,
        seed=training.seed,
        team=None if is_new else team,
        rules=team.rules,
        stages=tuple(stages),
    )


def _net_changes(scenario: Scenario, log: list[Entry]) -> list[Entry]:
    """The log, with each edit, undo and redo told by what it changed.

    Edits stay apart even within a tick, as each may move soldiers or restart their tallies. Only
    the weights of sliders do neither, so a slider's drag while time stands still is one edit.
    """
    entries: list[Entry] = []
    drag_from = None  # the scenario before the last entry, if that moved only sliders
    for entry in log:
        command, before, dragged, drag_from = entry.command, scenario, drag_from, None
        if isinstance(command, LoadScenario):
            loaded = replace(command.scenario, population=before.population)
            scenario = edited(before, LoadScenario(loaded))
            command = LoadScenario(scenario)
        elif isinstance(command, Edit):
            scenario = edited(before, command)
            if scenario == replace(before, fitness=scenario.fitness):
                if dragged and entries[-1].tick == entry.tick and dragged != scenario:
                    before = dragged
                    entries.pop()
                drag_from = before
            command = _change(before, scenario)
        entries.append(Entry(entry.tick, command))
    return entries


def _change(before: Scenario, after: Scenario) -> Together:
    edits: list[Any] = []
    for edit in difference(before, after).edits:
        if isinstance(edit, Set):
            edits += _settings(edit.key, getattr(before, edit.key), getattr(after, edit.key))
        elif isinstance(edit, PutEnemy):
            edits.append(PutEnemy(edit.enemy, after.teams.get(edit.enemy.team or "")))
        else:
            edits.append(edit)
    # Even an edit that changes nothing makes evolution tune itself anew.
    return Together(tuple(edits) or (Set("lifetime", after.lifetime),))


def _settings(key: str, before: object, after: object) -> Iterator[Set]:
    if isinstance(after, msgspec.Struct):
        for name in after.__struct_fields__:
            yield from _settings(f"{key}.{name}", getattr(before, name), getattr(after, name))
    elif before != after:
        yield Set(key, msgspec.to_builtins(after))


def _stages(first: Scenario, entries: list[Entry], end: int) -> list[Stage]:
    stages: list[Stage] = []
    scenario: Scenario | None = first
    steps: list[Step] = []
    began = latest = 0

    def close(tick: int, milestone: str | None = None) -> None:
        nonlocal scenario, steps, began
        if scenario or steps or milestone or tick > began:
            stage = Stage(scenario=scenario, milestone=milestone, ticks=tick - began)
            stages.append(_opened_by(stage, steps))
        scenario, steps, began = None, [], tick

    for entry in entries:
        command, has_room = entry.command, len(stages) < MAX_STAGES // 2
        if isinstance(command, LoadScenario):
            close(entry.tick)
            scenario = command.scenario
        elif isinstance(command, commands.SetMilestone) and has_room:
            close(entry.tick, command.name)
        else:
            if isinstance(command, _OPENERS) and entry.tick - latest >= QUIET_TICKS and has_room:
                close(entry.tick)
            steps.append(Step(entry.tick - began, command))
        latest = entry.tick
    close(end)
    return stages


def _opened_by(stage: Stage, steps: list[Step]) -> Stage:
    """The stage, named, with as many of the first steps as can be told by its own keys."""
    name = stage.scenario.name if stage.scenario else _title(steps)

    def opening() -> commands.Command | None:
        return steps[0].command if steps and steps[0].tick == 0 else None

    if isinstance(edit := opening(), Together) and stage.scenario is None:
        changes, removed = parts_of(edit)
        if not removed:
            stage = replace(changes, milestone=stage.milestone, ticks=stage.ticks)
            steps = steps[1:]
    if isinstance(arming := opening(), commands.Arm):
        stage, steps = replace(stage, arming=arming), steps[1:]
    if isinstance(advice := opening(), commands.Advise):
        stage, steps = replace(stage, advice=advice.text), steps[1:]
    if isinstance(imitation := opening(), commands.Imitate):
        stage, steps = replace(stage, example=imitation.example), steps[1:]
    return replace(stage, name=name, steps=tuple(steps))


def parts_of(edit: Together) -> tuple[Stage, list[int]]:
    """What an edit sets and puts, as a stage would hold it, and the ids that it removes."""
    puts = [each for each in edit.edits if isinstance(each, PutEnemy)]
    changes = Stage(
        settings={each.key: each.value for each in edit.edits if isinstance(each, Set)},
        walls=tuple(each.wall for each in edit.edits if isinstance(each, PutWall)),
        enemies=tuple(put.enemy for put in puts),
        teams={put.enemy.team: put.team for put in puts if put.enemy.team and put.team},
        ticks=0,
    )
    return changes, [each.id for each in edit.edits if isinstance(each, Remove)]


def _title(steps: list[Step]) -> str:
    topics: dict[str, None] = {}
    for step in steps:
        for part in step.command.edits if isinstance(step.command, Together) else [step.command]:
            match part:
                case Set(key):
                    topics["sliders" if "fitness" in key else "settings"] = None
                case PutWall() | PutEnemy() | Remove():
                    topics["arena"] = None
                case commands.Arm():
                    topics["weapon"] = None
                case commands.Advise():
                    topics["advice"] = None
                case commands.Imitate():
                    topics["example"] = None
    return f"New {listed(topics, 'and')}" if topics else "Carry on"
