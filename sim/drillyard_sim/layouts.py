"""Unseen layouts of an exercise: the same task, rotated, mirrored and shifted."""

import math

import numpy as np
from msgspec.structs import replace

from drillyard_sim.scenario import Point, Scenario

_MARGIN = 50.0  # from the arena's edges, for everything that is moved
_MOST_SHIFT = 150.0
_ATTEMPTS = 50


def unseen_layout(scenario: Scenario, seed: int) -> Scenario:
    """The exercise at any angle, mirrored half of the time, and shifted by up to 150 units.

    An exercise that reaches the edges relies on them, so its arena is only mapped onto itself.
    """
    rng = np.random.default_rng(seed)
    scenario = replace(scenario, spawn=scenario.spawn_point)
    size = np.array(scenario.size)
    points = np.array([point for _, point in scenario.points()])
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    mirror = np.diag([rng.choice([-1.0, 1.0]), 1.0])

    def inside(places: np.ndarray) -> bool:
        return bool(((places >= _MARGIN) & (places <= size - _MARGIN)).all())

    for _ in range(_ATTEMPTS if inside(points) else 0):
        matrix = _rotation(rng.uniform(0, math.tau)) @ mirror
        offset = size / 2 + rng.uniform(-_MOST_SHIFT, _MOST_SHIFT, 2) - matrix @ centre
        if inside(points @ matrix.T + offset):
            return _transformed(scenario, matrix, offset)
    quarters = rng.integers(4) if size[0] == size[1] else 2 * rng.integers(2)
    matrix = _rotation(quarters * math.tau / 4).round() @ mirror
    return _transformed(scenario, matrix, size / 2 - matrix @ size / 2)


def _rotation(angle: float) -> np.ndarray:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _transformed(scenario: Scenario, matrix: np.ndarray, offset: np.ndarray) -> Scenario:
    def moved(point: Point) -> Point:
        x, y = (matrix @ point + offset).clip(0, scenario.size).tolist()
        return x, y

    def turned(heading: float) -> float:
        x, y = matrix @ _rotation(math.radians(heading))[:, 0]
        return math.degrees(math.atan2(y, x))

    return replace(
        scenario,
        spawn=moved(scenario.spawn_point),
        red_spawn=scenario.red_spawn and moved(scenario.red_spawn),
        flag=scenario.flag and moved(scenario.flag),
        walls=tuple(
            replace(wall, start=moved(wall.start), end=moved(wall.end)) for wall in scenario.walls
        ),
        enemies=tuple(
            replace(
                enemy,
                at=moved(enemy.at),
                heading=turned(enemy.heading),
                waypoints=tuple(map(moved, enemy.waypoints)),
            )
            for enemy in scenario.enemies
        ),
    )
