"""Who leaves and who breeds."""

import math

from rtneat.core.chance import Stream, below, uniform
from rtneat.core.compiling import Ints, Record, Records, inner, kernel, whole
from rtneat.core.pool import NOBODY, Ranking
from rtneat.core.settings import (
    BOLTZMANN,
    BY_RANK,
    RANDOM_SELECTION,
    RANK_SELECTION,
    RAW,
    ROULETTE,
    TOURNAMENT,
    TRUNCATION,
)
from rtneat.core.sorting import sort_by_key


@inner
def _scale(ranking: Ranking, count: int, settings: Record) -> None:
    """Sharing divides fitness by the species' size, which would mean nothing at or below zero."""
    order, shifted = ranking.order, ranking.shifted
    worst, span = shifted[order[0]], shifted[order[count - 1]] - shifted[order[0]]
    previous, first_equal = worst, 0
    for place in range(count):
        fitness = shifted[order[place]]
        if fitness > previous:
            previous, first_equal = fitness, place
        if span == 0:
            share = 1.0
        elif settings.scaling == BY_RANK:
            share = first_equal / (count - 1)
        elif settings.scaling == RAW and worst > 0:
            share = fitness / (worst + span)
        else:
            share = (fitness - worst) / span
        shifted[order[place]] = share + settings.fitness_floor


@inner
def _sum_odds(group: Record, ranking: Ranking, settings: Record) -> None:
    total = 0.0
    for place in range(group.ranked):
        odds = ranking.shifted[ranking.slots[group.start + place]]
        if settings.selection == RANK_SELECTION:
            odds = group.ranked - place
        elif settings.selection == BOLTZMANN:
            best = ranking.shifted[ranking.slots[group.start]]
            odds = math.exp((odds - best) / settings.temperature)
        total += odds
        ranking.odds[group.start + place] = total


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

    _scale(ranking, count, settings)
    for slot in order[:count]:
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
    if settings.selection in (ROULETTE, RANK_SELECTION, BOLTZMANN):
        for group in species:
            _sum_odds(group, ranking, settings)
    return count


@inner
def elite_bar(ranking: Ranking, count: int, settings: Record) -> float:
    """The shifted fitness from which a member is one of the elite."""
    elite = min(whole(settings.elitism), count)
    return ranking.shifted[ranking.order[count - elite]] if elite else math.inf


@inner
def take_worst(species: Records, ranking: Ranking, elite_from: float) -> int:
    """Drop the ranked member with the lowest shared fitness from the ranking; return its slot."""
    worst, worst_row, least = NOBODY, NOBODY, 0.0
    for row in range(len(species)):
        group: Record = species[row]
        if group.ranked > 0:
            slot = ranking.slots[group.start + group.ranked - 1]
            fitness = ranking.shifted[slot]
            shared = fitness if fitness >= elite_from else fitness / group.headcount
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
    if settings.selection == TRUNCATION:
        place = below(stream, 1 + int((group.ranked - 1) * settings.survival))
    elif settings.selection == TOURNAMENT:
        place = group.ranked
        for _ in range(whole(settings.tournament_size)):
            place = min(place, below(stream, group.ranked))
    elif settings.selection == RANDOM_SELECTION:
        place = below(stream, group.ranked)
    else:
        place, last = 0, group.ranked - 1
        draw = uniform(stream) * ranking.odds[group.start + last]
        while place < last:
            middle = (place + last) // 2
            if ranking.odds[group.start + middle] > draw:
                last = middle
            else:
                place = middle + 1
    return ranking.slots[group.start + place]


@kernel
def choose_parents(
    members: Records,
    species: Records,
    ranking: Ranking,
    settings: Records,
    stream: Stream,
    chosen: Ints,
) -> None:
    """Fill `chosen` with draws from members that are all eligible and of the one species."""
    rank(members, species, ranking, settings[0], stream)
    for draw in range(len(chosen)):
        chosen[draw] = choose_parent(species[0], ranking, settings[0], stream)
