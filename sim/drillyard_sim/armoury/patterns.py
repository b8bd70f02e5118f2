"""The paths along which a weapon's network steers its pellets, tick by tick.

A network sees only where its pellet is in relation to the muzzle. So each volley of a burst always
takes the same paths, and these are worked out once, when the weapon is taken up.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drillyard_sim.armoury.weapon import INPUTS, OUTPUTS, Weapon
from drillyard_sim.engine.constants import (
    AHEAD,
    BEATS,
    COLOUR,
    LEFT,
    PATTERN_TRACKS,
    PELLETS,
    RELOAD_TICKS,
    SHOT_RANGE,
    SHOT_STEP,
    VOLLEY_TICKS,
)
from drillyard_sim.engine.state import VOLLEYS_EACH, Minds
from drillyard_sim.engine.volleys import steer_pellets
from rtneat.core.chance import new_stream
from rtneat.core.compiling import Floats
from rtneat.core.networks import allocate_activations
from rtneat.core.settings import Breeding
from rtneat.pools import create_pool

SLOWEST_STEP = SHOT_STEP / 3
# With these two, no path comes back to a soldier that it has passed through.
_WIDEST_BEARING = np.pi / 2
_SHARPEST_TURN = 0.6  # radians a tick
_PALEST = 0.6
_PLACES = np.linspace(1, -1, PELLETS)
_SWING = np.sin(np.arange(BEATS) * (2 * np.pi / BEATS))
VOLLEY_FIELDS = ("x", "y", "dx", "dy", "pattern", "age", "live")  # a row of `Frame.volleys`


def patterns_of(weapons: Sequence[Weapon]) -> Floats:
    """(weapons times BEATS, ages, PATTERN_TRACKS, PELLETS). A spent pellet stays where it is."""
    shape = len(weapons) * BEATS, PELLETS
    patterns = np.zeros((shape[0], VOLLEY_TICKS + 1, len(PATTERN_TRACKS), PELLETS), np.float32)
    if not weapons:
        return patterns
    genomes = [weapon.genome for weapon in weapons]
    pool = create_pool(
        genomes, len(INPUTS), len(OUTPUTS), "feed-forward", Breeding(), new_stream(0)
    )
    slots = np.repeat(np.arange(len(weapons)), BEATS * PELLETS)
    minds = Minds(pool.networks, allocate_activations(pool.genomes, len(slots)), len(INPUTS))
    columns = pool.networks.columns[slots, len(INPUTS) : len(INPUTS) + len(OUTPUTS)].T
    rows, ages = np.arange(len(slots)), np.zeros(len(slots), np.float32)

    place, ahead, outward, distance, beat, side, bias = minds.activations[:-1, : len(INPUTS)].T
    place[:], side[:] = np.resize(abs(_PLACES), len(rows)), np.resize(np.sign(_PLACES), len(rows))
    beat[:], bias[:] = np.resize(np.repeat(_SWING, PELLETS), len(rows)), 1
    at, bearing, flown = np.zeros(len(rows), complex), np.zeros(len(rows)), np.zeros(len(rows))
    places, tints = [], []
    for age in range(VOLLEY_TICKS + 1):
        ahead[:], distance[:] = at.real / SHOT_RANGE, abs(at) / SHOT_RANGE
        outward[:] = at.imag * side / (SHOT_RANGE / 2)
        steer_pellets(minds, slots, ages)
        flare, sway, speed, hue, glow = minds.activations[rows, columns]
        places.append(at)
        tints.append((hue, glow))
        wanted = (flare * side + sway / 2).clip(-1, 1) * _WIDEST_BEARING
        turn = wanted - bearing
        bearing = bearing + (turn.clip(-_SHARPEST_TURN, _SHARPEST_TURN) if age else turn)
        step = SLOWEST_STEP + (SHOT_STEP - SLOWEST_STEP) * (1 + speed) / 2
        step = np.minimum(step, SHOT_RANGE - flown)
        at, flown = at + step * np.exp(1j * bearing), np.minimum(flown + step, SHOT_RANGE)
    hues, glows = np.moveaxis(np.array(tints), 1, 0)
    tracks = [np.real(places), np.imag(places), *_colours(hues, glows)]
    patterns[:] = np.reshape(tracks, (len(tracks), -1, *shape)).transpose(2, 1, 0, 3)
    return patterns


def _colours(hue: Floats, glow: Floats) -> list[Floats]:
    """Red, green and blue. All are bright, as they are seen on a dark map."""
    pale = 0.15 + (_PALEST - 0.15) * np.maximum(glow, 0)
    pure = [(abs((hue * 3.6 + offset) % 6 - 3) - 1).clip(0, 1) for offset in (0, 4, 2)]
    return [pale + (1 - pale) * channel for channel in pure]


class Streaks(NamedTuple):
    """Flying pellets, each with the end of its path so far, newest point first."""

    points: Floats  # (pellets, points, 2)
    colours: Floats  # (pellets, points, 3)


def streaks_of(volleys: Floats, patterns: Floats, points: int) -> Streaks:
    """`volleys` has rows of VOLLEY_FIELDS."""
    live = volleys[:, -1].astype(np.uint8)[:, None]
    rows, pellets = np.nonzero(np.unpackbits(live, axis=1, bitorder="little"))
    x, y, dx, dy, pattern, age, _ = volleys[rows].T[:, :, None]
    ages = (age - np.arange(points, dtype=np.float32)).clip(0, patterns.shape[1] - 1)
    before, paths = np.minimum(ages.astype(int), patterns.shape[1] - 2), pattern.astype(int)
    start, end = (patterns[paths, each, :, pellets[:, None]] for each in (before, before + 1))
    tracks = start + (end - start) * (ages - before).astype(np.float32)[..., None]
    ahead, left = tracks[..., AHEAD], tracks[..., LEFT]
    at = np.stack([x + ahead * dx - left * dy, y + ahead * dy + left * dx], axis=-1)
    return Streaks(at, tracks[..., COLOUR])


def burst_at(time: float) -> Floats:
    """The volleys of a lone weapon that has long been firing along +x from the origin."""
    newest = int(time // RELOAD_TICKS)
    numbers = range(newest - VOLLEYS_EACH + 1, newest + 1)
    rows = [(0, 0, 1, 0, n % BEATS, time - n * RELOAD_TICKS, 2**PELLETS - 1) for n in numbers]
    return np.array(rows, np.float32)
