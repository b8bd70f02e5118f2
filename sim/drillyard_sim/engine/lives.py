"""Measuring lives: what each slider tallies, whether the goal was met, and the chart's history."""

import numpy as np

from drillyard_sim.engine.constants import (
    DAMAGE,
    DISTANCE_SLIDERS,
    FRIENDS,
    HITS,
    OUTCOMES,
    RECENT_LIVES,
    SLIDERS,
    SPEED,
    SUCCESS,
    TICKS_PER_SECOND,
)
from drillyard_sim.engine.goals import meets_goal
from drillyard_sim.engine.spawning import retire, start_life
from drillyard_sim.engine.state import HISTORY_LENGTH, Span
from drillyard_sim.engine.walls import Walls
from rtneat.core.compiling import Floats, Record, double, inner, single
from rtneat.core.lanes import WIDTH, bits, load, minimum, store, where

_SLIDER_COUNT, _OUTCOME_COUNT = len(SLIDERS), len(OUTCOMES)


@inner
def measure_distances(army: Record, rows: Span) -> None:
    for slider in range(DISTANCE_SLIDERS):
        preferred = single(max(army.preferred[slider], 0.0))
        for row in range(rows[0], rows[1], WIDTH):
            distance = load(army.distance[slider], row)
            counts = distance < np.inf
            closest, samples = army.closest[slider], army.samples[slider]
            total, error = army.total[slider], army.error[slider]
            store(closest, row, minimum(distance, load(closest, row)))
            store(samples, row, load(samples, row) + where(counts, 1.0, 0.0))
            store(total, row, load(total, row) + where(counts, distance, 0.0))
            store(error, row, load(error, row) + where(counts, abs(distance - preferred), 0.0))


@inner
def _tally(army: Record, slider: int, row: int, value: float) -> None:
    army.tallied[slider, row] += 1
    share = 1.0 / min(army.tallied[slider, row], max(army.lives_remembered, 1.0))
    army.tally[slider, row] += share * (value - army.tally[slider, row])


@inner
def _judge_life(army: Record, row: int) -> None:
    hits, damage = army.total[HITS, row], min(army.total[DAMAGE, row], army.hit_points)
    success = meets_goal(army, row, double(damage))
    entry = army.finished % max(RECENT_LIVES, army.count)
    for slider in range(_SLIDER_COUNT):
        if slider < DISTANCE_SLIDERS:
            samples, closest = army.samples[slider, row], army.closest[slider, row]
            if samples == 0:
                army.outcomes[slider, entry] = np.nan
                continue
            outcome = double(army.total[slider, row] / samples)
            value = -double(army.error[slider, row] / samples)
            if army.preferred[slider] < 0 and slider != FRIENDS:
                # The mean rewards haste. The closest point forgives a detour.
                value = 0.5 * (value - closest)
        elif slider == SPEED:
            outcome = army.total[SPEED, row] / army.age[row] * TICKS_PER_SECOND
            value = -outcome
        elif slider == SUCCESS:
            value = outcome = 1.0 if success else 0.0
        else:
            outcome = hits if slider == HITS else damage
            value = outcome if slider == HITS else -outcome
        army.outcomes[slider, entry] = outcome
        _tally(army, slider, row, value)
    for slider in range(_SLIDER_COUNT, _SLIDER_COUNT + army.own_sliders):
        _tally(army, slider, row, double(army.total[slider, row] / army.age[row]))
    army.successes += success
    army.finished += 1
    army.lives[row] += 1


@inner
def end_lives(arena: Record, army: Record, walls: Walls, activations: Floats) -> None:
    """Age everyone. Whoever is dead or out of time is judged, then starts again or retires."""
    for row in range(0, army.count, WIDTH):
        alive = load(army.alive, row) * load(army.mortal, row)
        age = load(army.age, row) + alive
        store(army.age, row, age)
        dead = load(army.total[DAMAGE], row) >= army.hit_points
        ended = bits((alive > 0.0) & (dead | (age >= army.lifetime)))
        for lane in range(WIDTH if ended else 0):
            if ended >> lane & 1:
                _judge_life(army, row + lane)
                if army.lives[row + lane] < army.lives_each:
                    start_life(arena, army, walls, activations, row + lane)
                else:
                    retire(arena, army, row + lane)


@inner
def record_history(army: Record) -> None:
    """Append the recent lives' means. When the history is full, it drops every other row."""
    recent = min(army.finished, max(RECENT_LIVES, army.count))
    for outcome in range(_OUTCOME_COUNT):
        total, counted = 0.0, 0.0
        for entry in range(recent):
            if not np.isnan(army.outcomes[outcome, entry]):
                total += army.outcomes[outcome, entry]
                counted += 1
        army.history[army.history_count, outcome] = total / counted if counted else np.nan
    army.history_count += 1
    if army.history_count == HISTORY_LENGTH:
        army.history_count //= 2
        army.history_interval *= 2
        for sample in range(army.history_count):
            for outcome in range(_OUTCOME_COUNT):
                army.history[sample, outcome] = army.history[2 * sample + 1, outcome]
