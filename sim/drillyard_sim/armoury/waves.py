"""The firing range's map, and the enemies that come there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.scenario import Enemy, Point, Scenario, Wall

RANGE_MAP = Scenario(
    name="Firing range",
    size=(600.0, 360.0),
    spawn=(300.0, 180.0),
    spawn_radius=0.0,
    hit_points=12,
    walls=(
        Wall(start=(150, 105), end=(185, 80), id=1),
        Wall(start=(150, 255), end=(185, 280), id=2),
        Wall(start=(450, 105), end=(415, 80), id=3),
        Wall(start=(450, 255), end=(415, 280), id=4),
    ),
)
MOST_ENEMIES = 30  # in a wave
_EDGE, _CLEAR_OF_PLAYER, _CLEAR_OF_COVER = 25.0, 150.0, 38.0
_BERTH = 8.0  # that a chaser gives a wall's end
_COVER = [np.mean([wall.start, wall.end], axis=0).tolist() for wall in RANGE_MAP.walls]


class Foe(NamedTuple):
    kind: str  # "chaser", "runner", "turret" or "gunner"
    pellets: int  # that it takes to fell it


class Wave(NamedTuple):
    name: str
    foes: tuple[Foe, ...]
    gap: int  # ticks between arrivals


# Each wave repeats its theme's kinds until it has its number.
_THEMES = (
    ("Chasers", ("chaser",)),
    ("Sentries", ("chaser", "turret", "chaser")),
    ("Gunners", ("chaser", "gunner", "chaser", "chaser")),
    ("Stampede", ("runner", "runner", "chaser")),
    ("Crossfire", ("gunner", "chaser", "turret", "runner", "chaser")),
)
_PELLETS = {"chaser": 2, "runner": 1, "turret": 3, "gunner": 3}


def wave_of(number: int) -> Wave:
    """From 1. Each round of the themes is a pellet tougher."""
    rounds, theme = divmod(number - 1, len(_THEMES))
    name, kinds = _THEMES[theme]
    chosen = [kinds[n % len(kinds)] for n in range(min(3 + 2 * number, MOST_ENEMIES))]
    foes = tuple(Foe(kind, _PELLETS[kind] + rounds) for kind in chosen)
    return Wave(name, foes, gap=max(42 - 3 * number, 12))


def enemy_of(
    foe: Foe, wave: int, player: Point, weapons: Sequence[Weapon], rng: np.random.Generator
) -> Enemy:
    """At a random place away from the player. A gunner gets one of the `weapons`."""
    at = player
    while math.dist(at, player) < _CLEAR_OF_PLAYER or any(
        math.dist(at, middle) < _CLEAR_OF_COVER for middle in _COVER
    ):
        x, y = rng.uniform(_EDGE, np.subtract(RANGE_MAP.size, _EDGE)).tolist()
        at = x, y
    heading = math.degrees(math.atan2(player[1] - at[1], player[0] - at[0]))
    if foe.kind == "turret":
        return Enemy(kind="turret", at=at, heading=heading, arc=35, rate=30)
    if foe.kind == "gunner":
        weapon = weapons[int(rng.integers(len(weapons)))]
        rate = min(16 + 3 * wave, 60)
        return Enemy(kind="aiming-turret", at=at, heading=heading, rate=rate, weapon=weapon)
    speed = 58 if foe.kind == "runner" else min(26 + 2 * wave, 48)
    return Enemy(kind="chaser", at=at, heading=heading, speed=speed * rng.uniform(0.85, 1))


def way_round(start: Point, goal: Point) -> Point | None:
    """A place just past the end of a wall that lies between the two, if one does."""
    for wall, middle in zip(RANGE_MAP.walls, _COVER, strict=True):
        centre = complex(*middle)
        half = complex(*wall.end) - centre
        along, reach = half / abs(half), abs(half) + _BERTH
        here, there = (complex(*start) - centre) / along, (complex(*goal) - centre) / along
        if here.imag * there.imag < 0:
            crossing = (here + (there - here) * here.imag / (here.imag - there.imag)).real
            if abs(crossing) < reach:
                end = math.copysign(reach + _BERTH, crossing), math.copysign(1, there.imag)
                place = centre + along * complex(*end)
                return place.real, place.imag
    return None
