"""Scripted enemies. They choose the same three actions as any soldier."""

import math

from drillyard_sim.engine.constants import (
    CHASER,
    DUMMY,
    EXTERNAL,
    FIRE,
    MOVE,
    PATROL,
    RADIUS,
    SCRIPTED,
    SHOT_RANGE,
    TURN,
    TURN_RATE,
    TURRET,
)
from rtneat.core.compiling import Record, double, inner


@inner
def _turn_towards(army: Record, row: int, dx: float, dy: float) -> float:
    """Steer for a direction, and return the angle that is still to turn."""
    facing_x, facing_y = army.facing_x[row], army.facing_y[row]
    angle = math.atan2(dy * facing_x - dx * facing_y, dx * facing_x + dy * facing_y)
    army.actions[TURN, row] = min(max(angle / TURN_RATE, -1.0), 1.0)
    return abs(angle)


@inner
def _sweep(army: Record, row: int, tick: int) -> None:
    arc = army.arc[row]
    swept = (tick - army.spawned_at[row]) * float(army.pace[row])
    offset = abs((swept + 3.0 * arc) % (4.0 * arc) - 2.0 * arc) - arc if arc > 0 else 0.0
    heading = army.home_heading[row] + offset
    _turn_towards(army, row, math.cos(heading), math.sin(heading))
    army.actions[FIRE, row] = 1.0


@inner
def _patrol(army: Record, row: int) -> None:
    waypoint = army.next_waypoint[row]
    dx = 0.0 + army.waypoints[2 * waypoint, row] - army.x[row]
    dy = 0.0 + army.waypoints[2 * waypoint + 1, row] - army.y[row]
    if dx * dx + dy * dy < RADIUS**2:
        army.next_waypoint[row] = (waypoint + 1) % army.waypoint_count[row]
    elif _turn_towards(army, row, dx, dy) < 2 * TURN_RATE:
        army.actions[MOVE, row] = army.pace[row]


@inner
def _hunt(army: Record, row: int, foes: Record) -> None:
    """Face the nearest soldier. A chaser walks at it, and an aiming turret fires at it."""
    nearest, dx, dy = math.inf, 0.0, 0.0
    for foe in range(foes.count):
        to_x, to_y = double(foes.x[foe] - army.x[row]), double(foes.y[foe] - army.y[row])
        if foes.alive[foe] and to_x * to_x + to_y * to_y < nearest:
            nearest, dx, dy = to_x * to_x + to_y * to_y, to_x, to_y
    off = _turn_towards(army, row, dx, dy)
    if army.kind[row] == CHASER:
        army.actions[MOVE, row] = army.pace[row] * max(math.cos(off), 0.0)
    else:
        most = army.pace[row] / TURN_RATE
        army.actions[TURN, row] = min(max(army.actions[TURN, row], -most), most)
        army.actions[FIRE, row] = nearest < SHOT_RANGE**2 and off < TURN_RATE


@inner
def follow_scripts(army: Record, foes: Record, tick: int) -> None:
    for row in range(army.count):
        if army.controller[row] == EXTERNAL:
            dx, dy = army.orders[0, row] - army.x[row], army.orders[1, row] - army.y[row]
            _turn_towards(army, row, double(dx), double(dy))
            army.actions[MOVE, row], army.actions[FIRE, row] = (
                army.orders[2, row],
                army.orders[3, row],
            )
        elif army.controller[row] == SCRIPTED:
            army.actions[TURN, row] = army.actions[MOVE, row] = army.actions[FIRE, row] = 0.0
            if army.kind[row] == TURRET:
                _sweep(army, row, tick)
            elif army.kind[row] == PATROL:
                _patrol(army, row)
            elif army.kind[row] != DUMMY:
                _hunt(army, row, foes)
