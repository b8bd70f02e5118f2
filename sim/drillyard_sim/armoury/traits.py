"""What a pattern looks like, as numbers and as a name."""

import colorsys
from typing import NamedTuple

import numpy as np

from drillyard_sim.engine.constants import AHEAD, COLOUR, LEFT, RADIUS, SHOT_STEP
from rtneat.core.compiling import Floats

_COLOURS = (
    *("Crimson", "Ember", "Amber", "Lime", "Jade", "Mint"),
    *("Cyan", "Azure", "Indigo", "Violet", "Orchid", "Rose"),
)
_CLEAR_OF_MUZZLE = 40.0
_LEAST_REACH = 80.0
_IN_FRONT = np.radians(45)


class Traits(NamedTuple):
    spread: float  # how far pellets are to either side of the line of fire, on average
    reach: float  # how far ahead they get
    speed: float  # a share of a rifle shot's
    weave: float  # how far each turns in all, in radians
    sweep: float  # how far the volleys of a burst lie apart
    focus: float  # the share of pellets that would hit a soldier straight ahead, at best
    in_front: float  # the share that get well clear of the muzzle within 45 degrees of the aim

    @property
    def is_usable(self) -> bool:
        return self.reach >= _LEAST_REACH and self.in_front >= 0.5


def traits_of(pattern: Floats) -> Traits:
    """Of one weapon's rows of `patterns_of`."""
    at = pattern[:, :, AHEAD] + 1j * pattern[:, :, LEFT]  # (beats, ages, pellets)
    steps = np.diff(at, axis=1)
    flying = abs(steps) > 1e-3
    turns = abs(np.angle(steps[:, 1:] * steps[:, :-1].conj())) * flying[:, 1:]
    clear = (abs(at) >= _CLEAR_OF_MUZZLE) & (abs(np.angle(at)) <= _IN_FRONT)
    on_line = (abs(at.imag) < RADIUS) & (at.real >= _LEAST_REACH)
    return Traits(
        spread=float(abs(at.imag[:, 1:])[flying].mean()),
        reach=float(at.real[:, -1].mean()),
        speed=float(abs(steps)[flying].mean() / SHOT_STEP),
        weave=float(turns.sum(axis=1).mean()),
        sweep=float(at.std(axis=0).mean()),
        focus=float(on_line.any(axis=1).mean()),
        in_front=float(clear.any(axis=1).mean()),
    )


def unlikeness(first: Floats, second: Floats) -> float:
    """The mean distance between their pellets. Opposite colours count as 25 units."""
    gaps = first - second
    apart = np.hypot(gaps[:, :, AHEAD], gaps[:, :, LEFT])
    return float(apart.mean() + 30 * abs(gaps[:, :, COLOUR]).mean())


def name_of(pattern: Floats) -> str:
    """Its colour and its shape, such as Amber Fan."""
    traits, colours = traits_of(pattern), pattern[:, :20, COLOUR]
    hue, strength, _ = colorsys.rgb_to_hsv(*colours.mean(axis=(0, 1, 3)).tolist())
    colour = _COLOURS[round(hue * len(_COLOURS)) % len(_COLOURS)] if strength > 0.3 else "Prism"
    shapes = {
        "Scythe": traits.sweep > 30,
        "Braid": traits.weave > 4 and traits.spread < 20,
        "Serpent": traits.weave > 4,
        "Lance": traits.spread < 10,
        "Pincer": traits.focus > 0.5 and traits.weave > 1,
        "Rampart": traits.spread > 50 and traits.reach < 170,
        "Plume": traits.weave > 1.5,
        "Sprinkler": traits.sweep > 12,
        "Fan": traits.spread > 35,
        "Drift": traits.speed < 0.55,
        "Dart": True,
    }
    return f"{colour} {next(shape for shape, fits in shapes.items() if fits)}"
