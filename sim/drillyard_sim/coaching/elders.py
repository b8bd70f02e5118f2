"""Breeding from milestones.

A child of two elders would be judged on the new task alone, and soon leave. So an elder is crossed
with a newborn of the team, in a way that spares what each parent does in its own exercise.
"""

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
        self._world, self._milestones = world, milestones
        self._pools = [pool_of(each.brains, world.rules) for each in milestones]
        self._senses = len(world.rules.senses)
        self._moments = [_moments(np.array(each.memories)) for each in milestones]
        self.crossed: dict[int, str] = {}  # the latest round's children by slot, with the milestone

    def __call__(self, side: int) -> None:
        world, army = self._world, self._world.blue
        if side != BLUE or not army["born_count"]:
            return
        self.crossed.clear()
        rng = np.random.default_rng(int(world.pools[BLUE].stream[0]))
        for slot in army["born"][: army["born_count"]].tolist():
            if rng.random() < world.scenario.evolution.milestone_rate:
                self._cross(slot, int(rng.integers(len(self._pools))), rng)

    def _cross(self, slot: int, number: int, rng: np.random.Generator) -> None:
        milestone, pool = self._milestones[number], self._world.pools[BLUE]
        elder = int(rng.integers(len(milestone.brains)))
        young, old = _genes(pool, slot).copy(), _genes(self._pools[number], elder)
        if rng.random() < _ELDERS_STRUCTURE and len(old) <= pool.state["max_genes"][0]:
            pool = self._world.pools[BLUE] = overwrite(pool, slot, milestone.brains[elder].genome)
            _copy_weights(young, _genes(pool, slot), True)
        genes = _genes(pool, slot)
        _copy_weights(old, genes, rng.random(len(genes)) < _ELDERS_GENE)

        weights = self._blend(self._reflexes(young), self._reflexes(old), number, rng)
        direct = self._is_direct(genes)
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
        direct = genes[self._is_direct(genes)]
        weights[direct["source"], direct["target"] - self._senses] = direct["weight"]
        return weights

    def _blend(
        self, young: Doubles, old: Doubles, number: int, rng: np.random.Generator
    ) -> Doubles:
        """By least squares: act as the elder on its memories, and elsewhere as the newborn."""
        witnesses = min(self._world.blue["count"], _WITNESSES)
        today = _moments(self._world.minds[BLUE].activations[:witnesses, : self._senses])
        pull = _PULL * np.eye(self._senses)
        everywhere = sum(self._moments) + pull + today * _TODAY_COUNTS * 10 ** rng.uniform(-1, 1)
        return young + np.linalg.solve(everywhere, (self._moments[number] + pull) @ (old - young))


def _moments(senses: np.ndarray) -> Doubles:
    rows = senses.astype(np.float64)
    return rows.T @ rows / len(rows)


def _genes(pool: Pool, slot: int) -> Records:
    return pool.genomes.genes[slot, : pool.genomes.gene_count[slot]]


def _copy_weights(donor: Records, genes: Records, chosen: np.ndarray | bool) -> None:
    """Those of the chosen genes that the donor has too."""
    if len(donor):
        twins = donor[donor["innovation"][:-1].searchsorted(genes["innovation"])]
        matched = twins["innovation"] == genes["innovation"]
        np.copyto(genes["weight"], twins["weight"], where=matched & chosen)
