"""What a soldier senses under the standard rules, eight soldiers at a time."""

import math

import numpy as np

from drillyard_sim.engine.constants import (
    DAMAGE,
    ENEMY,
    FLAG,
    FRIENDS,
    RADAR_RANGE,
    RADIUS,
    SHOT_RANGE,
    STANDARD_SENSES,
)
from drillyard_sim.engine.state import Span
from drillyard_sim.engine.walls import Walls, cast_rays, open_distance
from rtneat.core.compiling import Floats, Record, double, inner, single
from rtneat.core.lanes import (
    WIDTH,
    Lanes,
    bits,
    load,
    maximum,
    minimum,
    spread,
    sqrt,
    store,
    store_column,
    where,
)

_column = list(STANDARD_SENSES).index
_RADAR, _NEAREST, _ON_TARGET = _column("enemy_ahead"), _column("enemy_side"), _column("on_target")
_THREAT, _FLAG, _FRIENDS = _column("threat"), _column("flag_side"), _column("friends_side")
_WOUNDS, _BIAS = _column("wounds"), _column("bias")
_AHEAD_SLOPE = math.tan(math.radians(15))
_NEAR_RANGE = 300.0
_FRIENDS_RANGE = 100.0
_TINY = 1e-6


@inner
def _closeness(distance: Lanes, reach: float) -> Lanes:
    return maximum(1.0 - distance * (1.0 / reach), 0.0)


@inner
def ahead_and_left(army: Record, row: int, x: float, y: float) -> tuple[Lanes, Lanes]:
    """Where a point lies for eight soldiers, each in its own frame."""
    dx, dy = x - load(army.x, row), y - load(army.y, row)
    facing_x, facing_y = load(army.facing_x, row), load(army.facing_y, row)
    return dx * facing_x + dy * facing_y, dy * facing_x - dx * facing_y


@inner
def sense_walls(arena: Record, army: Record, rows: Span, walls: Walls, senses: Floats) -> None:
    """Fill the first columns. This comes first, as its spare lanes spill into the next ones."""
    cos, sin = load(arena.ray_cos, 0), load(arena.ray_sin, 0)
    for row in range(rows[0], rows[1]):
        if army.brain[row] >= 0:
            facing_x, facing_y = army.facing_x[row], army.facing_y[row]
            dx, dy = facing_x * cos - facing_y * sin, facing_y * cos + facing_x * sin
            run = cast_rays(walls, army.x[row], army.y[row], dx, dy, arena.ray_range)
            store(senses[row], 0, abs(arena.ray_at_touch - run / arena.ray_range))


