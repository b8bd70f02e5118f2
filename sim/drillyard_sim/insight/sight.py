"""What a soldier's senses read, as shapes round it. Bearings are radians to its left."""

import math
from typing import NamedTuple

from drillyard_sim.engine.constants import RAY_BEARINGS
from drillyard_sim.insight.soldiers import activations
from drillyard_sim.rules import OPENNERO_2011, STANDARD
from drillyard_sim.world import World

# By rules, then by how a sense's name ends: the degrees that its radar covers.
_ARCS = {
    STANDARD.engine: {
        "ahead": (-15, 15),
        "left": (15, 90),
        "right": (-90, -15),
        "behind_left": (90, 180),
        "behind_right": (-180, -90),
    },
    OPENNERO_2011.engine: {
        "left": (12, 90),
        "ahead_left": (-3, 18),
        "ahead_right": (-18, 3),
        "right": (-90, -12),
        "behind": (87, 273),
    },
}
_SUBJECTS = ("enemy", "flag")


class Ray(NamedTuple):
    bearing: float
    length: float
    touches: bool


class Radar(NamedTuple):
    subject: str
    bearing: float
    half_width: float
    reading: float  # 0..1


class Sight(NamedTuple):
    rays: list[Ray]
    radars: list[Radar]
    bearings: dict[str, float]  # by subject, where it is sensed to be


def sight_of(world: World, slot: int) -> Sight:
    if world.blue["age"][slot] == 0:  # it has sensed nothing yet
        return Sight([], [], {})
    rules, values = world.rules, activations(world, slot).tolist()
    readings = dict(zip(rules.senses, values, strict=False))
    shares = [abs(rules.ray_at_touch - value) for value in values[: len(RAY_BEARINGS)]]
    rays = [
        Ray(math.radians(bearing), share * rules.ray_range, share < 0.999)
        for bearing, share in zip(RAY_BEARINGS, shares, strict=True)
    ]
    radars = [
        Radar(subject, math.radians(low + high) / 2, math.radians(high - low) / 2, reading)
        for subject in _SUBJECTS
        for ending, (low, high) in _ARCS[rules.engine].items()
        if (reading := readings.get(f"{subject}_{ending}")) is not None
    ]
    bearings = {}
    for subject in _SUBJECTS:
        left, ahead = (readings.get(f"{subject}_{part}", 0.0) for part in ("side", "front"))
        if left or ahead:
            bearings[subject] = math.atan2(left, ahead)
    return Sight(rays, radars, bearings)
