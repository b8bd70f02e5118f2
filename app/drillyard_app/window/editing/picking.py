"""Finding what the pointer is on, or what a box holds."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np

from drillyard_app.window.arena.actors import TURRET_RADIUS, positions_of
from drillyard_app.window.arena.scenery import FLAG_HEIGHT, SPAWN_RADIUS
from drillyard_sim.exercise import rows_of
from drillyard_sim.scenario import Enemy, Point, Scenario, Wall
from drillyard_sim.training import Training

Landmark = Literal["flag", "spawn"]
Thing = Wall | Enemy | Landmark


def everything(scenario: Scenario) -> list[Thing]:
    things: list[Thing] = [*scenario.walls, *scenario.enemies, "spawn"]
    return [*things, "flag"] if scenario.flag else things


def as_they_are_now(scenario: Scenario, things: Iterable[Thing]) -> list[Thing]:
    """The same things after any edits, without those that are gone."""
    present = {_key(thing): thing for thing in everything(scenario)}
    return [present[key] for key in map(_key, things) if key in present]


def _key(thing: Thing) -> int | str:
    return thing if isinstance(thing, str) else thing.id


def points_of(scenario: Scenario, thing: Thing) -> list[Point]:
    """Where the scenario puts it."""
    if isinstance(thing, Wall):
        return [thing.start, thing.end]
    if isinstance(thing, Enemy):
        return [thing.at, *thing.waypoints]
    return [scenario.flag if thing == "flag" and scenario.flag else scenario.spawn_point]


def positions_now(training: Training, things: Iterable[Enemy | Landmark]) -> list[Point]:
    """Enemies walk, and a zone moves anything. A squad is where it starts."""
    scenario, world = training.scenario, training.world
    red = positions_of(world.red).tolist()
    scripted = {each.id: rows[0] for each, rows in rows_of(scenario.enemies) if each.is_scripted}

    def position(thing: Enemy | Landmark) -> Point:
        if isinstance(thing, Enemy):
            return tuple(red[scripted[thing.id]]) if thing.is_scripted else thing.at
        moved = getattr(world.frame(), thing) if getattr(scenario, f"{thing}_zone") else None
        return moved or points_of(scenario, thing)[0]

    return list(map(position, things))


def position_of(training: Training, thing: Enemy | Landmark) -> Point:
    return positions_now(training, [thing])[0]


def thing_at(training: Training, at: Point, slack: float) -> Thing | None:
    """The topmost thing within `slack` of a point."""
    scenario = training.scenario
    if scenario.enemies and not scenario.red_team:  # which roams, and would hide all else
        gaps = np.hypot(*(positions_of(training.world.red) - at).T)
        if gaps.min() <= max(TURRET_RADIUS, slack):
            nearest = int(gaps.argmin())
            return next(each for each, rows in rows_of(scenario.enemies) if nearest in rows)
    for enemy in scenario.enemies:
        if math.dist(enemy.at, at) <= SPAWN_RADIUS * (not enemy.is_scripted) + slack:
            return enemy
    if scenario.flag:
        x, y = position_of(training, "flag")
        if math.dist((x + FLAG_HEIGHT / 6, y + FLAG_HEIGHT / 2), at) <= FLAG_HEIGHT / 2 + slack:
            return "flag"
    if scenario.walls:
        gaps = _gaps_to_walls(scenario.walls, at)
        if gaps.min() <= slack + 2:
            return scenario.walls[gaps.argmin()]
    near = math.dist(position_of(training, "spawn"), at) <= SPAWN_RADIUS + slack
    return "spawn" if near else None


def things_within(training: Training, corner: Point, opposite: Point) -> list[Thing]:
    """Walls that lie wholly in a box, and whatever else stands or has its post in it."""
    (left, right), (low, high) = map(sorted, zip(corner, opposite, strict=True))

    def holds(point: Point) -> bool:
        return left <= point[0] <= right and low <= point[1] <= high

    def is_caught(thing: Thing) -> bool:
        points = points_of(training.scenario, thing)
        if isinstance(thing, Wall):
            return all(map(holds, points))
        return holds(points[0]) or holds(now[_key(thing)])

    things = everything(training.scenario)
    movers = [thing for thing in things if not isinstance(thing, Wall)]
    now = dict(zip(map(_key, movers), positions_now(training, movers), strict=True))
    return list(filter(is_caught, things))


def _gaps_to_walls(walls: tuple[Wall, ...], at: Point) -> np.ndarray:
    ends = np.array([(*wall.start, *wall.end) for wall in walls])
    spans, offsets = ends[:, 2:] - ends[:, :2], at - ends[:, :2]
    along = np.clip((offsets * spans).sum(axis=1) / (spans * spans).sum(axis=1), 0, 1)
    return np.hypot(*(offsets - along[:, None] * spans).T)
