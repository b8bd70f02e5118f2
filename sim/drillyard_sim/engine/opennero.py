"""The senses and automatic fire of OpenNERO's 2011 tournament."""

import math

import numpy as np

from drillyard_sim.engine.constants import DAMAGE, ENEMY, FLAG, FRIENDS, HITS, OPENNERO_SENSES
from drillyard_sim.engine.senses import ahead_and_left, centre_of
from drillyard_sim.engine.state import Span
from drillyard_sim.engine.walls import Walls, in_sight
from rtneat.core.chance import uniform
from rtneat.core.compiling import Floats, Record, double, inner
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

_column = list(OPENNERO_SENSES).index
_FLAG, _ENEMY, _FRIENDS = _column("flag_left"), _column("enemy_left"), _column("friends_distance")
_TARGET, _BIAS = _column("has_target"), _column("bias")
_TAN_2, _TAN_3, _TAN_12, _TAN_18 = (math.tan(math.radians(angle)) for angle in (2, 3, 12, 18))
_RADAR_RANGE = 300.0
_FRIENDS_RANGE = 15.0

Radar = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]


@inner
def _add_blip(radar: Radar, ahead: Lanes, left: Lanes, distance: Lanes) -> Radar:
    """The sectors overlap. By bearing: 12..90, -3..18, -18..3, -90..-12, and beyond 87."""
    blip = where(distance <= _RADAR_RANGE, 30.0 / maximum(distance, 1.0), 0.0)
    forward = where(ahead >= 0.0, blip, 0.0)
    near, middle, far = _TAN_3 * ahead, _TAN_12 * ahead, _TAN_18 * ahead
    return (
        radar[0] + where(left >= middle, forward, 0.0),
        radar[1] + where((left >= -near) & (left <= far), blip, 0.0),
        radar[2] + where((left <= near) & (left >= -far), blip, 0.0),
        radar[3] + where(left <= -middle, forward, 0.0),
        radar[4] + where(ahead <= _TAN_3 * abs(left), blip, 0.0),
    )


@inner
def _store_radar(senses: Floats, row: int, first: int, radar: Radar) -> None:
    for sector in range(len(radar)):
        store_column(senses, row, first + sector, minimum(radar[sector], 1.0))


@inner
def sense_2011(arena: Record, army: Record, rows: Span, foes: Record, senses: Floats) -> None:
    """Fill all but the wall rays, and choose each soldier's target."""
    centre_x, centre_y = centre_of(army)
    silent = (spread(0.0), spread(0.0), spread(0.0), spread(0.0), spread(0.0))
    for row in range(rows[0], rows[1], WIDTH):
        if not bits(load(army.alive, row) > 0.0):
            continue
        radar, target = silent, spread(-1.0)
        nearest = least_cost = spread(np.inf)
        for foe in range(foes.count):
            if foes.alive[foe] == 0:
                continue
            ahead, left = ahead_and_left(army, row, foes.x[foe], foes.y[foe])
            distance = sqrt(ahead * ahead + left * left)
            nearest = minimum(nearest, distance)
            if bits(distance <= _RADAR_RANGE):
                radar = _add_blip(radar, ahead, left, distance)
            in_cone = abs(left) <= _TAN_2 * ahead
            if bits(in_cone):
                # distance / cos(20 * bearing), by series: the bearing is at most 2 degrees.
                square = 400.0 * left * left / maximum(ahead * ahead, 1e-12)
                cost = distance / (1.0 - square * (0.5 - square * (1 / 24 - square * (1 / 720))))
                better = in_cone & (cost < least_cost)
                least_cost = where(better, cost, least_cost)
                target = where(better, foe, target)
        _store_radar(senses, row, _ENEMY, radar)
        store(army.distance[ENEMY], row, nearest)
        store(army.target, row, target)
        store_column(senses, row, _TARGET, where(target >= 0.0, 1.0, 0.0))
        store_column(senses, row, _BIAS, spread(0.3))

        radar, distance = silent, spread(np.inf)
        if arena.has_flag:
            ahead, left = ahead_and_left(army, row, arena.flag_x, arena.flag_y)
            distance = sqrt(ahead * ahead + left * left)
            radar = _add_blip(radar, ahead, left, distance)
        _store_radar(senses, row, _FLAG, radar)
        store(army.distance[FLAG], row, distance)

        ahead, left = ahead_and_left(army, row, centre_x, centre_y)
        distance = sqrt(ahead * ahead + left * left)
        store(army.distance[FRIENDS], row, distance)
        for lane in range(WIDTH):
            share = bearing = 0.0
            if distance[lane] <= _FRIENDS_RANGE:
                share = distance[lane] / _FRIENDS_RANGE
                bearing = 0.5 + (math.atan2(left[lane], ahead[lane]) / math.tau if share else 0.0)
            senses[row + lane, _FRIENDS], senses[row + lane, _FRIENDS + 1] = share, bearing


@inner
def fire_2011(arena: Record, army: Record, foes: Record, walls: Walls) -> None:
    """Shoot at once at a target in sight. The chance of a hit rises with distance."""
    for row in range(army.count):
        army.beam[row] = 0.0
        if army.brain[row] < 0 or army.target[row] < 0:
            continue
        target = int(army.target[row])
        x, y = double(army.x[row]), double(army.y[row])
        to_x, to_y = double(foes.x[target]), double(foes.y[target])
        if in_sight(walls, x, y, to_x, to_y):
            distance = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
            army.beam[row] = distance
            army.fired[row] += 1
            if uniform(arena.stream) < (0.5 + distance / 1200.0) ** 2:
                foes.total[DAMAGE, target] += 1
                foes.hit_at[target] = arena.tick
                army.total[HITS, row] += 1
