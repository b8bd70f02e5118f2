"""The pellets of evolved weapons, a volley at a time, along the paths that their networks steer."""

import numpy as np

from drillyard_sim.engine.compiling import kernel
from drillyard_sim.engine.constants import AHEAD, LEFT, PELLETS, RADIUS, SHOT_STEP, VOLLEY_TICKS
from drillyard_sim.engine.shots import strike
from drillyard_sim.engine.state import VOLLEYS_EACH, Minds
from drillyard_sim.engine.walls import Walls, cell_of, open_distance
from rtneat.core.compiling import Floats, Ints, Record, double, inner, single, whole
from rtneat.core.lanes import Lanes, Mask, bits, load, maximum, spread, sqrt, where
from rtneat.core.networks import think

_STRIKING_RANGE = SHOT_STEP + RADIUS
_LANE_NUMBERS = np.arange(PELLETS, dtype=np.float32)
_LANES_OF_BITS = np.array(
    [[number >> lane & 1 for lane in range(PELLETS)] for number in range(2**PELLETS)], np.float32
).ravel()


@kernel
def steer_pellets(minds: Minds, weapons: Ints, ages: Floats) -> None:
    think(minds.networks, weapons, minds.activations, ages)


@inner
def _place(path: Floats, age: int, aim_x: float, aim_y: float) -> tuple[Lanes, Lanes]:
    """Where the pellets are at an age, from the muzzle."""
    ahead, left = load(path[age, AHEAD], 0), load(path[age, LEFT], 0)
    return ahead * aim_x - left * aim_y, ahead * aim_y + left * aim_x


@inner
def _cut_at_walls(
    walls: Walls, x: Lanes, y: Lanes, dx: Lanes, dy: Lanes, step: Lanes, flying: Mask
) -> Lanes:
    for lane in range(PELLETS):
        here_x, here_y, length = double(x[lane]), double(y[lane]), double(step[lane])
        if bits(flying) >> lane & 1 and length > walls.gaps[cell_of(walls, here_x, here_y), 0]:
            run = open_distance(walls, here_x, here_y, double(dx[lane]), double(dy[lane]), length)
            step = where(abs(load(_LANE_NUMBERS, 0) - lane) > 0.0, step, single(run))
    return step


@inner
def _bounds(places: Lanes, flying: Mask) -> tuple[float, float]:
    """Along one axis, of where these pellets can strike on this tick."""
    lows, highs = where(flying, places, np.inf), where(flying, places, -np.inf)
    low, high = lows[0], highs[0]
    for lane in range(1, PELLETS):
        low, high = min(low, lows[lane]), max(high, highs[lane])
    return low - _STRIKING_RANGE, high + _STRIKING_RANGE


@inner
def fly_volleys(arena: Record, army: Record, foes: Record, walls: Walls, patterns: Floats) -> None:
    for volley in range(VOLLEYS_EACH if len(patterns) else 0):
        for row in range(army.count):
            live = whole(army.volley_live[volley, row])
            if not live:
                continue
            path = patterns[whole(army.volley_pattern[volley, row])]
            age = whole(army.volley_age[volley, row])
            aim_x, aim_y = army.volley_dx[volley, row], army.volley_dy[volley, row]
            last_x, last_y = _place(path, max(age - 1, 0), aim_x, aim_y)
            from_x, from_y = _place(path, age, aim_x, aim_y)
            to_x, to_y = _place(path, age + 1, aim_x, aim_y)
            x, y = from_x + army.volley_x[volley, row], from_y + army.volley_y[volley, row]
            dx, dy = to_x - from_x, to_y - from_y
            step = sqrt(dx * dx + dy * dy)
            dx, dy = dx / maximum(step, 1e-6), dy / maximum(step, 1e-6)
            flying = (load(_LANES_OF_BITS, live * PELLETS) > 0.0) & (step > 0.0)
            run = _cut_at_walls(walls, x, y, dx, dy, step, flying)
            flight = x, y, dx, dy, where(flying, run, -np.inf), from_x - last_x, from_y - last_y
            box = _bounds(x, flying) + _bounds(y, flying)
            stopped = strike(arena, army, foes, flight, box, spread(row), 1.0 / PELLETS)
            going_on = bits(flying & ~stopped & (run >= step))
            army.volley_live[volley, row] = going_on if age + 1 < VOLLEY_TICKS else 0
            army.volley_age[volley, row] = age + 1
