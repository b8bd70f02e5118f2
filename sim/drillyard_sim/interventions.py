"""The player's hand in evolution: smiting, converging, reviving and resizing the team."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from drillyard_sim.engine.constants import BLUE, LEARNING
from drillyard_sim.errors import UserError
from drillyard_sim.world import World
from rtneat.core.genomes import MAX_GENES, MAX_NEURONS, MAX_POPULATION_GENES
from rtneat.core.realtime import replace_worst
from rtneat.founding import nudged
from rtneat.genome import Genome, read_genome
from rtneat.pools import implant, reseated, with_room


def slot_of(world: World, birth: int) -> int:
    slots = np.flatnonzero(world.pools[BLUE].members["birth"] == birth)
    if not len(slots):
        raise UserError("That soldier has already been replaced.")
    return int(slots[0])


def best_first(world: World) -> list[int]:
    """The team's slots by falling fitness. Those judged in this exercise come first."""
    world.judge(BLUE)
    members = world.pools[BLUE].members
    return np.lexsort((-members["fitness"], ~members["eligible"])).tolist()


def judged_best_first(world: World) -> list[int]:
    return best_first(world)[: np.count_nonzero(world.pools[BLUE].members["eligible"])]


def check_genes(genes: int) -> None:
    if genes > MAX_POPULATION_GENES:
        raise UserError(
            f"The team would have {genes:,} genes; the limit is {MAX_POPULATION_GENES:,}."
        )


def check_brain(genome: Genome) -> None:
    for size, limit, parts in (
        (len(genome.functions), MAX_NEURONS, "neurons"),
        (len(genome.weights), MAX_GENES, "genes"),
    ):
        if size > limit:
            raise UserError(f"A brain would have {size:,} {parts}; the limit is {limit:,}.")


def seat_children(
    world: World, children: Iterable[tuple[int, Genome]], mother: int | None = None
) -> None:
    """Start the life of a newborn in each slot. By default its mother is whom it replaces."""
    pool, slots = world.pools[BLUE], []
    for slot, genome in children:
        parent = int(pool.members["birth"][slot]) if mother is None else mother
        pool = implant(pool, slot, genome, parent)
        slots.append(slot)
    world.set_pool(BLUE, pool)
    world.start_lives(BLUE, slots, newborn=True)


def smite(world: World, slot: int) -> None:
    world.judge(BLUE)
    pool = world.pools[BLUE]
    members, fitness = pool.members, pool.members["fitness"].copy()
    if unjudged := not np.delete(members["eligible"], slot).any():
        members["eligible"], members["fitness"] = True, 0  # then anyone may be the parent
    replace_worst(pool, np.zeros(1, np.int64), slot)
    if unjudged:
        fitness[slot] = members["fitness"][slot]
        members["eligible"], members["fitness"] = False, fitness
    world.set_pool(BLUE, with_room(pool) if pool.state[0].needs_room else pool)
    world.start_lives(BLUE, [slot], newborn=True)


def converge(world: World, slot: int) -> None:
    """The children's weights are nudged, so that there is still something to select from."""
    pool = world.pools[BLUE]
    genome, birth = read_genome(pool.genomes, slot), int(pool.members[slot].birth)
    check_genes(len(genome.weights) * len(pool.members))
    rng = np.random.default_rng([int(pool.stream[0]), birth])
    weights, settings = np.array(genome.weights), world.scenario.evolution
    children = (
        (other, replace(genome, weights=nudged(weights, settings, rng).tolist()))
        for other in range(len(pool.members))
        if other != slot
    )
    seat_children(world, children, birth)


def revive(world: World, genome: Genome, birth: int) -> None:
    """It comes back as a new member, a child of its former self, in the worst one's place."""
    pool, ranked = world.pools[BLUE], best_first(world)
    try:
        genome.validate(pool.genomes.inputs, pool.genomes.outputs)
    except ValueError as error:
        raise UserError(f"That brain doesn't fit this team: {error}") from None
    check_genes(int(pool.genomes.gene_count.sum()) + len(genome.weights))
    judged = int(pool.members["eligible"].sum())
    slot = ranked[judged - 1 if judged > 1 else -1]
    seat_children(world, [(slot, genome)], birth)


def resize(world: World, size: int) -> None:
    """Keep the best, or add copies of the best. Those who stay carry on with their lives."""
    pool, ranked = world.pools[BLUE], best_first(world)
    kept = sorted(ranked[:size])
    origins = kept + np.resize(ranked, size - len(kept)).tolist()
    check_genes(int(pool.genomes.gene_count[origins].sum()))
    activations = world.minds[BLUE].activations[origins]
    world.rearrange(BLUE, size, range(size), origins)
    world.enlist(BLUE, reseated(pool, origins), range(size), LEARNING)
    columns = min(activations.shape[1], world.minds[BLUE].activations.shape[1])
    world.minds[BLUE].activations[:size, :columns] = activations[:, :columns]
    world.start_lives(BLUE, range(len(kept), size), newborn=True)
    world.settle(rebuild=True)
