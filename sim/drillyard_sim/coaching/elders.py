"""Breeding from milestones.

A child of two elders would be judged on the new task alone, and soon leave. So an elder is crossed
with a newborn of the team, in a way that spares what each parent does in its own exercise.
"""

import weakref
from collections.abc import Sequence

import numpy as np

from drillyard_sim.engine.constants import BLUE
from drillyard_sim.team import Milestone
from drillyard_sim.world import World, pool_of
from rtneat.core.births import enrol
from rtneat.core.compiling import Doubles, Records
from rtneat.core.pool import Pool
from rtneat.pools import overwrite

_ELDERS_STRUCTURE, _ELDERS_GENE = 0.1, 0.25  # chances
_TODAY_COUNTS = 5.0  # times as much as the memories, give or take a factor of ten for each child
_PULL = 0.005  # towards the elder's weight, where no sense argues either way
_WITNESSES = 64  # soldiers whose senses stand for today's exercise


class Elders:
    """A world calls this after each round of births."""

    def __init__(self, world: World, milestones: Sequence[Milestone]) -> None:
        # The world holds this. A cycle would keep each world that a rewind leaves.
        self._world: World = weakref.proxy(world)
        self._milestones = milestones
        self._pools = [pool_of(each.brains, world.rules) for each in milestones]
        self._senses = len(world.rules.senses)
        moments = [_moments(np.array(each.memories)) for each in milestones]
        pull = _PULL * np.eye(self._senses)
        self._memories, self._all_memories = [each + pull for each in moments], sum(moments) + pull
        self._old_reflexes = [
            [self._reflexes(_genes(pool, elder)) for elder in range(len(pool.members))]
            for pool in self._pools
        ]
        self.crossed: dict[int, str] = {}  # the latest round's children by slot, with the milestone

    def __call__(self, side: int) -> None:
        world, armies = self._world, self._world.armies
        if side != BLUE or not (count := armies["born_count"][BLUE]):
            return
        self.crossed.clear()
        rng, today = np.random.default_rng(int(world.pools[BLUE].stream[0])), None
        for slot in armies["born"][BLUE, :count].tolist():
            if rng.random() < world.scenario.evolution.milestone_rate:
                today = self._today() if today is None else today
                self._cross(slot, int(rng.integers(len(self._pools))), today, rng)

    def _today(self) -> Doubles:
        witnesses = min(self._world.armies["count"][BLUE], _WITNESSES)
        senses = self._world.minds[BLUE].activations[:witnesses, : self._senses]
        return _moments(senses) * _TODAY_COUNTS

    def _cross(self, slot: int, number: int, today: Doubles, rng: np.random.Generator) -> None:
        milestone, pool = self._milestones[number], self._world.pools[BLUE]
        elder = int(rng.integers(len(milestone.brains)))
        young, old = _genes(pool, slot), _genes(self._pools[number], elder)
        own = self._reflexes(young)
        if rng.random() < _ELDERS_STRUCTURE and len(old) <= pool.state["max_genes"][0]:
            young = young.copy()
            pool = self._world.pools[BLUE] = overwrite(pool, slot, milestone.brains[elder].genome)
            _copy_weights(young, _genes(pool, slot), True)
        genes = _genes(pool, slot)
        _copy_weights(old, genes, rng.random(len(genes)) < _ELDERS_GENE)

        # By least squares: act as the elder on its memories, and elsewhere as the newborn.
        everywhere = self._all_memories + today * 10 ** rng.uniform(-1, 1)
        gap = self._memories[number] @ (self._old_reflexes[number][elder] - own)
        weights, direct = own + np.linalg.solve(everywhere, gap), self._is_direct(genes)
        limit = np.maximum(abs(genes["weight"][direct]), pool.settings["weight_limit"][0])
        wanted = weights[genes["source"][direct], genes["target"][direct] - self._senses]
        genes["weight"][direct] = np.minimum(np.maximum(wanted, -limit), limit)
        pool.members["father"][slot] = milestone.brains[elder].birth
        self.crossed[slot] = milestone.name
        enrol(pool, slot, slot + 1)

    def _is_direct(self, genes: Records) -> np.ndarray:
        """From a sense straight to an action."""
        first_hidden = self._senses + len(self._world.rules.actions)
        return (
            genes["enabled"] & (genes["source"] < self._senses) & (genes["target"] < first_hidden)
        )

    def _reflexes(self, genes: Records) -> Doubles:
        weights = np.zeros((self._senses, len(self._world.rules.actions)))
        direct = self._is_direct(genes)
        ends = genes["source"][direct], genes["target"][direct] - self._senses
        weights[ends] = genes["weight"][direct]
        return weights


def _moments(senses: np.ndarray) -> Doubles:
    rows = senses.astype(np.float64)
    return rows.T @ rows / len(rows)


def _genes(pool: Pool, slot: int) -> Records:
    return pool.genomes.genes[slot, : pool.genomes.gene_count[slot]]


def _copy_weights(donor: Records, genes: Records, chosen: np.ndarray | bool) -> None:
    """Those of the chosen genes that the donor has too."""
    if len(donor):
        twins = donor["innovation"][:-1].searchsorted(genes["innovation"])
        matched = donor["innovation"][twins] == genes["innovation"]
        np.copyto(genes["weight"], donor["weight"][twins], where=matched & chosen)
