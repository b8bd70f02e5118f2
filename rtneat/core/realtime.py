"""rtNEAT: replace the worst member with a child of the best, one at a time."""

from rtneat.core.chance import uniform
from rtneat.core.compiling import Ints, Record, inner, kernel
from rtneat.core.crossover import cross_into
from rtneat.core.genomes import copy_genome
from rtneat.core.mutation import MOST_NEW_GENES, mutate
from rtneat.core.networks import FEED_FORWARD, build_network
from rtneat.core.pool import NOBODY, UNTESTED, Pool
from rtneat.core.selection import choose_parent, choose_species, rank, take_worst
from rtneat.core.species import join_species, leave_species, move_threshold

_ROUNDS_PER_GENERATION = 50
_THRESHOLD_MOVES_PER_GENERATION = 10


def births_per_tick(size: int, lifetime: int, young_share: float) -> float:
    """The law of eligibility: the rate that keeps `young_share` too young to be judged."""
    return size * young_share / lifetime


def round_size(size: int) -> int:
    """How many births share one ranking, so that a birth costs the same in any population."""
    return max(1, size // _ROUNDS_PER_GENERATION)


@inner
def _breed(pool: Pool, child: int) -> None:
    """Fill a vacant slot with the genome of a child of ranked members."""
    settings, state, stream = pool.settings[0], pool.state[0], pool.stream
    species = pool.species[: state.species_rows]
    home = species[choose_species(species, stream)]
    mother = father = choose_parent(home, pool.ranking, settings, stream)
    if uniform(stream) < settings.crossover:
        if uniform(stream) < settings.mate_across_species:
            home = species[choose_species(species, stream)]
        father = choose_parent(home, pool.ranking, settings, stream)
        if pool.ranking.shifted[father] > pool.ranking.shifted[mother]:
            mother, father = father, mother
    copy_genome(pool.genomes, mother, child)
    if father != mother:
        cross_into(pool.genomes, child, father, settings, stream)
    if father == mother or uniform(stream) < settings.mutate_after_crossover:
        acyclic = pool.networks.plan == FEED_FORWARD
        mutate(pool.genomes, child, settings, state.max_genes, acyclic, pool.work.depth, stream)

    member: Record = pool.members[child]
    member.birth = state.next_birth
    member.mother = pool.members[mother].birth
    member.father = NOBODY if father == mother else pool.members[father].birth
    member.fitness = UNTESTED
    member.eligible = False
    state.next_birth += 1


@kernel
def enrol(pool: Pool, slot: int) -> None:
    """Give a slot's genome its network and, if it has none, a species."""
    genomes, state = pool.genomes, pool.state[0]
    build_network(genomes, pool.networks, pool.work, slot)
    if pool.members[slot].species == NOBODY:
        join_species(genomes, pool.members, pool.species, state, pool.settings[0], slot)
    genes_full = genomes.gene_count[slot] + MOST_NEW_GENES > genomes.genes.shape[1]
    if genes_full or genomes.node_count[slot] == genomes.nodes.shape[1]:
        state.needs_room = True


@kernel
def replace_worst(pool: Pool, born: Ints, doomed: int) -> int:
    """Replace up to `len(born)` eligible members; list their slots there, and return the count.

    Unless `doomed` is NOBODY, that one slot is replaced, whatever its standing.
    The caller must make room whenever `needs_room` is set, before it calls this again.
    """
    settings, state, members = pool.settings[0], pool.state[0], pool.members
    if doomed != NOBODY:
        members[doomed].eligible = False
    eligible = rank(
        members, pool.species[: state.species_rows], pool.ranking, settings, pool.stream
    )
    count = max(0, min(len(born), eligible - 1)) if doomed == NOBODY else min(1, eligible)
    for birth in range(count):
        slot = doomed
        if doomed == NOBODY:
            slot = take_worst(pool.species[: state.species_rows], pool.ranking)
        leave_species(members, pool.species, slot)
        _breed(pool, slot)
        enrol(pool, slot)
        born[birth] = slot

    state.births_since_moving += count
    if state.births_since_moving >= max(1, len(members) // _THRESHOLD_MOVES_PER_GENERATION):
        state.births_since_moving = 0
        move_threshold(pool.species, state, settings)
    for _ in range(int(count * settings.resorts_per_birth)):
        state.resort_slot = (state.resort_slot + 1) % len(members)
        join_species(pool.genomes, members, pool.species, state, settings, state.resort_slot)
    return count
