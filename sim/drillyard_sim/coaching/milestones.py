"""Milestones: pools of brains that had a skill, whose offspring keep entering the team."""

from collections.abc import Iterable
from itertools import cycle, islice

from drillyard_sim.engine.constants import BLUE, FIRST_PATTERN
from drillyard_sim.errors import UserError
from drillyard_sim.exam import frozen_world
from drillyard_sim.exercise import advance_exercise
from drillyard_sim.team import (
    MAX_MILESTONE_NAME,
    MAX_MILESTONES,
    Brain,
    Milestone,
    check_milestone_genes,
)
from drillyard_sim.world import World

_WITNESSES, _GLANCES = 16, 16
_LONGEST_LIFE = 1500  # ticks that are watched, so that setting a milestone stays quick


def with_milestone(
    milestones: tuple[Milestone, ...],
    name: str,
    best_first: Iterable[Brain],
    world: World,
    success_rate: float | None,
) -> tuple[Milestone, ...]:
    name, scenario = name.strip(), world.scenario
    others = tuple(each for each in milestones if each.name != name)
    if not 0 < len(name) <= MAX_MILESTONE_NAME:
        raise UserError(f"A milestone needs a name of 1 to {MAX_MILESTONE_NAME} characters.")
    if len(others) >= MAX_MILESTONES:
        raise UserError(f"A team keeps at most {MAX_MILESTONES} milestones. Drop one first.")
    if not (brains := tuple(islice(best_first, scenario.evolution.milestone_size))):
        raise UserError(
            "Nobody has finished a life in this exercise, so there are no best to keep."
        )
    kept = (*others, Milestone(name, brains, _memories(brains, world), scenario.name, success_rate))
    try:
        check_milestone_genes(kept)
    except ValueError as error:
        raise UserError(f"With this one, {error}. Drop a milestone first.") from None
    return kept


def without_milestone(milestones: tuple[Milestone, ...], name: str) -> tuple[Milestone, ...]:
    if name not in (each.name for each in milestones):
        raise UserError(f"The team has no milestone named {name}.")
    return tuple(each for each in milestones if each.name != name)


def _memories(brains: tuple[Brain, ...], world: World) -> tuple[tuple[float, ...], ...]:
    """What these brains sense at even times through a life in the world's exercise."""
    scenario, senses = world.scenario, len(world.rules.senses)
    witnesses = list(islice(cycle(brains), _WITNESSES))
    rehearsal, rows = frozen_world(witnesses, world.rules, scenario, world.tick, lives_each=1), []
    _hand_over_weapons(world, rehearsal, witnesses)
    for _ in range(_GLANCES):
        advance_exercise(rehearsal, min(scenario.lifetime, _LONGEST_LIFE) // (_GLANCES + 1))
        rows += rehearsal.minds[BLUE].activations[:_WITNESSES, :senses].tolist()
    return tuple(tuple(round(min(max(value, -1e6), 1e6), 2) for value in row) for row in rows)


def _hand_over_weapons(world: World, rehearsal: World, witnesses: list[Brain]) -> None:
    army = world.blue
    held = dict(zip(army.squad[: army.count], army.weapon[: army.count], strict=True))
    for row, brain in enumerate(witnesses):
        if (number := held[brain.squad] - FIRST_PATTERN) >= 0:
            rehearsal.arm(BLUE, slice(row, row + 1), world.weapons[int(number)])
