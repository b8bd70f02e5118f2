"""Scripted players of a rack. Between two drops, each fires 20 volleys."""

from functools import cache

import numpy as np

from drillyard_sim.armoury.patterns import patterns_of
from drillyard_sim.armoury.rack import SLOTS
from drillyard_sim.armoury.traits import traits_of

VOLLEYS_PER_DROP = 20


@cache
def traits(weapon):
    return traits_of(patterns_of([weapon]))


def play(rack, drops, seed, trait=None, choosy=True):
    """Yield each drop.

    With a `trait`, the player fires the weapon that has most of it. If `choosy`, it also takes
    only drops with more of it than its least. Whatever else it does at random.
    """
    rng = np.random.default_rng([seed, 1])

    def liking(weapon):
        return getattr(traits(weapon), trait) if trait else rng.random()

    for _ in range(drops):
        likings = [liking(weapon) for weapon in rack.weapons]
        rack.fired(int(np.argmax(likings)), VOLLEYS_PER_DROP)
        drop = rack.drop().weapon
        yield drop
        if trait and choosy:
            if liking(drop) > min(likings):
                rack.take(int(np.argmin(likings)), drop)
        elif rng.random() < 0.5:
            rack.take(int(rng.integers(SLOTS)), drop)
