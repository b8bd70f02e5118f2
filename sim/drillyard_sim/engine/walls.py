"""Walls as boxes, with a grid that lists those near each place, nearest first."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.engine.compiling import kernel
from drillyard_sim.engine.constants import RADIUS, RAY_RANGE, WALL_HALF_WIDTH
from rtneat.core.compiling import (
    Doubles,
    Floats,
    Ints,
    Record,
    Records,
    inner,
    record_type,
    single,
)
from rtneat.core.lanes import Lanes, bits, maximum, minimum, spread, where
from rtneat.core.sorting import sort_by_key

BOX = record_type(
    x=np.float32, y=np.float32, along_x=np.float32, along_y=np.float32, half_length=np.float32
)
_CELLS = 32  # along each side
_HALF_WIDTH = single(WALL_HALF_WIDTH)


class Walls(NamedTuple):
    boxes: Records  # (walls,), the arena's edges included
    nearby: NDArray[np.uint16]  # (cells, walls + 1); the boxes within a ray's range
    gaps: Floats  # (cells, walls + 1); no point of the cell is nearer to that box; ends in infinity
    width: float
    height: float


def with_edges(segments: Doubles, width: float, height: float) -> Doubles:
    """Rows of x0, y0, x1, y1: the arena's four edges, then these."""
    edges = [[0, 0, width, 0], [0, height, width, height], [0, 0, 0, height]]
    return np.vstack([*edges, [width, 0, width, height], segments.reshape(-1, 4)]).astype(float)


def empty_walls(count: int, width: float, height: float) -> Walls:
    shape = (_CELLS * _CELLS, count + 1)
    nearby, gaps = np.zeros(shape, np.uint16), np.zeros(shape, np.float32)
    return Walls(np.zeros(count, BOX), nearby, gaps, float(width), float(height))


def index_walls(segments: Doubles, width: float, height: float) -> Walls:
    starts, ends = segments[:, :2], segments[:, 2:]
    lengths = np.hypot(*(ends - starts).T)
    walls = empty_walls(len(segments), width, height)
    boxes = walls.boxes
    boxes["x"], boxes["y"] = (starts + ends).T / 2
    boxes["along_x"], boxes["along_y"] = (ends - starts).T / lengths
    boxes["half_length"] = lengths / 2
    _fill_grid(walls, np.zeros(len(boxes), np.int64), np.zeros(len(boxes)))
    return walls


@inner
def _distance_to(box: Record, x: float, y: float) -> float:
    along = abs((x - box.x) * box.along_x + (y - box.y) * box.along_y) - box.half_length
    across = abs((y - box.y) * box.along_x - (x - box.x) * box.along_y) - WALL_HALF_WIDTH
    return math.sqrt(max(along, 0.0) ** 2 + max(across, 0.0) ** 2)


@kernel
def _fill_grid(walls: Walls, order: Ints, gaps: Doubles) -> None:
    cell_width, cell_height = walls.width / _CELLS, walls.height / _CELLS
    corner = math.hypot(cell_width, cell_height) / 2 + 0.01
    for cell in range(_CELLS * _CELLS):
        x, y = (cell % _CELLS + 0.5) * cell_width, (cell // _CELLS + 0.5) * cell_height
        count = 0
        for wall in range(len(walls.boxes)):
            gaps[wall] = max(_distance_to(walls.boxes[wall], x, y) - corner, 0.0)
            if gaps[wall] < RAY_RANGE:
                order[count] = wall
                count += 1
        sort_by_key(order, gaps, count)
        for place in range(count):
            walls.nearby[cell, place] = order[place]
            walls.gaps[cell, place] = gaps[order[place]]
        walls.gaps[cell, count] = np.inf


@inner
def cell_of(walls: Walls, x: float, y: float) -> np.uint64:
    column = min(max(int(x * (_CELLS / walls.width)), 0), _CELLS - 1)
    row = min(max(int(y * (_CELLS / walls.height)), 0), _CELLS - 1)
    return np.uint64(row * _CELLS + column)


@inner
def cast_rays(walls: Walls, x: float, y: float, dx: Lanes, dy: Lanes, reach: float) -> Lanes:
    """How far each unit ray from a point runs before a wall, up to a reach within RAY_RANGE."""
    cell = cell_of(walls, x, y)
    best = spread(reach)
    place = np.uint64(0)
    while bits(best > walls.gaps[cell, place]):
        box: Record = walls.boxes[walls.nearby[cell, place]]
        place += np.uint64(1)
        to_x, to_y = box.x - single(x), box.y - single(y)
        along = to_x * box.along_x + to_y * box.along_y
        across = to_y * box.along_x - to_x * box.along_y
        per_along = 1.0 / (dx * box.along_x + dy * box.along_y)
        per_across = 1.0 / (dy * box.along_x - dx * box.along_y)
        end, other_end = (
            (along - box.half_length) * per_along,
            (along + box.half_length) * per_along,
        )
        face, other_face = (across - _HALF_WIDTH) * per_across, (across + _HALF_WIDTH) * per_across
        enters = maximum(maximum(minimum(end, other_end), minimum(face, other_face)), 0.0)
        leaves = minimum(maximum(end, other_end), maximum(face, other_face))
        best = where(enters <= minimum(leaves, best), enters, best)
    return best


@inner
def open_distance(walls: Walls, x: float, y: float, dx: float, dy: float, reach: float) -> float:
    """How far one unit ray runs before a wall, up to any reach."""
    done = 0.0
    while done < reach:
        stretch = single(min(reach - done, RAY_RANGE))
        run = cast_rays(walls, x + dx * done, y + dy * done, spread(dx), spread(dy), stretch)[0]
        if run < stretch:
            return done + run
        done += RAY_RANGE
    return reach


@inner
def in_sight(walls: Walls, x: float, y: float, to_x: float, to_y: float) -> bool:
    length = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
    if length <= walls.gaps[cell_of(walls, x, y), 0] and length <= RAY_RANGE:
        return True
    return open_distance(walls, x, y, (to_x - x) / length, (to_y - y) / length, length) >= length


@inner
def clearance(walls: Walls, x: float, y: float) -> float:
    """The distance to the nearest wall, up to a soldier's radius; 0 outside the arena."""
    if not (0.0 < x < walls.width and 0.0 < y < walls.height):
        return 0.0
    cell = cell_of(walls, x, y)
    least, place = RADIUS, 0
    while walls.gaps[cell, place] < least:
        least = min(least, _distance_to(walls.boxes[walls.nearby[cell, place]], x, y))
        place += 1
    return least


@kernel
def nearest_clear(walls: Walls, uncrossed: Walls, x: float, y: float) -> tuple[float, float]:
    """The nearest place where a soldier fits, or else fits best, not across `uncrossed` walls."""
    best_x, best_y, best = x, y, clearance(walls, x, y)
    radius = 0.0
    while best < RADIUS and radius < (RAY_RANGE if best > 0 else walls.width + walls.height):
        radius += 1.0 + radius / 16
        for step in range(16):
            angle = step * math.tau / 16 + radius
            to_x, to_y = x + radius * math.cos(angle), y + radius * math.sin(angle)
            room = clearance(walls, to_x, to_y)
            if room > best and in_sight(uncrossed, x, y, to_x, to_y):
                best_x, best_y, best = to_x, to_y, room
    return best_x, best_y
