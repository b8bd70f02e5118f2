"""One soldier of the team in training: its record, and what goes on in its brain."""

from typing import NamedTuple

import numpy as np

from drillyard_sim.engine.constants import BLUE, SLIDERS, TICKS_PER_SECOND
from drillyard_sim.scenario import Point
from drillyard_sim.world import World
from rtneat.core.compiling import Floats
from rtneat.core.pool import NOBODY


class Profile(NamedTuple):
    birth: int
    species: int  # its id
    species_size: int
    parents: tuple[int, ...]  # birth numbers, the fitter first
    age: float  # game seconds since its birth, or since the run began
    lives: int  # finished in this exercise
    rank: int | None  # from 1, among the judged; None while it is on trial
    judged: int
    scores: dict[str, float]  # by raised slider; they add up to its fitness
    at: Point


class Standings:
    """The team's records at one moment. They are copies, so they outlast a replacement."""

    def __init__(self, world: World) -> None:
        world.judge(BLUE)
        pool, army = world.pools[BLUE], world.blue
        self.members, self._species = pool.members.copy(), pool.species.copy()
        self._columns = {
            name: army[name][..., : len(pool.members)].copy()
            for name in ("born_at", "lives", "score", "x", "y")
        }
        self._tick, self._raised = world.tick, np.flatnonzero(army["sliders"]).tolist()
        self._sliders = (*SLIDERS, *world.rules.own_sliders)

    def profile(self, slot: int) -> Profile:
        member, columns = self.members[slot], self._columns
        group = self._species[member["species"]]
        judged = self.members["fitness"][self.members["eligible"]]
        parents = int(member["mother"]), int(member["father"])
        return Profile(
            birth=int(member["birth"]),
            species=int(group["id"]),
            species_size=int(group["headcount"]),
            parents=tuple(parent for parent in parents if parent != NOBODY),
            age=(self._tick - max(int(columns["born_at"][slot]), 0)) / TICKS_PER_SECOND,
            lives=int(columns["lives"][slot]),
            rank=1 + int((judged > member["fitness"]).sum()) if member["eligible"] else None,
            judged=len(judged),
            scores={self._sliders[n]: float(columns["score"][n, slot]) for n in self._raised},
            at=(float(columns["x"][slot]), float(columns["y"][slot])),
        )


def find_slot(world: World, birth: int) -> int | None:
    slots = np.flatnonzero(world.pools[BLUE].members["birth"] == birth)
    return int(slots[0]) if len(slots) else None


def soldier_near(world: World, point: Point, reach: float) -> int | None:
    army, count = world.blue, world.blue["count"]
    distances = np.hypot(army["x"][:count] - point[0], army["y"][:count] - point[1])
    return int(distances.argmin()) if distances.min() <= reach else None


def activations(world: World, slot: int) -> Floats:
    """The value of each node, in its genome's order."""
    pool = world.pools[BLUE]
    columns = pool.networks.columns[slot, : pool.genomes.node_count[slot]]
    return world.minds[BLUE].activations[slot, columns]
