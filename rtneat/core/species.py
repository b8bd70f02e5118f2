"""Sorting members into species, under a threshold that moves to hold their number."""

from rtneat.core.compiling import Record, Records, inner
from rtneat.core.crossover import distance
from rtneat.core.genomes import Genomes
from rtneat.core.pool import NOBODY, UNTESTED


@inner
def leave_species(members: Records, species: Records, slot: int) -> None:
    row = members[slot].species
    members[slot].species = NOBODY
    group: Record = species[row]
    group.headcount -= 1
    if group.example == slot and group.headcount > 0:
        successor = 0
        while members[successor].species != row:
            successor += 1
        group.example = successor


@inner
def join_species(
    genomes: Genomes, members: Records, species: Records, state: Record, settings: Record, slot: int
) -> None:
    """Put a member in the first species that is near enough, or in a new one.

    A member that already has a species stays in it unless it has drifted away, or an earlier one
    is near enough too. That is how species merge when the threshold rises.
    """
    current = members[slot].species
    chosen = free = NOBODY
    for row in range(state.species_rows):
        if species[row].headcount == 0:
            free = row if free == NOBODY else free
            continue
        example, threshold = species[row].example, state.threshold
        is_near = example == slot or not settings.species
        if is_near or distance(genomes, slot, example, settings, threshold) < threshold:
            chosen = row
            break
    if chosen == NOBODY:
        if free == NOBODY and state.species_rows < len(species):
            free = state.species_rows
            state.species_rows += 1
        chosen = free if free != NOBODY else state.cradle if current == NOBODY else current
    if chosen == current:
        return
    if current != NOBODY:
        leave_species(members, species, slot)
    group: Record = species[chosen]
    if group.headcount == 0:
        group.id = state.next_species
        group.example = slot
        group.best = UNTESTED
        state.next_species += 1
    group.headcount += 1
    members[slot].species = chosen


@inner
def move_threshold(species: Records, state: Record, settings: Record) -> None:
    if not settings.species:
        return
    count = 0
    for row in range(state.species_rows):
        count += species[row].headcount > 0
    if count > settings.target_species:
        state.threshold += settings.threshold_step
    elif count < settings.target_species:
        state.threshold = max(state.threshold - settings.threshold_step, settings.least_threshold)
