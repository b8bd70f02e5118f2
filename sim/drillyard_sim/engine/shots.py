"""Projectiles. A shot's flight is cut to the first wall when it is fired, and when walls change."""

import numpy as np

from drillyard_sim.engine.constants import (
    DAMAGE,
    FIRE,
    HITS,
    RADIUS,
    RELOAD_TICKS,
    SHOT_RANGE,
    SHOT_STEP,
)
from drillyard_sim.engine.senses import line_of_fire
from drillyard_sim.engine.state import SHOTS_EACH
from drillyard_sim.engine.walls import Walls, open_distance
from rtneat.core.compiling import Record, double, inner
from rtneat.core.lanes import WIDTH, bits, load, maximum, minimum, spread, store, where

_OVERLAP = 3.0  # each step also covers the end of the last, which a soldier may have walked into
_LANE_NUMBERS = np.arange(WIDTH, dtype=np.float32)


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
                me = row + lane
                shot = int(army.fired[me]) % SHOTS_EACH
                army.fired[me] += 1
                army.shot_x[shot, me], army.shot_y[shot, me] = army.x[me], army.y[me]
                army.shot_dx[shot, me] = army.facing_x[me]
                army.shot_dy[shot, me] = army.facing_y[me]
                army.shot_left[shot, me] = line_of_fire(army, walls, me, double(SHOT_RANGE))


@inner
def _wound(army: Record, row: int, targets: Record, target: int, friendly: bool, tick: int) -> None:
    # A shot that goes on through a soldier may still overlap it on the next tick.
    if not (targets.porous and targets.hit_at[target] == tick - 1):
        targets.total[DAMAGE, target] += 1
        targets.hit_at[target] = tick
        army.total[HITS, row] += not friendly


@inner
def fly_shots(arena: Record, army: Record, foes: Record) -> None:
    """Move each shot one step. It strikes the first soldier whose centre it passes closely."""
    for shot in range(SHOTS_EACH):
        for row in range(0, army.count, WIDTH):
            left = load(army.shot_left[shot], row)
            flying = left > 0.0
            if not bits(flying):
                continue
            x, y = load(army.shot_x[shot], row), load(army.shot_y[shot], row)
            dx, dy = load(army.shot_dx[shot], row), load(army.shot_dy[shot], row)
            step = minimum(maximum(left, 0.0), SHOT_STEP)
            struck_at = where(flying, step, -np.inf)
            victim, own_victim = spread(-1.0), spread(0.0)
            for own in range(1 + arena.friendly_fire):
                targets = army if own else foes
                for target in range(targets.count):
                    if targets.alive[target] == 0:
                        continue
                    to_x, to_y = targets.x[target] - x, targets.y[target] - y
                    along = to_x * dx + to_y * dy
                    close = abs(to_y * dx - to_x * dy) < RADIUS
                    struck = close & (along < struck_at) & (along > -_OVERLAP)
                    if not bits(struck):
                        continue
                    if own:
                        struck = struck & (abs(load(_LANE_NUMBERS, 0) + (row - target)) > 0.0)
                    for lane in range(WIDTH if targets.porous else 0):
                        if bits(struck) >> lane & 1:
                            _wound(army, row + lane, targets, target, own > 0, arena.tick)
                    if not targets.porous:
                        struck_at = where(struck, along, struck_at)
                        victim = where(struck, target, victim)
                        own_victim = where(struck, own, own_victim)
            store(army.shot_x[shot], row, x + dx * step)
            store(army.shot_y[shot], row, y + dy * step)
            store(army.shot_left[shot], row, where(victim < 0.0, left - SHOT_STEP, 0.0))
            for lane in range(WIDTH if bits(victim >= 0.0) else 0):
                if victim[lane] >= 0:
                    friendly = own_victim[lane] > 0
                    targets = army if friendly else foes
                    _wound(army, row + lane, targets, int(victim[lane]), friendly, arena.tick)


@inner
def stop_shots_at_walls(army: Record, walls: Walls) -> None:
    for shot in range(SHOTS_EACH):
        for row in range(army.count):
            x, y = double(army.shot_x[shot, row]), double(army.shot_y[shot, row])
            dx, dy = double(army.shot_dx[shot, row]), double(army.shot_dy[shot, row])
            left = double(army.shot_left[shot, row])
            army.shot_left[shot, row] = open_distance(walls, x, y, dx, dy, left)
