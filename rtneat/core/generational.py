"""NEAT as in 2002: a whole generation is judged, then replaced by its children."""

from rtneat.core.births import breed, enrol, next_vacancy
from rtneat.core.chance import uniform
from rtneat.core.compiling import Ints, Record, inner, whole
from rtneat.core.genomes import copy_genome
from rtneat.core.pool import NOBODY, UNTESTED, Pool
from rtneat.core.selection import rank
from rtneat.core.species import move_threshold


@inner
def _bar_the_stagnant(pool: Pool, rows: int, leader: int) -> None:
    """A species that has long stopped improving gets no children.

    The leader's is spared under elitism, or if there would be no parents at all.
    """
    limit, thriving = pool.settings[0].stagnation, 0.0
    for row in range(rows):
        group: Record = pool.species[row]
        if group.ranked > 0:
            best = pool.members[pool.ranking.slots[group.start]].fitness
            group.idle = 0 if best > group.best else group.idle + 1
            group.best = max(best, group.best)
            if not 0 < limit <= group.idle:
                thriving += group.total
    spares_leader = pool.settings[0].elitism > 0 or thriving == 0
    for row in range(rows):
        is_spared = spares_leader and pool.members[leader].species == row
        if 0 < limit <= pool.species[row].idle and not is_spared:
            pool.species[row].total = 0.0


@inner
def _carry_over(pool: Pool, survivor: int, slot: int) -> None:
    """It keeps its birth number, and is judged again."""
    copy_genome(pool.genomes, survivor, slot)
    pool.members[slot] = pool.members[survivor]
    member: Record = pool.members[slot]
    pool.state[0].cradle = member.species
    member.species = NOBODY
    member.fitness = UNTESTED
    member.eligible = False
    enrol(pool, slot, slot + 1)


@inner
def breed_generation(pool: Pool, born: Ints) -> None:
    """Replace all members, who must be eligible, by as many in the vacant slots; list those."""
    settings, state, members, ranking = pool.settings[0], pool.state[0], pool.members, pool.ranking
    rows = state.species_rows
    size = rank(members, pool.species[:rows], ranking, settings, pool.stream)
    _bar_the_stagnant(pool, rows, ranking.order[size - 1])
    elite = min(whole(settings.elitism), size - 1)
    slot = count = 0
    while count < elite:
        born[count] = slot = next_vacancy(pool, slot)
        _carry_over(pool, ranking.order[size - 1 - count], slot)
        members[ranking.order[size - 1 - count]].eligible = False  # so that it isn't kept twice
        count += 1

    # A species' shared fitness sums to its mean, and that decides its share of the children.
    total = 0.0
    for group in pool.species[:rows]:
        total += group.total / max(group.ranked, 1)
    so_far, rounding = 0.0, uniform(pool.stream)
    for row in range(rows):
        group = pool.species[row]
        so_far += group.total / max(group.ranked, 1)
        first, end = count, min(size, elite + int((size - elite) * (so_far / total) + rounding))
        while count < end:
            born[count] = slot = next_vacancy(pool, slot)
            champion = ranking.slots[group.start]
            keeps_champion = 0 < settings.champions_from <= group.ranked and end - first > 1
            if count == first and keeps_champion and members[champion].eligible:
                _carry_over(pool, champion, slot)
            else:
                breed(pool, row, slot)
            count += 1

    # The parents have served as their species' examples until now.
    for parent in ranking.order[:size]:
        member: Record = members[parent]
        pool.species[member.species].headcount -= 1
        member.birth = member.species = NOBODY
        member.eligible = False
    for child in born:
        pool.species[members[child].species].example = child
    move_threshold(pool.species, state, settings)
