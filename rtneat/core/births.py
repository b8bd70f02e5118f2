"""A member's way into a population and out of it, under any scheduler."""

from rtneat.core.chance import uniform
from rtneat.core.compiling import Record, inner, kernel
from rtneat.core.crossover import cross_into
from rtneat.core.genomes import MAX_GENES, MAX_POPULATION_GENES, copy_genome
from rtneat.core.mutation import MOST_NEW_GENES, mutate
from rtneat.core.networks import FEED_FORWARD, build_network
from rtneat.core.pool import NOBODY, UNTESTED, Pool
from rtneat.core.selection import choose_parent, choose_species
from rtneat.core.species import join_species, leave_species


@kernel
def enrol(pool: Pool, start: int, stop: int) -> None:
    """Give the members in these slots their networks and, if they have none, a species."""
    genomes, state = pool.genomes, pool.state[0]
    for slot in range(start, stop):
        if pool.members[slot].birth == NOBODY:
            continue
        build_network(genomes, pool.networks, pool.work, slot)
        if pool.members[slot].species == NOBODY:
            join_species(genomes, pool.members, pool.species, state, pool.settings[0], slot)
        genes_full = genomes.gene_count[slot] + MOST_NEW_GENES > genomes.genes.shape[1]
        if genes_full or genomes.node_count[slot] == genomes.nodes.shape[1]:
            state.needs_room = True


@inner
def breed(pool: Pool, row: int, child: int) -> None:
    """Fill a slot that has no species with a child of the ranked members of this species."""
    settings, state, stream = pool.settings[0], pool.state[0], pool.stream
    species = pool.species[: state.species_rows]
    mother = father = choose_parent(species[row], pool.ranking, settings, stream)
    if uniform(stream) < settings.two_parents:
        if uniform(stream) < settings.mate_across_species:
            row = choose_species(species, stream)
        father = choose_parent(species[row], pool.ranking, settings, stream)
        if pool.ranking.shifted[father] > pool.ranking.shifted[mother]:
            mother, father = father, mother
    copy_genome(pool.genomes, mother, child)
    most_genes, counts = state.max_genes, pool.genomes.gene_count
    if most_genes < MAX_GENES and len(counts) * pool.genomes.genes.shape[1] > MAX_POPULATION_GENES:
        # Genomes that came in over their share may not spread until the team is past its limit.
        room = MAX_POPULATION_GENES + counts[child]
        for slot in range(len(counts)):
            room -= counts[slot]
        counts[child], most_genes = min(counts[child], max(room, 0)), min(most_genes, room)
    if father != mother:
        cross_into(pool.genomes, child, father, settings, stream)
    if father == mother or uniform(stream) < settings.mutate_after_crossover:
        acyclic = pool.networks.plan == FEED_FORWARD
        mutate(pool.genomes, child, settings, most_genes, acyclic, pool.work.depth, stream)

    member: Record = pool.members[child]
    member.birth = state.next_birth
    member.mother = pool.members[mother].birth
    member.father = NOBODY if father == mother else pool.members[father].birth
    member.fitness = UNTESTED
    member.eligible = False
    state.next_birth += 1
    state.cradle = row
    enrol(pool, child, child + 1)


@inner
def vacate(pool: Pool, slot: int) -> None:
    leave_species(pool.members, pool.species, slot)
    pool.members[slot].birth = NOBODY
    pool.members[slot].eligible = False


@inner
def next_vacancy(pool: Pool, slot: int) -> int:
    """The first vacant slot from this one on. There must be one."""
    while pool.members[slot].birth != NOBODY:
        slot += 1
    return slot
