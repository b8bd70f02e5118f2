"""rtNEAT: replace the worst member with a child of the best, one at a time."""

from rtneat.core.births import breed, next_vacancy, vacate
from rtneat.core.compiling import Ints, inner, kernel
from rtneat.core.pool import NOBODY, Pool
from rtneat.core.selection import choose_species, elite_bar, rank, take_worst
from rtneat.core.species import join_species, move_threshold

_ROUNDS_PER_GENERATION = 50
_THRESHOLD_MOVES_PER_GENERATION = 10


def births_per_tick(size: int, lifetime: int, young_share: float) -> float:
    """The law of eligibility: the rate that keeps `young_share` too young to be judged."""
    return size * young_share / lifetime


def round_size(size: int) -> int:
    """How many births share one ranking, so that a birth costs the same in any population."""
    return max(1, size // _ROUNDS_PER_GENERATION)


@inner
def _tend_species(pool: Pool, births: int, size: int) -> None:
    settings, state, members = pool.settings[0], pool.state[0], pool.members
    state.births_since_moving += births
    if state.births_since_moving >= max(1, size // _THRESHOLD_MOVES_PER_GENERATION):
        state.births_since_moving = 0
        move_threshold(pool.species, state, settings)
    for _ in range(int(births * settings.resorts_per_birth)):
        state.resort_slot = (state.resort_slot + 1) % len(members)
        while members[state.resort_slot].birth == NOBODY:
            state.resort_slot = (state.resort_slot + 1) % len(members)
        join_species(pool.genomes, members, pool.species, state, settings, state.resort_slot)


@kernel
def replace_worst(pool: Pool, born: Ints, doomed: int) -> int:
    """Replace up to `len(born)` eligible members; list their slots there, and return the count.

    Unless `doomed` is NOBODY, that one slot is replaced, whatever its standing.
    The caller must make room whenever `needs_room` is set, before it calls this again.
    """
    settings, state, members = pool.settings[0], pool.state[0], pool.members
    species = pool.species[: state.species_rows]
    if doomed != NOBODY:
        members[doomed].eligible = False
    eligible = rank(members, species, pool.ranking, settings, pool.stream)
    elite_from = elite_bar(pool.ranking, eligible, settings)
    count = max(0, min(len(born), eligible - 1)) if doomed == NOBODY else min(1, eligible)
    for birth in range(count):
        born[birth] = take_worst(species, pool.ranking, elite_from) if doomed == NOBODY else doomed
        vacate(pool, born[birth])
        breed(pool, choose_species(species, pool.stream), born[birth])
    _tend_species(pool, count, len(members))
    return count


@inner
def breed_round(pool: Pool, born: Ints, size: int) -> None:
    """Fill `born` with the slots of new children, in a pool that has vacancies for them.

    The worst leave until the eligible and these children make `size`. Members that still wait to
    be judged don't count, so there are parents however many of them there are.
    """
    settings, species = pool.settings[0], pool.species[: pool.state[0].species_rows]
    eligible = rank(pool.members, species, pool.ranking, settings, pool.stream)
    elite_from = elite_bar(pool.ranking, eligible, settings)
    for _ in range(eligible + len(born) - size):
        vacate(pool, take_worst(species, pool.ranking, elite_from))
    slot = 0
    for birth in range(len(born)):
        born[birth] = slot = next_vacancy(pool, slot)
        breed(pool, choose_species(species, pool.stream), slot)
    _tend_species(pool, len(born), size)
