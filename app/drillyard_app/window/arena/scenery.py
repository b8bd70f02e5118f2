"""The parts of the picture that change only when the scenario does."""

import math
from collections.abc import Sequence

import numpy as np

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import Rows, Shape, lines, markers
from drillyard_app.window.arena.painter import Picture
from drillyard_app.window.gui.theme import Colour, faded
from drillyard_sim.engine.constants import SHOT_RANGE, WALL_HALF_WIDTH
from drillyard_sim.scenario import Enemy, Point, Scenario, Wall

FLAG_HEIGHT = 30.0
SPAWN_RADIUS = 22.0


def exercise_scenery(scenario: Scenario) -> Picture:
    picture = _terrain(scenario)
    picture.floor_markers.append(spawn_marker(scenario.spawn_point, palette.SPAWN))
    if scenario.flag and scenario.goal.reach == "flag":
        picture.floor_markers.append(goal_zones(scenario, np.array(scenario.flag)))
    for enemy in scenario.enemies:
        if enemy.kind == "turret":
            picture.floor_markers.append(turret_arc(enemy))
        elif enemy.kind == "soldier":
            picture.floor_markers.append(spawn_marker(enemy.at, palette.RED))
        elif enemy.kind == "patrol":
            route = np.array([enemy.at, *enemy.waypoints, enemy.at])
            picture.floor_lines.append(lines(route[:-1], route[1:], 0, palette.ENEMY, alpha=0.18))
    return picture


def battle_scenery(scenario: Scenario, hold_radius: float = 0) -> Picture:
    picture = _terrain(scenario)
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


def turret_arc(turret: Enemy) -> Rows:
    return markers(
        Shape.SECTOR,
        turret.at,
        SHOT_RANGE,
        faded(palette.ENEMY, 0.2),
        heading=math.radians(turret.heading),
        detail=math.radians(max(turret.arc, 1)),
    )


def _terrain(scenario: Scenario) -> Picture:
    width, height = scenario.size
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height), (0, 0)])
    grid = grid_lines(width, height)
    picture = Picture(
        floor_lines=[lines(grid[:, :2], grid[:, 2:], 0, palette.GRID)],
        lines=[
            lines(corners[:-1], corners[1:], WALL_HALF_WIDTH / 2, palette.EDGE),
            wall_lines(scenario.walls, palette.SHADOW, margin=2.5),
            wall_lines(scenario.walls, palette.WALL, margin=0.5),
        ],
    )
    if scenario.flag:
        picture.floor_markers.append(
            markers(Shape.GLOW, scenario.flag, 26, palette.FLAG, alpha=0.3)
        )
        picture.markers.append(markers(Shape.FLAG, scenario.flag, FLAG_HEIGHT, palette.FLAG))
    return picture


def grid_lines(width: float, height: float) -> np.ndarray:
    """A row of two ends for each line."""
    step = 50 if max(width, height) <= 2000 else 250
    grid = []
    for spacing in (step, 4 * step):  # every fourth line is drawn twice, and so stands out
        for x in np.arange(spacing, width, spacing):
            grid.append((x, 0, x, height))
        for y in np.arange(spacing, height, spacing):
            grid.append((0, y, width, y))
    return np.reshape(grid, (-1, 4))
