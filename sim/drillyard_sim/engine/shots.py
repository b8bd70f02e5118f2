"""Projectiles. A shot's flight is cut to the first wall when it is fired, and when walls change."""

import numpy as np

from drillyard_sim.engine.constants import (
    BEATS,
    DAMAGE,
    FIRE,
    FIRST_PATTERN,
    HITS,
    PELLETS,
    RADIUS,
    RELOAD_TICKS,
    SHOT_RANGE,
    SHOT_STEP,
)
from drillyard_sim.engine.senses import line_of_fire
from drillyard_sim.engine.state import SHOTS_EACH, VOLLEYS_EACH
from drillyard_sim.engine.walls import Walls, open_distance
from rtneat.core.compiling import Record, double, inlined, inner, whole
from rtneat.core.lanes import (
    WIDTH,
    Lanes,
    Mask,
    bits,
    load,
    lowest_bit,
    maximum,
    minimum,
    spread,
    store,
    where,
)

_OVERLAP = 3.0  # each step also covers the end of the last, which a soldier may have walked into
_LANE_NUMBERS = np.arange(WIDTH, dtype=np.float32)

# One step of eight projectiles: x, y, unit direction, length, and the last step's direction. A
# soldier behind the end of that step isn't wounded again by what went on through it.
Flight = tuple[Lanes, Lanes, Lanes, Lanes, Lanes, Lanes, Lanes]
Box = tuple[float, float, float, float]  # least and most x, then y
_EVERYWHERE = -np.inf, np.inf, -np.inf, np.inf


@inner
def fire(army: Record, walls: Walls) -> None:
    for row in range(0, army.count, WIDTH):
        reload = maximum(load(army.reload, row) - 1.0, 0.0)
        able = load(army.alive, row) * load(army.weapon, row) > 0.0
        firing = able & (reload <= 0.0) & (load(army.actions[FIRE], row) > 0.0)
        store(army.reload, row, where(firing, RELOAD_TICKS, reload))
        shooters = bits(firing)
        for lane in range(WIDTH if shooters else 0):
            if shooters >> lane & 1:
                if army.weapon[row + lane] >= FIRST_PATTERN:
                    _launch_volley(army, row + lane)
                else:
                    _launch_shot(army, walls, row + lane)
                army.fired[row + lane] += 1


@inner
def _launch_shot(army: Record, walls: Walls, row: int) -> None:
    shot = int(army.fired[row]) % SHOTS_EACH
    army.shot_x[shot, row], army.shot_y[shot, row] = army.x[row], army.y[row]
    army.shot_dx[shot, row], army.shot_dy[shot, row] = army.facing_x[row], army.facing_y[row]
    army.shot_left[shot, row] = line_of_fire(army, walls, row, double(SHOT_RANGE))


@inner
def _launch_volley(army: Record, row: int) -> None:
    volley, beat = int(army.fired[row]) % VOLLEYS_EACH, int(army.fired[row]) % BEATS
    army.volley_x[volley, row], army.volley_y[volley, row] = army.x[row], army.y[row]
    army.volley_dx[volley, row] = army.facing_x[row]
    army.volley_dy[volley, row] = army.facing_y[row]
    army.volley_pattern[volley, row] = (army.weapon[row] - FIRST_PATTERN) * BEATS + beat
    army.volley_age[volley, row] = 0.0
    army.volley_live[volley, row] = 2**PELLETS - 1


@inner
def _wound(
    army: Record, row: int, targets: Record, target: int, friendly: bool, harm: float, tick: int
) -> None:
    # A rifle shot that goes on through a soldier may still overlap it on the next tick.
    if not (harm == 1 and targets.porous and targets.hit_at[target] == tick - 1):
        targets.total[DAMAGE, target] += harm
        targets.hit_at[target] = tick
        army.total[HITS, row] += 0.0 if friendly else harm


@inner
def _standing_in(box: Box, army: Record, row: int) -> int:
    """A bit for each of eight soldiers."""
    x, y = load(army.x, row), load(army.y, row)
    inside = (x > box[0]) & (x < box[1]) & (y > box[2]) & (y < box[3])
    return bits(inside & (load(army.alive, row) > 0.0))


@inlined
def strike(
    arena: Record, army: Record, foes: Record, flight: Flight, box: Box, owners: Lanes, harm: float
) -> Mask:
    """Wound the first soldier whose centre each projectile passes closely. Say which stopped.

    Nobody outside `box` can be hit. `owners` are the rows of those who fired.
    """
    x, y, dx, dy, struck_at, last_dx, last_dy = flight
    victim, own_victim, reach = spread(-1.0), spread(0.0), struck_at + (RADIUS + _OVERLAP)
    for own in range(1 + arena.friendly_fire):
        targets = army if own else foes
        for row in range(0, targets.count, WIDTH):
            waiting = _standing_in(box, targets, row)
            while waiting:
                target, waiting = row + lowest_bit(waiting), waiting & (waiting - 1)
                to_x, to_y = targets.x[target] - x, targets.y[target] - y
                if not bits(maximum(abs(to_x), abs(to_y)) < reach):  # nearly always, and cheap
                    continue
                along = to_x * dx + to_y * dy
                close = abs(to_y * dx - to_x * dy) < RADIUS
                struck = close & (along < struck_at) & (along > -_OVERLAP)
                if own:
                    struck = struck & (abs(owners - target) > 0.0)
                if targets.porous:
                    fresh = bits(struck & (to_x * last_dx + to_y * last_dy >= 0.0))
                    while fresh:
                        owner, fresh = whole(owners[lowest_bit(fresh)]), fresh & (fresh - 1)
                        _wound(army, owner, targets, target, own > 0, harm, arena.tick)
                else:
                    struck_at = where(struck, along, struck_at)
                    victim = where(struck, target, victim)
                    own_victim = where(struck, own, own_victim)
    for lane in range(WIDTH if bits(victim >= 0.0) else 0):
        if victim[lane] >= 0:
            friendly, owner = own_victim[lane] > 0, whole(owners[lane])
            targets = army if friendly else foes
            _wound(army, owner, targets, whole(victim[lane]), friendly, harm, arena.tick)
    return victim >= 0.0


@inner
def fly_shots(arena: Record, army: Record, foes: Record) -> None:
    for shot in range(SHOTS_EACH):
        for row in range(0, army.count, WIDTH):
            left = load(army.shot_left[shot], row)
            flying = left > 0.0
            if not bits(flying):
                continue
            x, y = load(army.shot_x[shot], row), load(army.shot_y[shot], row)
            dx, dy = load(army.shot_dx[shot], row), load(army.shot_dy[shot], row)
            step = minimum(maximum(left, 0.0), SHOT_STEP)
            flight = x, y, dx, dy, where(flying, step, -np.inf), spread(0.0), spread(0.0)
            owners = load(_LANE_NUMBERS, 0) + row
            stopped = strike(arena, army, foes, flight, _EVERYWHERE, owners, 1.0)
            store(army.shot_x[shot], row, x + dx * step)
            store(army.shot_y[shot], row, y + dy * step)
            store(army.shot_left[shot], row, where(stopped, 0.0, left - SHOT_STEP))


@inner
def stop_shots_at_walls(army: Record, walls: Walls) -> None:
    for shot in range(SHOTS_EACH):
        for row in range(army.count):
            x, y = double(army.shot_x[shot, row]), double(army.shot_y[shot, row])
            dx, dy = double(army.shot_dx[shot, row]), double(army.shot_dy[shot, row])
            left = double(army.shot_left[shot, row])
            army.shot_left[shot, row] = open_distance(walls, x, y, dx, dy, left)
