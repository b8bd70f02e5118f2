"""A side of a world that learns: seating a team there, and reading how it does and what it is."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from drillyard_sim.engine import constants as game
from drillyard_sim.scenario import Scenario
from drillyard_sim.snapshots import copied_genomes
from drillyard_sim.team import Brain, Team
from drillyard_sim.world import World, pool_of
from rtneat.core.compiling import Doubles, Record, Records
from rtneat.core.genomes import Genomes
from rtneat.core.pool import NOBODY, UNTESTED
from rtneat.core.realtime import births_per_tick, round_size
from rtneat.genome import read_genome

_LINEAGE = ("birth", "mother", "father", "fitness")


def enlist_learners(world: World, side: int, team: Team, seed: int) -> None:
    """A soldier for each brain, in order."""
    size = len(team.brains)
    pool = pool_of(team.brains, team.rule_set, seed, team.species_threshold)
    pool.state["next_birth"] = first_birth(team)
    world.enlist(side, pool, range(size), game.LEARNING)
    world.armies[side]["squad"][:size] = [brain.squad for brain in team.brains]
    world.arm_squads(side, 0, team, world.armies[side]["squad"][:size])
    members, brains = pool.members, team.brains
    members["birth"] = [brain.birth for brain in brains]
    members["mother"] = [(*brain.parents, NOBODY)[0] for brain in brains]
    members["father"] = [(*brain.parents, NOBODY, NOBODY)[1] for brain in brains]
    members["fitness"] = [UNTESTED if brain.fitness is None else brain.fitness for brain in brains]


def first_birth(team: Team) -> int:
    """The birth number of the team's next child."""
    return 1 + max(brain.birth for brain in team.brains)


def forget_stale_tallies(army: Record, side: int, before: Scenario, after: Scenario) -> None:
    for slider in range(game.DISTANCE_SLIDERS):
        if _measured_against(before, side, slider) != _measured_against(after, side, slider):
            for tally in (army.tallied, army.samples, army.error, army.total):
                tally[slider, : army.count] = 0


def _measured_against(scenario: Scenario, side: int, slider: int) -> tuple[object, ...]:
    """What a distance slider's tally depends on. When this changes, the tally starts again."""
    exists = (bool(scenario.enemies), scenario.flag is not None, True)[slider]
    by_path = scenario.score_by_path and slider != game.FRIENDS
    return exists, by_path, getattr(scenario.rewards_of(side)[1], game.SLIDERS[slider])


def pace_births(army: Record, scenario: Scenario) -> None:
    count = int(army.count)
    army.birth_rate = births_per_tick(count, scenario.lifetime, scenario.evolution.young_share)
    army.round_size = round_size(count)


def recent_outcomes(army: Record) -> dict[str, float | None]:
    lives = min(army["finished"], max(game.RECENT_LIVES, army["count"]))
    recent = army["outcomes"][:, :lives]
    known = ~np.isnan(recent)
    sums, counts = recent.sum(1, float, where=known).tolist(), known.sum(1).tolist()
    means = [total / count if count else None for total, count in zip(sums, counts, strict=True)]
    return dict(zip(game.OUTCOMES, means, strict=True))


def history(army: Record) -> dict[str, Doubles]:
    columns = np.ascontiguousarray(army.history[: army.history_count].T, float)
    ticks = army.history_interval * np.arange(1.0, army.history_count + 1)
    series = dict(zip(game.OUTCOMES, columns, strict=True))
    return {"seconds": ticks / game.TICKS_PER_SECOND} | series


def brain_at(world: World, side: int, slot: int) -> Brain:
    pool = world.pools[side]
    return _brain(pool.genomes, pool.members, world.armies[side]["squad"], slot)


def team_in_parts(world: World, side: int, first: Team, ticks: int) -> tuple[Team, Iterator[Brain]]:
    """What `first` has become in `ticks` since it was enlisted, and separately its brains."""
    world.judge(side)
    pool = world.pools[side]
    size = len(pool.members)
    team = replace(
        first,
        brains=(),
        trained_ticks=first.trained_ticks + ticks,
        births=first.births + int(pool.state["next_birth"][0]) - first_birth(first),
        species_threshold=float(pool.state[0].threshold),
    )
    squads = world.armies[side]["squad"][:size].copy()
    read = partial(_brain, copied_genomes(pool.genomes), pool.members.copy(), squads)
    return team, map(read, range(size))


def _brain(genomes: Genomes, members: Records, squads: NDArray[np.int64], slot: int) -> Brain:
    # By column, as reading a record is slow.
    birth, *parents, fitness = (members[name].item(slot) for name in _LINEAGE)
    return Brain(
        read_genome(genomes, slot),
        birth=birth,
        parents=tuple(parent for parent in parents if parent != NOBODY),
        fitness=None if fitness == UNTESTED else fitness,
        squad=int(squads[slot]),  # a child takes the place of who left
    )
