"""Milestones: pools of brains that had a skill, whose offspring keep entering the team."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from drillyard_sim.engine.constants import BLUE
from drillyard_sim.errors import UserError
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import MAX_MILESTONE_NAME, MAX_MILESTONES, Brain, Milestone
from drillyard_sim.world import World, pool_of
from rtneat.core.births import enrol


def with_milestone(
    milestones: tuple[Milestone, ...],
    name: str,
    best_first: Iterable[Brain],
    scenario: Scenario,
    success_rate: float | None,
) -> tuple[Milestone, ...]:
    name = name.strip()
    others = tuple(each for each in milestones if each.name != name)
    if not 0 < len(name) <= MAX_MILESTONE_NAME:
        raise UserError(f"A milestone needs a name of 1 to {MAX_MILESTONE_NAME} characters.")
    if len(others) >= MAX_MILESTONES:
        raise UserError(f"A team keeps at most {MAX_MILESTONES} milestones. Drop one first.")
    if not (brains := tuple(islice(best_first, scenario.evolution.milestone_size))):
        raise UserError(
            "Nobody has finished a life in this exercise, so there are no best to keep."
        )
    return (*others, Milestone(name, brains, scenario.name, success_rate))


def without_milestone(milestones: tuple[Milestone, ...], name: str) -> tuple[Milestone, ...]:
    if name not in (each.name for each in milestones):
        raise UserError(f"The team has no milestone named {name}.")
    return tuple(each for each in milestones if each.name != name)


class Elders:
    """The milestones' brains, ready to breed. A world calls this after each round of births."""

    def __init__(self, world: World, milestones: Sequence[Milestone]) -> None:
        self._world = world
        self._pools = [pool_of(each.brains, world.rules).genomes for each in milestones]
        self._milestones = milestones

    def __call__(self, side: int) -> None:
        if side != BLUE:
            return
        world = self._world
        pool, army, settings = world.pools[BLUE], world.blue, world.scenario.evolution
        for slot in army["born"][: army["born_count"]].tolist():
            rng = np.random.default_rng([int(pool.stream[0]), slot])
            if rng.random() >= settings.milestone_rate:
                continue
            number = rng.integers(len(self._pools))
            elders, brains = self._pools[number], self._milestones[number].brains
            elder = rng.integers(len(brains))
            ours = pool.genomes.genes[slot, : pool.genomes.gene_count[slot]]
            theirs = elders.genes[elder, : elders.gene_count[elder]]
            _, mine, other = np.intersect1d(
                ours["innovation"], theirs["innovation"], return_indices=True
            )
            import os

            mode, share = os.environ["MS"].split()
            share = float(share)
            if mode[-1] == "v":
                share *= rng.random() ** 2
            w = (rng.random(len(mine)) < share) if mode[0] == "p" else share
            ours["weight"][mine] += w * (theirs["weight"][other] - ours["weight"][mine])
            enrol(pool, slot, slot + 1)
