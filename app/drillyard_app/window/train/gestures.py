"""What a drag means: each gesture turns the pointer's place into a command."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from drillyard_sim.commands import Command, PutEnemy, PutWall, Set
from drillyard_sim.scenario import Enemy, Point, Wall

Gesture = Callable[[Point], Command | None]

_SHORTEST_DRAG = 8.0  # anything less is a click, or a slip


def stretch_wall(wall_id: int, anchor: Point) -> Gesture:
    def gesture(at: Point) -> Command | None:
        if math.dist(anchor, at) < _SHORTEST_DRAG:
            return None
        return PutWall(Wall(start=anchor, end=at, id=wall_id))

    return gesture


def move_wall(wall: Wall, grip: Point, arena: Point) -> Gesture:
    def gesture(at: Point) -> Command:
        start, end = _shifted([wall.start, wall.end], grip, at, arena)
        return PutWall(replace(wall, start=start, end=end))

    return gesture


def move_enemy(enemy: Enemy, grip: Point, arena: Point) -> Gesture:
    """A patrol's route moves with it."""

    def gesture(at: Point) -> Command:
        post, *waypoints = _shifted([enemy.at, *enemy.waypoints], grip, at, arena)
        return PutEnemy(replace(enemy, at=post, waypoints=tuple(waypoints)))

    return gesture


def aim_turret(turret: Enemy) -> Gesture:
    def gesture(at: Point) -> Command | None:
        if math.dist(turret.at, at) < _SHORTEST_DRAG:
            return None
        return PutEnemy(replace(turret, heading=bearing(turret.at, at)))

    return gesture


def move_point(key: str, point: Point, grip: Point, arena: Point) -> Gesture:
    """For the flag and the spawn point."""
    return lambda at: Set(key, _shifted([point], grip, at, arena)[0])


def bearing(origin: Point, target: Point) -> float:
    """In whole degrees, anticlockwise from +x."""
    return round(math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))) % 360


def _shifted(points: list[Point], grip: Point, at: Point, arena: Point) -> list[Point]:
    """The points moved as one from `grip` to `at`, as far as the arena lets them all go."""
    axes = []
    for axis, values in enumerate(zip(*points, strict=True)):
        shift = min(max(at[axis] - grip[axis], -min(values)), arena[axis] - max(values))
        axes.append([min(value + shift, arena[axis]) for value in values])
    return list(zip(*axes, strict=True))
