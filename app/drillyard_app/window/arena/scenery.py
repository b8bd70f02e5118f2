"""The parts of the picture that change only when the scenario does."""

from collections.abc import Sequence

import numpy as np

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import Rows, Shape, lines, markers
from drillyard_app.window.arena.fans import fans
from drillyard_app.window.arena.grid import grid_lines
from drillyard_app.window.arena.painter import Picture
from drillyard_app.window.gui.theme import Colour, faded
from drillyard_sim.engine.constants import RED, WALL_HALF_WIDTH
from drillyard_sim.exercise import rows_of
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Enemy, Point, Scenario, Wall

FLAG_HEIGHT = 30.0
SPAWN_RADIUS = 22.0


def exercise_scenery(scenario: Scenario) -> Picture:
    """Of whatever has a zone, this draws only the zone. `zoned_scenery` draws the rest."""
    picture = terrain(scenario)
    flag = None if scenario.flag_zone else scenario.flag
    spawn = None if scenario.spawn_zone else scenario.spawn_point
    posts = [(enemy, enemy.at) for enemy in scenario.enemies if not enemy.zone]
    picture.add(_landmarks(scenario, flag, spawn, posts))
    zones = [(enemy.at, enemy.zone, palette.ENEMY) for enemy in scenario.enemies]
    zones.append((scenario.spawn_point, scenario.spawn_zone, palette.SPAWN))
    if scenario.flag:
        zones.append((scenario.flag, scenario.flag_zone, palette.FLAG))
    for at, radius, colour in zones:
        if radius:
            picture.floor_markers.append(markers(Shape.ZONE, at, radius, colour, alpha=0.4))
            picture.floor_markers.append(markers(Shape.CROSS, at, 4, colour, alpha=0.6))
    for enemy in scenario.enemies:
        if not enemy.is_scripted:
            picture.floor_markers.append(spawn_marker(enemy.at, palette.RED))
        elif enemy.kind in ("patrol", "chaser"):
            route = np.array([enemy.at, *enemy.waypoints, enemy.at])
            picture.floor_lines.append(lines(route[:-1], route[1:], 0, palette.ENEMY, alpha=0.25))
            picture.floor_markers.append(markers(Shape.RING, route, 4, palette.ENEMY, alpha=0.5))
    return picture


def zoned_scenery(scenario: Scenario, frame: Frame) -> Picture:
    """The flag, the spawn point and turrets' fans, where their zones have now put them."""
    red = np.column_stack([frame.x, frame.y])[frame.side == RED].round().tolist()
    posts = [(each, tuple(red[rows[0]])) for each, rows in rows_of(scenario.enemies) if each.zone]
    flag = frame.flag if scenario.flag_zone else None
    return _landmarks(scenario, flag, frame.spawn if scenario.spawn_zone else None, posts)


def _landmarks(
    scenario: Scenario, flag: Point | None, spawn: Point | None, posts: list[tuple[Enemy, Point]]
) -> Picture:
    picture = _flag(flag)
    if flag and scenario.goal.reach == "flag":
        picture.floor_markers.append(goal_zones(scenario, np.array(flag)))
    if spawn:
        picture.floor_markers.append(spawn_marker(spawn, palette.SPAWN))
    picture.floor_markers += fans(posts, scenario)
    return picture


def battle_scenery(scenario: Scenario, hold_radius: float = 0) -> Picture:
    picture = terrain(scenario)
    picture.add(_flag(scenario.flag))
    if scenario.flag and hold_radius:
        picture.floor_markers.append(markers(Shape.ZONE, scenario.flag, hold_radius, palette.FLAG))
    picture.floor_markers += [
        spawn_marker(scenario.spawn_point, faded(palette.BLUE, 0.4)),
        spawn_marker(scenario.red_spawn_point, faded(palette.RED, 0.4)),
    ]
    return picture


def wall_lines(walls: Sequence[Wall], colour: Colour, margin: float = 0) -> Rows:
    starts, ends = [wall.start for wall in walls], [wall.end for wall in walls]
    return lines(starts, ends, WALL_HALF_WIDTH + margin, colour)


def spawn_marker(at: Point, colour: Colour) -> Rows:
    return markers(Shape.SPAWN, at, SPAWN_RADIUS, colour)


def goal_zones(scenario: Scenario, centres: np.ndarray) -> Rows:
    return markers(Shape.ZONE, centres, max(scenario.goal.within, 1), palette.GOAL)


def terrain(scenario: Scenario) -> Picture:
    width, height = scenario.size
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height), (0, 0)])
    grid = grid_lines(width, height)
    return Picture(
        floor_lines=[lines(grid[:, :2], grid[:, 2:], 0, palette.GRID)],
        lines=[
            lines(corners[:-1], corners[1:], WALL_HALF_WIDTH / 2, palette.EDGE),
            wall_lines(scenario.walls, palette.SHADOW, margin=2.5),
            wall_lines(scenario.walls, palette.WALL, margin=0.5),
        ],
    )


def _flag(at: Point | None) -> Picture:
    if at is None:
        return Picture()
    return Picture(
        floor_markers=[markers(Shape.GLOW, at, 26, palette.FLAG, alpha=0.3)],
        markers=[markers(Shape.FLAG, at, FLAG_HEIGHT, palette.FLAG)],
    )
