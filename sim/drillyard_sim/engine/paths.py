"""Distances round walls to the nearest enemy and the flag. They score lives, and feed no sense."""

import math

import numpy as np

from drillyard_sim.engine.constants import ENEMY, FLAG, PATH_CELLS, TICKS_PER_SECOND
from drillyard_sim.engine.walls import Walls, in_sight
from rtneat.core.compiling import Floats, Record, double, inner

_CELL_COUNT = PATH_CELLS * PATH_CELLS
# Steps across and up: none, then to each neighbouring cell.
_ACROSS = np.array([0, 1, -1, 0, 0, 1, 1, -1, -1])
_UP = np.array([0, 0, 0, 1, -1, 1, -1, 1, -1])
_STEPS = len(_ACROSS)
_OFF_CENTRE = 1e-3  # so that no sight line to a cell's centre has no length


@inner
def _centre(walls: Walls, column: int, row: int) -> tuple[float, float]:
    return (column + 0.5) * walls.width / PATH_CELLS, (row + 0.5) * walls.height / PATH_CELLS


@inner
def _sees(walls: Walls, x: float, y: float, column: int, row: int) -> bool:
    to_x, to_y = _centre(walls, column, row)
    inside = 0 <= column < PATH_CELLS and 0 <= row < PATH_CELLS
    return inside and (
        abs(to_x - x) + abs(to_y - y) < _OFF_CENTRE or in_sight(walls, x, y, to_x, to_y)
    )


@inner
def _cell_seen_from(walls: Walls, x: float, y: float) -> int:
    """The place's own cell, or a neighbour if a wall hides that one's centre, or else -1."""
    column, row = int(x * PATH_CELLS / walls.width), int(y * PATH_CELLS / walls.height)
    for step in range(_STEPS):
        if _sees(walls, x, y, column + _ACROSS[step], row + _UP[step]):
            return int((row + _UP[step]) * PATH_CELLS + column + _ACROSS[step])
    return -1


@inner
def _find_open_steps(arena: Record, walls: Walls) -> None:
    for cell in range(_CELL_COUNT):
        column, row = cell % PATH_CELLS, cell // PATH_CELLS
        x, y = _centre(walls, column, row)
        steps = 0
        for step in range(1, _STEPS):
            if _sees(walls, x, y, column + _ACROSS[step], row + _UP[step]):
                steps |= 1 << (step - 1)
        arena.open_steps[cell] = steps


@inner
def _flood(arena: Record, walls: Walls, lengths: Floats) -> None:
    """Spread lengths from the cells that have one, by sweeps to and fro until none shortens."""
    width, height = walls.width / PATH_CELLS, walls.height / PATH_CELLS
    changed = True
    while changed:
        changed = False
        for visit in range(2 * _CELL_COUNT):
            cell = min(visit, 2 * _CELL_COUNT - 1 - visit)
            for step in range(1, _STEPS if lengths[cell] < np.inf else 0):
                if arena.open_steps[cell] >> (step - 1) & 1:
                    other = cell + _UP[step] * PATH_CELLS + _ACROSS[step]
                    stride = math.sqrt((_ACROSS[step] * width) ** 2 + (_UP[step] * height) ** 2)
                    if lengths[cell] + stride < lengths[other] - 0.1:
                        lengths[other] = lengths[cell] + stride
                        changed = True


@inner
def _survey(arena: Record, foes: Record, walls: Walls, slider: int) -> None:
    """Work out one slider's lengths again, unless its targets are in the same cells as before."""
    lengths, targets = arena.path_lengths[slider], foes.count if slider == ENEMY else arena.has_flag
    for marking in range(2):
        places = 1
        for target in range(targets):
            x, y = (
                (foes.x[target], foes.y[target])
                if slider == ENEMY
                else (arena.flag_x, arena.flag_y)
            )
            cell = _cell_seen_from(walls, double(x), double(y))
            places = (places * 8191 + cell + 1) % 2**48
            if marking and cell >= 0:
                lengths[cell] = 0.0
        if marking:
            _flood(arena, walls, lengths)
        elif places == arena.path_targets[slider] and not arena.new_walls:
            return
        else:
            arena.path_targets[slider] = places
            for cell in range(_CELL_COUNT):
                lengths[cell] = np.inf


@inner
def lengthen_distances(arena: Record, army: Record, foes: Record, walls: Walls) -> None:
    """Replace straight distances with those round the walls, wherever there is a way round."""
    if arena.new_walls:
        _find_open_steps(arena, walls)
    for slider in range(FLAG + 1 if arena.new_walls or arena.tick % TICKS_PER_SECOND == 0 else 0):
        _survey(arena, foes, walls, slider)
    arena.new_walls = False
    # The grid's error; without this, a soldier near its target would get a coarse distance.
    slack = math.hypot(walls.width, walls.height) / PATH_CELLS
    for row in range(army.count):
        cell = _cell_seen_from(walls, double(army.x[row]), double(army.y[row]))
        for slider in range(FLAG + 1 if cell >= 0 else 0):
            length = arena.path_lengths[slider, cell] - slack
            if army.distance[slider, row] < length < np.inf:
                army.distance[slider, row] = length
