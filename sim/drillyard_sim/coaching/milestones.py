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
from rtneat.core.compiling import Records
from rtneat.core.pool import Pool
from rtneat.pools import overwrite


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
    """The milestones' brains, ready to breed. A world calls this after each round of births.

    A child of two elders would be judged on the new task alone, and soon leave. So an elder is
    crossed with a newborn of the team. Over time, that puts back each weight that the new task
    doesn't need.
    """

    def __init__(self, world: World, milestones: Sequence[Milestone]) -> None:
        self._world = world
        self._pools = [(each, pool_of(each.brains, world.rules)) for each in milestones]
        self.crossed: dict[int, str] = {}  # the latest round's children by slot, with the milestone

    def __call__(self, side: int) -> None:
        world, army = self._world, self._world.blue
        if side != BLUE or not army["born_count"]:
            return
        self.crossed.clear()
        rng = np.random.default_rng(int(world.pools[BLUE].stream[0]))
        for slot in army["born"][: army["born_count"]].tolist():
            if rng.random() < world.scenario.evolution.milestone_rate:
                self._cross(slot, rng)

    def _cross(self, slot: int, rng: np.random.Generator) -> None:
        milestone, elders = self._pools[rng.integers(len(self._pools))]
        brains, self.crossed[slot] = milestone.brains, milestone.name
        elder, pool = int(rng.integers(len(brains))), self._world.pools[BLUE]
        share = rng.random() ** 2  # the elder's; mostly small, so that the new skill survives
        donor = _genes(elders, elder)
        if share > 0.5 and len(donor) <= pool.state["max_genes"][0]:
            donor, share = _genes(pool, slot).copy(), 1 - share
            pool = self._world.pools[BLUE] = overwrite(pool, slot, brains[elder].genome)
        genes = _genes(pool, slot)
        if len(donor):
            twins = donor[donor["innovation"][:-1].searchsorted(genes["innovation"])]
            taken = (twins["innovation"] == genes["innovation"]) & (rng.random(len(genes)) < share)
            for trait in ("weight", "enabled"):
                np.copyto(genes[trait], twins[trait], where=taken)
        pool.members["father"][slot] = brains[elder].birth
        enrol(pool, slot, slot + 1)


def _genes(pool: Pool, slot: int) -> Records:
    return pool.genomes.genes[slot, : pool.genomes.gene_count[slot]]
