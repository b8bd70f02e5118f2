"""Running on to the next replacement, and explaining it."""

from typing import NamedTuple

import numpy as np

from drillyard_sim.coaching.elders import Elders
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.evolution import Evolution
from drillyard_sim.insight.heredity import Mutation, mutation_of
from drillyard_sim.insight.names import species_name
from drillyard_sim.insight.soldiers import Profile, Standings, find_slot
from drillyard_sim.sliders import SLIDER_INFO
from drillyard_sim.snapshots import copied_genomes
from drillyard_sim.training import Training
from drillyard_sim.world import World
from rtneat.genome import read_genome


class Replacement(NamedTuple):
    left: Profile
    why: str
    parents: tuple[Profile, ...]  # the fitter first
    child: Profile
    mutation: Mutation
    others: int  # replaced in the same round, as happens in a large team


class _Witness:
    """Keeps the team as it was just before the first round of births that it sees."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._before: Standings | None = None
        self.replacement: Replacement | None = None

    def before_breeding(self) -> None:
        self.conclude()  # a tick may hold a second round
        pool = self._world.pools[BLUE]
        if self.replacement is None and np.count_nonzero(pool.members["eligible"]) > 1:
            self._before, self._birth = Standings(self._world), int(pool.state[0]["next_birth"])
            self._genomes = copied_genomes(pool.genomes)

    def conclude(self) -> None:
        world, before, self._before = self._world, self._before, None
        if before is None or (slot := find_slot(world, self._birth)) is None:
            return
        if len(before.members) != len(world.pools[BLUE].members):
            return  # a command that was played again has reseated everyone
        child, births = Standings(world).profile(slot), before.members["birth"].tolist()
        elders = world.after_breeding
        milestone = elders.crossed.get(slot) if isinstance(elders, Elders) else None
        slots = [births.index(parent) for parent in child.parents[: 1 if milestone else 2]]
        mother, father = (read_genome(self._genomes, slots[n]) for n in (0, -1))
        genome, left = read_genome(world.pools[BLUE].genomes, slot), before.profile(slot)
        self.replacement = Replacement(
            left=left,
            why=_why(left, world.scenario.evolution, len(before.members)),
            parents=tuple(map(before.profile, slots)),
            child=child,
            mutation=Mutation(f"It has some genes of a brain from the milestone “{milestone}”.")
            if milestone
            else mutation_of(genome, mother, father, world.rules),
            others=int(world.blue["born_count"]) - 1,
        )


def run_to_replacement(training: Training, most_ticks: int) -> Replacement | None:
    """Advance to the end of the next tick with a birth, but by no more than `most_ticks`."""
    world = training.world
    witness = _Witness(world)
    world.before_breeding = witness.before_breeding
    try:
        for _ in range(most_ticks):
            training.advance(1)
            witness.conclude()
            if witness.replacement:
                break
    finally:
        world.before_breeding = None
    return witness.replacement


def _why(left: Profile, settings: Evolution, population: int) -> str:
    if settings.selection == "random":
        return "It was drawn by lot, as selection is set to random."
    is_one_species = left.species_size == population
    if not any(left.scores.values()):
        cause = "chance" if is_one_species else "chance and the size of its species"
        return f"No slider told it from the rest, so {cause} decided."
    weakest = min(left.scores, key=left.scores.__getitem__)
    label = next(info.label for info in SLIDER_INFO if info.name == weakest)
    fault = f"It scored worst at {label}."
    if left.rank == left.judged or is_one_species:
        return f"It had the lowest fitness of all that had been judged. {fault}"
    return (
        f"Fitness is shared within a species. Among the {left.species_size:,} "
        f"{species_name(left.species)}, its share was the team's smallest. {fault}"
    )
