"""From a network's outputs to forces for pymunk, and from pymunk's answer back to positions."""

import math

import numpy as np

from drillyard_sim.engine.constants import ACTIONS, MOVE, SPEED, TURN, TURN_RATE
from drillyard_sim.engine.state import MOST_MOVES, Minds, Span
from drillyard_sim.engine.walls import Walls, cell_of, in_sight
from rtneat.core.compiling import Record, double, inner, single
from rtneat.core.lanes import WIDTH, load, store, where

_ACTION_COUNT = len(ACTIONS)


@inner
def read_actions(arena: Record, army: Record, rows: Span, minds: Minds) -> None:
    for action in range(_ACTION_COUNT):
        node = np.uint64(minds.inputs + arena.action_outputs[action])
        for row in range(rows[0], rows[1] if arena.action_outputs[action] >= 0 else 0):
            if army.brain[row] >= 0:
                column = minds.networks.columns[np.uint64(army.brain[row]), node]
                output = minds.activations[row, column]
                army.actions[action, row] = output * arena.output_gain + arena.output_offset


@inner
def steer(arena: Record, army: Record) -> None:
    """Turn, and push along the new heading."""
    for row in range(0, army.count, WIDTH):
        alive = load(army.alive, row)
        angle = load(army.actions[TURN], row) * alive * TURN_RATE
        square = angle * angle  # at these angles a few terms of each series are exact in float32
        sin = angle * (1.0 - square * (1 / 6 - square * (1 / 120)))
        cos = 1.0 - square * (0.5 - square * (1 / 24))
        old_x, old_y = load(army.facing_x, row), load(army.facing_y, row)
        x, y = old_x * cos - old_y * sin, old_y * cos + old_x * sin
        unit = 1.5 - 0.5 * (x * x + y * y)  # keeps rounding from changing the length
        store(army.facing_x, row, x * unit)
        store(army.facing_y, row, y * unit)

        move = load(army.actions[MOVE], row) * alive
        push = where(move < 0.0, arena.reverse_share * move, move) * arena.thrust
        push_x, push_y = push * x, push * y
        for lane in range(min(WIDTH, army.count - row)):
            body = np.uint64(army.first_body + row + lane)
            arena.forces[body, 0] = push_x[lane]
            arena.forces[body, 1] = push_y[lane]


@inner
def note_move(arena: Record, body: int) -> None:
    if arena.move_count < MOST_MOVES:
        arena.moves[arena.move_count] = body
        arena.move_count += 1
    else:
        arena.teleported = True


@inner
def place(arena: Record, army: Record, row: int, x: float, y: float) -> None:
    """Put a soldier somewhere, at rest."""
    army.x[row], army.y[row] = x, y
    motion = arena.motion[army.first_body + row]
    motion[0], motion[1] = double(army.x[row]) + army.layer[row], army.y[row]
    motion[2] = motion[3] = 0.0
    note_move(arena, army.first_body + row)


@inner
def follow_bodies(arena: Record, army: Record, walls: Walls) -> None:
    """Take over pymunk's positions, except a step into a wall, which a crush can cause."""
    for row in range(army.count):
        if army.alive[row] == 0:
            continue
        body = np.uint64(army.first_body + row)
        x, y = double(army.x[row]), double(army.y[row])
        to_x = double(single(arena.motion[body, 0] - army.layer[row]))
        to_y = double(single(arena.motion[body, 1]))
        step = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
        if step > walls.gaps[cell_of(walls, x, y), 0] and _hits_wall(walls, x, y, to_x, to_y, step):
            place(arena, army, row, x, y)
        else:
            army.x[row], army.y[row] = to_x, to_y
            army.total[SPEED, row] += step


@inner
def _hits_wall(walls: Walls, x: float, y: float, to_x: float, to_y: float, step: float) -> bool:
    beyond = 1.0 + 0.01 / step  # so that rounding can't leave a centre just inside a wall
    return not in_sight(walls, x, y, x + (to_x - x) * beyond, y + (to_y - y) * beyond)
