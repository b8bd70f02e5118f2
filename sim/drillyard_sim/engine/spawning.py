"""Starting lives, and keeping soldiers out of walls that have just appeared."""

import math

import numpy as np

from drillyard_sim.engine.compiling import kernel
from drillyard_sim.engine.constants import (
    DISTANCE_SLIDERS,
    OPENNERO_RULES,
    RADIUS,
)
from drillyard_sim.engine.movement import note_move, place
from drillyard_sim.engine.shots import stop_shots_at_walls
from drillyard_sim.engine.state import ALL_SLIDERS, NEVER, SHOTS_EACH, VOLLEYS_EACH
from drillyard_sim.engine.walls import Walls, clearance, in_sight, nearest_clear
from rtneat.core.chance import signed, uniform
from rtneat.core.compiling import Floats, Ints, Record, Records, double, inner

_ATTEMPTS = 40


@inner
def _spawn_place(arena: Record, army: Record, walls: Walls, row: int) -> tuple[float, float]:
    """A random free place in the soldier's zone, on the same side of any wall as its centre."""
    x, y = home_x, home_y = double(army.home_x[row]), double(army.home_y[row])
    for attempt in range(_ATTEMPTS if army.home_radius[row] else 0):
        across, up = signed(arena.stream), signed(arena.stream)
        while across * across + up * up > 1 and arena.rules != OPENNERO_RULES:  # there, a square
            across, up = signed(arena.stream), signed(arena.stream)
        to_x, to_y = home_x + across * army.home_radius[row], home_y + up * army.home_radius[row]
        if clearance(walls, to_x, to_y) >= RADIUS and in_sight(walls, home_x, home_y, to_x, to_y):
            x, y = to_x, to_y
            crowded = False
            for other in range(army.count if army.collides and attempt < _ATTEMPTS // 2 else 0):
                apart = (army.x[other] - x) ** 2 + (army.y[other] - y) ** 2
                crowded |= apart < (2 * RADIUS) ** 2
            if not crowded:
                break
    return x, y


@inner
def start_life(arena: Record, army: Record, walls: Walls, activations: Floats, row: int) -> None:
    x, y = _spawn_place(arena, army, walls, row)
    if army.brain[row] < 0:
        heading = double(army.home_heading[row])
        army.next_waypoint[row] = 0
    else:
        heading = math.tau * uniform(arena.stream)
        for column in range(activations.shape[1]):
            activations[row, column] = 0.0
    place(arena, army, row, x, y)
    army.facing_x[row], army.facing_y[row] = math.cos(heading), math.sin(heading)
    army.alive[row] = 1.0
    army.age[row] = army.reload[row] = army.fired[row] = army.beam[row] = 0.0
    army.reached[row] = army.strayed[row] = 0.0
    army.spawned_at[row] = arena.tick
    army.hit_at[row] = NEVER
    for shot in range(SHOTS_EACH):
        army.shot_left[shot, row] = 0.0
    for volley in range(VOLLEYS_EACH):
        army.volley_live[volley, row] = 0.0
    for slider in range(ALL_SLIDERS):
        army.total[slider, row] = 0.0
    for slider in range(DISTANCE_SLIDERS):
        army.samples[slider, row] = army.error[slider, row] = 0.0
        army.closest[slider, row] = np.inf


@inner
def forget_brain(arena: Record, army: Record, row: int) -> None:
    """Clear the record of a soldier whose brain has just been replaced."""
    army.born_at[row] = arena.tick
    army.lives[row] = 0
    for slider in range(ALL_SLIDERS):
        army.tally[slider, row] = army.tallied[slider, row] = army.score[slider, row] = 0.0


@inner
def retire(arena: Record, army: Record, row: int) -> None:
    """Leave the soldier where it fell, and park its body where it touches nothing."""
    body = army.first_body + row
    arena.motion[body, 0] = arena.motion[body, 1] = -100.0 - 4 * RADIUS * body
    arena.motion[body, 2] = arena.motion[body, 3] = 0.0
    note_move(arena, body)
    army.alive[row] = army.beam[row] = 0.0
    army.brain[row] = -1
    army.standing -= 1


@kernel
def deploy(
    arenas: Records,
    armies: Records,
    side: int,
    walls: Walls,
    activations: Floats,
    rows: Ints,
    newborn: bool,
) -> None:
    for row in rows:
        if newborn:
            forget_brain(arenas[0], armies[side], row)
        start_life(arenas[0], armies[side], walls, activations, row)


@kernel
def make_way(arenas: Records, armies: Records, walls: Walls, old_walls: Walls) -> None:
    """Move soldiers out of new walls, never across an old one, and stop shots at them."""
    for side in range(len(armies)):
        army = armies[side]
        for row in range(army.count):
            x, y = double(army.x[row]), double(army.y[row])
            if army.alive[row] and clearance(walls, x, y) < clearance(old_walls, x, y):
                x, y = nearest_clear(walls, old_walls, x, y)
                place(arenas[0], army, row, x, y)
        stop_shots_at_walls(army, walls)
