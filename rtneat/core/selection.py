"""Who leaves and who breeds."""

from rtneat.core.chance import Stream, below, uniform
from rtneat.core.compiling import Record, Records, inner
from rtneat.core.pool import NOBODY, Ranking
from rtneat.core.settings import RANDOM_SELECTION
from rtneat.core.sorting import sort_by_key


@inner
def rank(
    members: Records, species: Records, ranking: Ranking, settings: Record, stream: Stream
) -> int:
    """Order the eligible members within their species, and return how many there are."""
    order, shifted = ranking.order, ranking.shifted
    count = 0
    for slot in range(len(members)):
        if members[slot].eligible:
            at_random = settings.selection == RANDOM_SELECTION
            shifted[slot] = uniform(stream) if at_random else members[slot].fitness
            place = below(stream, count + 1)  # shuffled, so that ties fall by chance
            order[count] = order[place]
            order[place] = slot
            count += 1
    sort_by_key(order, shifted, count)
    for group in species:
        group.ranked = 0
        group.total = 0.0
    if count == 0:
        return 0

    # Sharing divides fitness by the species' size, which would mean nothing at or below zero.
    worst, span = shifted[order[0]], shifted[order[count - 1]] - shifted[order[0]]
    for slot in order[:count]:
        share = (shifted[slot] - worst) / span if span > 0 else 1.0
        shifted[slot] = share + settings.fitness_floor
        species[members[slot].species].ranked += 1
        species[members[slot].species].total += shifted[slot]
    end = 0
    for group in species:
        end += group.ranked
        group.start = end
    for slot in order[:count]:
        group = species[members[slot].species]
        group.start -= 1
        ranking.slots[group.start] = slot
    return count


@inner
def take_worst(species: Records, ranking: Ranking) -> int:
    """Drop the ranked member with the lowest shared fitness from the ranking; return its slot."""
    worst, worst_row, least = NOBODY, NOBODY, 0.0
    for row in range(len(species)):
        group: Record = species[row]
        if group.ranked > 0:
            slot = ranking.slots[group.start + group.ranked - 1]
            shared = ranking.shifted[slot] / group.headcount
            if worst == NOBODY or shared < least:
                worst, worst_row, least = slot, row, shared
    species[worst_row].ranked -= 1
    species[worst_row].total -= ranking.shifted[worst]
    return worst


@inner
def choose_species(species: Records, stream: Stream) -> int:
    """A roulette over the species' mean fitness."""
    chosen, total = NOBODY, 0.0
    for row in range(len(species)):
        if species[row].ranked > 0:
            mean = species[row].total / species[row].ranked
            total += mean
            if chosen == NOBODY or uniform(stream) * total < mean:
                chosen = row
    return chosen


@inner
def choose_parent(group: Record, ranking: Ranking, settings: Record, stream: Stream) -> int:
    survivors = 1 + int((group.ranked - 1) * settings.survival)
    return ranking.slots[group.start + below(stream, survivors)]
