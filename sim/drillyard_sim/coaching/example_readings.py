"""What a recording says that a network should do.

A drive can be read in several ways, and no one way suits every exercise. So a team is dealt over
the readings, and evolution finds out which was meant.
"""

from typing import NamedTuple

import numpy as np

from drillyard_sim.coaching.example import STRIDE, Example, Samples
from drillyard_sim.engine.constants import TURN_RATE
from drillyard_sim.rules import Rules
from rtneat.core.compiling import Doubles

_MOST_ROWS = 1200
_LOOK_AHEAD = 2  # samples; a hand turns late, so what counts is where the soldier soon faced
_FULL_TURN = 0.6  # radians off course at which to turn as hard as can be
_FAINT = 0.01  # the importance of a row that is all but ignored


class Reading(NamedTuple):
    mirrors: bool  # it holds with left and right swapped, too
    heeds_rests: bool  # standing still was meant, and not just a hand off the keys


READINGS = tuple(Reading(mirrors, rests) for mirrors in (False, True) for rests in (False, True))


class Rows(NamedTuple):
    senses: Doubles  # (rows, senses)
    wanted: Doubles  # (rows, actions); from -1 to 1
    importance: Doubles  # (rows,); it sums to 1


def lonely_senses(rules: Rules) -> list[int]:
    """Those that mean nothing in a recording, where the soldier is its whole team."""
    return [number for number, name in enumerate(rules.senses) if name.startswith("friends_")]


def rows_of(example: Example, rules: Rules) -> Rows:
    """From the lives that met the goal, or from all if none did."""
    lives = [life for life in example.lives if life.met_goal] or example.lives
    parts = [example.read(life, rules) for life in lives]
    senses = np.concatenate([part.senses for part in parts], dtype=float)
    wanted = np.concatenate([_intentions(part, rules) for part in parts])
    senses[:, lonely_senses(rules)] = 0
    count = min(len(senses), _MOST_ROWS)
    kept = np.arange(count) * len(senses) // count
    return Rows(senses[kept], wanted[kept], np.full(count, 1 / count))


def _intentions(samples: Samples, rules: Rules) -> Doubles:
    wanted, turn = samples.actions.astype(float), rules.actions.index("turn")
    turned = np.convolve(wanted[:, turn], np.ones(_LOOK_AHEAD))[_LOOK_AHEAD - 1 :]
    wanted[:, turn] = np.clip(turned * TURN_RATE * STRIDE / _FULL_TURN, -1, 1)
    if "fire" in rules.actions:
        fire = rules.actions.index("fire")
        wanted[:, fire] = 2 * wanted[:, fire].clip(0) - 1  # a trigger at rest is recorded as 0
    return wanted


def read_as(reading: Reading, rows: Rows, rules: Rules) -> Rows:
    senses, wanted, importance = rows
    if not reading.heeds_rests:
        moves = wanted[:, rules.actions.index("move")] != 0
        fires = wanted[:, rules.actions.index("fire")] > -1 if "fire" in rules.actions else False
        importance = importance * np.where(moves | fires, 1, _FAINT)
    if reading.mirrors and not rules.own_senses:  # nothing says how those look in a mirror
        senses, wanted = senses.copy(), wanted.copy()
        senses[::2] = senses[::2] @ _mirror(rules)
        wanted[::2, rules.actions.index("turn")] *= -1
    return Rows(senses, wanted, importance / importance.sum())


def _mirror(rules: Rules) -> Doubles:
    names, twins = list(rules.senses), {"left": "right", "right": "left"}
    mirror = np.zeros((len(names), len(names)))
    for number, name in enumerate(names):
        twin = "_".join(twins.get(word, word) for word in name.split("_"))
        mirror[number, names.index(twin)] = -1 if name.endswith("_side") else 1
    return mirror
