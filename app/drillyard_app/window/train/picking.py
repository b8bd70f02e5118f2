"""Finding what the pointer is on."""

import math
from typing import Literal

import numpy as np

from drillyard_app.window.arena.actors import TURRET_RADIUS, positions_of
from drillyard_app.window.arena.scenery import FLAG_HEIGHT, SPAWN_RADIUS
from drillyard_sim.scenario import Enemy, Point, Scenario, Wall
from drillyard_sim.training import Training

Thing = Wall | Enemy | Literal["flag", "spawn"]

POST_RADIUS = 20.0  # of the mark where an enemy squad starts


def thing_at(training: Training, at: Point, slack: float) -> Thing | None:
    """The topmost thing within `slack` of a point."""
    scenario = training.scenario
    if scenario.enemies:
        gaps = np.hypot(*(_enemy_positions(training) - at).T)
        if gaps.min() <= max(TURRET_RADIUS, slack):
            return _owners(scenario)[gaps.argmin()]
    for enemy in scenario.enemies:
        if enemy.team and math.dist(enemy.at, at) <= POST_RADIUS + slack:
            return enemy
    if scenario.flag:
        cloth = scenario.flag[0] + FLAG_HEIGHT / 6, scenario.flag[1] + FLAG_HEIGHT / 2
        if math.dist(cloth, at) <= FLAG_HEIGHT / 2 + slack:
            return "flag"
    if scenario.walls:
        gaps = _gaps_to_walls(scenario.walls, at)
        if gaps.min() <= slack + 2:
            return scenario.walls[gaps.argmin()]
    return "spawn" if math.dist(scenario.spawn_point, at) <= SPAWN_RADIUS + slack else None


def as_it_is_now(scenario: Scenario, thing: Thing | None) -> Thing | None:
    """The same thing after any edits, or None if it is gone."""
    if isinstance(thing, Wall | Enemy):
        items = scenario.walls if isinstance(thing, Wall) else scenario.enemies
        return next((item for item in items if item.id == thing.id), None)
    return None if thing == "flag" and scenario.flag is None else thing


def position_of(training: Training, thing: Enemy | Literal["flag", "spawn"]) -> Point:
    scenario = training.scenario
    if isinstance(thing, Enemy) and thing.team:
        return thing.at
    if isinstance(thing, Enemy):
        x, y = _enemy_positions(training)[_owners(scenario).index(thing)].tolist()
        return x, y
    return scenario.flag if thing == "flag" and scenario.flag else scenario.spawn_point


def _owners(scenario: Scenario) -> list[Enemy]:
    """The enemy behind each red body: a squad has several."""
    return [enemy for enemy in scenario.enemies for _ in range(enemy.count)]


def _enemy_positions(training: Training) -> np.ndarray:
    """Where they are now, as patrols leave their posts."""
    return positions_of(training.world.red)


def _gaps_to_walls(walls: tuple[Wall, ...], at: Point) -> np.ndarray:
    ends = np.array([(*wall.start, *wall.end) for wall in walls])
    spans, offsets = ends[:, 2:] - ends[:, :2], at - ends[:, :2]
    along = np.clip((offsets * spans).sum(axis=1) / (spans * spans).sum(axis=1), 0, 1)
    return np.hypot(*(offsets - along[:, None] * spans).T)