@inner
def sense_enemies(army: Record, rows: Span, foes: Record, walls: Walls, senses: Floats) -> None:
    for row in range(rows[0], rows[1], WIDTH):
        alive = load(army.alive, row) > 0.0
        if not bits(alive):
            continue
        # Squared distances: to the nearest in each sector, on target, and of all.
        front = left = right = back_left = back_right = target = nearest = spread(np.inf)
        nearest_ahead = nearest_left = aim_x = aim_y = spread(0.0)
        for foe in range(foes.count):
            if foes.alive[foe] == 0:
                continue
            ahead, leftward = ahead_and_left(army, row, foes.x[foe], foes.y[foe])
            square = ahead * ahead + leftward * leftward
            in_front, on_left = abs(leftward) < _AHEAD_SLOPE * ahead, leftward > 0.0
            forward = ahead > 0.0
            beside = where(forward & ~in_front, square, np.inf)
            behind = where(forward, np.inf, square)
            front = minimum(front, where(in_front, square, np.inf))
            left = minimum(left, where(on_left, beside, np.inf))
            right = minimum(right, where(on_left, np.inf, beside))
            back_left = minimum(back_left, where(on_left, behind, np.inf))
            back_right = minimum(back_right, where(on_left, np.inf, behind))
            target = minimum(target, where(forward & (abs(leftward) < RADIUS), square, np.inf))
            nearer = square < nearest
            if bits(nearer):
                armed = min(foes.weapon[foe], single(1.0))
                nearest = minimum(square, nearest)
                nearest_ahead = where(nearer, ahead, nearest_ahead)
                nearest_left = where(nearer, leftward, nearest_left)
                aim_x = where(nearer, foes.facing_x[foe] * armed, aim_x)
                aim_y = where(nearer, foes.facing_y[foe] * armed, aim_y)

        store_column(senses, row, _RADAR, _closeness(sqrt(front), RADAR_RANGE))
        store_column(senses, row, _RADAR + 1, _closeness(sqrt(left), RADAR_RANGE))
        store_column(senses, row, _RADAR + 2, _closeness(sqrt(right), RADAR_RANGE))
        store_column(senses, row, _RADAR + 3, _closeness(sqrt(back_left), RADAR_RANGE))
        store_column(senses, row, _RADAR + 4, _closeness(sqrt(back_right), RADAR_RANGE))

        distance = sqrt(nearest)
        store(army.distance[ENEMY], row, distance)
        scale = 1.0 / maximum(distance, _TINY)
        cos, sin = nearest_ahead * scale, nearest_left * scale
        store_column(senses, row, _NEAREST, sin)
        store_column(senses, row, _NEAREST + 1, cos)
        store_column(senses, row, _NEAREST + 2, _closeness(distance, _NEAR_RANGE))

        facing_x, facing_y = load(army.facing_x, row), load(army.facing_y, row)
        aim_ahead = aim_x * facing_x + aim_y * facing_y
        aim_left = aim_y * facing_x - aim_x * facing_y
        store_column(senses, row, _THREAT, maximum(-(aim_ahead * cos + aim_left * sin), 0.0))
        store_column(senses, row, _THREAT + 1, aim_left * cos - aim_ahead * sin)

        store_column(senses, row, _ON_TARGET, spread(0.0))
        aiming = bits(alive & (target < SHOT_RANGE**2))
        for lane in range(WIDTH if aiming else 0):
            if aiming >> lane & 1:
                me, reach = row + lane, math.sqrt(double(target[lane]))
                senses[me, _ON_TARGET] = line_of_fire(army, walls, me, reach) >= reach


@inner
def line_of_fire(army: Record, walls: Walls, row: int, reach: float) -> float:
    """How far the way ahead of a soldier is free of walls."""
    x, y = double(army.x[row]), double(army.y[row])
    dx, dy = double(army.facing_x[row]), double(army.facing_y[row])
    return open_distance(walls, x, y, dx, dy, reach)


@inner
def centre_of(army: Record) -> tuple[float, float]:
    sum_x, sum_y = spread(0.0), spread(0.0)
    for row in range(0, army.count, WIDTH):
        sum_x += load(army.x, row) * load(army.alive, row)
        sum_y += load(army.y, row) * load(army.alive, row)
    x = y = 0.0
    for lane in range(WIDTH):
        x += sum_x[lane]
        y += sum_y[lane]
    return single(x / max(army.standing, 1)), single(y / max(army.standing, 1))


@inner
def sense_flag_friends_and_self(arena: Record, army: Record, rows: Span, senses: Floats) -> None:
    centre_x, centre_y = centre_of(army)
    for row in range(rows[0], rows[1], WIDTH):
        ahead = left = spread(0.0)
        distance = spread(np.inf)
        if arena.has_flag:
            ahead, left = ahead_and_left(army, row, arena.flag_x, arena.flag_y)
            distance = sqrt(ahead * ahead + left * left)
        store(army.distance[FLAG], row, distance)
        scale = 1.0 / maximum(distance, _TINY)
        store_column(senses, row, _FLAG, left * scale)
        store_column(senses, row, _FLAG + 1, ahead * scale)
        store_column(senses, row, _FLAG + 2, _closeness(distance, _NEAR_RANGE))

        ahead, left = ahead_and_left(army, row, centre_x, centre_y)
        distance = sqrt(ahead * ahead + left * left)
        store(army.distance[FRIENDS], row, distance)
        scale = 1.0 / maximum(distance, _FRIENDS_RANGE)
        store_column(senses, row, _FRIENDS, left * scale)
        store_column(senses, row, _FRIENDS + 1, ahead * scale)

        store_column(senses, row, _WOUNDS, load(army.total[DAMAGE], row) * (1.0 / army.hit_points))
        store_column(senses, row, _BIAS, spread(1.0))
