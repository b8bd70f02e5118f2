"""A weapon's traits in plain words."""

import math
from bisect import bisect
from typing import NamedTuple

from drillyard_sim.armoury.traits import Traits


class Described(NamedTuple):
    name: str
    word: str
    share: float  # of a gauge
    tip: str


def described(traits: Traits) -> list[Described]:
    def graded(name: str, value: float, most: float, words: str, tip: str) -> Described:
        share, grades = min(max(value / most, 0), 1), words.split(", ")
        return Described(name, grades[bisect((0.15, 0.45, 0.75), share)], share, tip)

    spread, reach, speed, weave, sweep, focus, _ = traits
    return [
        graded(
            "Spread",
            spread,
            80,
            "Tight, Narrow, Wide, Very wide",
            f"Its pellets fly {spread:.0f} units from the line of fire, on average",
        ),
        graded(
            "Reach",
            reach - 60,
            240,
            "Very short, Short, Medium, Long",
            f"Its pellets get {reach:.0f} units ahead, on average",
        ),
        graded(
            "Speed",
            speed - 1 / 3,
            2 / 3,
            "Very slow, Slow, Brisk, Fast",
            f"Its pellets fly at {speed:.0%} of a rifle shot's speed",
        ),
        graded(
            "Path",
            weave,
            5,
            "Straight, Curved, Winding, Weaving",
            f"Each pellet turns through {math.degrees(weave):.0f} degrees in all",
        ),
        graded(
            "Burst",
            sweep,
            40,
            "Steady, Swaying, Swinging, Sweeping",
            f"One volley's path lies {sweep:.0f} units from the usual one, on average",
        ),
        graded(
            "Aim",
            focus,
            1,
            "To the sides, Glancing, Fair, Dead on",
            f"{focus:.0%} of its pellets cross the line of fire well ahead",
        ),
    ]
