"""From tallies and sliders to the fitness that evolution ranks by."""

import math

from drillyard_sim.engine.compiling import kernel
from drillyard_sim.engine.constants import LEARNING, SLIDERS
from rtneat.core.compiling import Records

_SLIDER_COUNT = len(SLIDERS)
_NO_SPREAD = 1e-6


@kernel
def judge_brains(armies: Records, side: int, members: Records) -> None:
    """Fitness is the sum over sliders of the slider times the z-score of its tally.

    A learning army has one soldier for each member, in the same order.
    """
    army = armies[side]
    for row in range(army.count):
        members[row].eligible = army.controller[row] == LEARNING and army.lives[row] > 0
        if members[row].eligible:
            members[row].fitness = 0.0
    for slider in range(_SLIDER_COUNT + army.own_sliders):
        tally, tallied, score = army.tally[slider], army.tallied[slider], army.score[slider]
        count = total = squares = 0.0
        for row in range(army.count if army.sliders[slider] else 0):
            counts = 1.0 if tallied[row] > 0 else 0.0
            count += counts
            total += counts * tally[row]
            squares += counts * tally[row] * tally[row]
        mean = total / max(count, 1.0)
        spread = math.sqrt(max(squares / max(count, 1.0) - mean * mean, 0.0))
        scale = army.sliders[slider] / spread if spread > _NO_SPREAD * (1 + abs(mean)) else 0.0
        for row in range(army.count):
            lives = min(tallied[row], army.lives_remembered)
            trust = lives / (lives + army.doubt) if lives > 0 else 0.0
            score[row] = scale * (tally[row] - mean) * trust
        for row in range(army.count if scale else 0):
            members[row].fitness += score[row]
