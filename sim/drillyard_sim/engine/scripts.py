"""Scripted enemies. They choose the same three actions as any soldier."""

import math

from drillyard_sim.engine.constants import (
    FIRE,
    MOVE,
    PATROL,
    RADIUS,
    SCRIPTED,
    TURN,
    TURN_RATE,
    TURRET,
)
from rtneat.core.compiling import Record, inner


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
def follow_scripts(army: Record, tick: int) -> None:
    for row in range(army.count):
        if army.controller[row] == SCRIPTED:
            army.actions[TURN, row] = army.actions[MOVE, row] = army.actions[FIRE, row] = 0.0
            if army.kind[row] == TURRET:
                _sweep(army, row, tick)
            elif army.kind[row] == PATROL:
                _patrol(army, row)
