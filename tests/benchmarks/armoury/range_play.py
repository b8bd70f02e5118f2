"""A scripted player on the firing range, and whether its taste shows in what enemies drop.

Run it as `python -m tests.benchmarks.armoury.range_play [SEEDS [FIRST_SEED]]`.
"""

import math
import sys
import time

import numpy as np

from drillyard_sim.armoury.firing_range import FiringRange
from drillyard_sim.armoury.rack import SLOTS
from drillyard_sim.coaching.rehearsal import Controls
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.weapons import shipped_weapons
from drillyard_sim.lab.intervals import estimate
from tests.benchmarks.armoury.players import traits

REACTION_TICKS = 5
DROPS, ENDS = 30, 5
_THREAT, _PATIENCE = 90, 3 * TICKS_PER_SECOND


class RangePlayer:
    """With a `trait`, it fires the weapon with most of it, and takes drops that beat its least."""

    def __init__(self, field, seed, trait=None):
        self.field, self._trait = field, trait
        self._rng = np.random.default_rng([seed, 2])
        self.dropped, self.fell_in, self.ticks = [], [], 0
        self._score, self._scored_at = 0, 0
        self._detour, self._detour_ends, self._was_at = None, 0, None
        self._choose_slot()

    def play(self, drops):
        field = self.field
        while len(self.dropped) < drops:
            assert self.ticks < (drops + 5) * 60 * TICKS_PER_SECOND, "the player is stuck"
            if field.has_fallen:
                self.fell_in.append(field.wave)
                field.restart()
            while field.offers:
                self._decide(field.offers[0])
            field.controls = self.controls()
            for _ in range(REACTION_TICKS):
                field.advance(1)
                if field.drops > len(self.dropped):
                    self.dropped.append([*field.offers, *(p.weapon for p in field.pickups)][-1])
            self.ticks += REACTION_TICKS

    def controls(self):
        field, here = self.field, self.field.position
        if field.score != self._score or field.breather:
            self._score, self._scored_at = field.score, self.ticks
        is_blocked = field.controls.move > 0 and self._was_at and math.dist(here, self._was_at) < 3
        self._was_at = here
        if self.ticks >= self._detour_ends + 15 and is_blocked:
            self._detour = tuple(here + self._rng.normal(0, 200, 2))
            self._detour_ends = self.ticks + 25
        if self.ticks < self._detour_ends:
            return Controls(self._detour, 1)
        enemy = min(field.enemies, key=lambda at: math.dist(at, here), default=None)
        distance = math.dist(enemy, here) if enemy else math.inf
        if field.pickups and distance > _THREAT:
            return Controls(field.pickups[0].at, 1)
        if not enemy:
            return Controls(field.controls.aim)
        stand_off = 30 + 80 * traits(field.rack.weapons[field.slot]).focus
        closes_in = distance > stand_off or self.ticks - self._scored_at > _PATIENCE
        aim = tuple(enemy + self._rng.normal(0, 0.08 * distance, 2))  # a hand isn't steady
        return Controls(aim, float(closes_in), True)

    def _liking(self, weapon):
        return getattr(traits(weapon), self._trait) if self._trait else self._rng.random()

    def _choose_slot(self):
        self.field.select(int(np.argmax([self._liking(w) for w in self.field.rack.weapons])))

    def _decide(self, offer):
        field = self.field
        likings = [self._liking(weapon) for weapon in field.rack.weapons]
        if self._trait and self._liking(offer) > min(likings):
            field.take(int(np.argmin(likings)))
        elif not self._trait and self._rng.random() < 0.5:
            field.take(int(self._rng.integers(SLOTS)))
        else:
            field.leave()
        self._choose_slot()


def interval(values):
    """The mean, with its 95% bootstrap interval."""
    mean, low, high = estimate(list(values), np.mean)
    return f"{mean:.1f} ({low:.1f} to {high:.1f})"


def main(seeds=20, first_seed=1000):
    stock, lasts = shipped_weapons(), []
    for trait in ("spread", None):
        players, start = [], time.process_time()
        for seed in range(first_seed, first_seed + seeds):
            players.append(RangePlayer(FiringRange(seed, stock=stock), seed, trait))
            players[-1].play(DROPS)
        ticks = sum(player.ticks for player in players)
        cost = (time.process_time() - start) / ticks
        spreads = np.array([[traits(w).spread for w in p.dropped[:DROPS]] for p in players])
        first, last = spreads[:, :ENDS].mean(axis=1), spreads[:, -ENDS:].mean(axis=1)
        lasts.append(last)
        falls = [wave for player in players for wave in player.fell_in]
        paces = [player.ticks / TICKS_PER_SECOND / DROPS for player in players]
        print(f"Favouring {trait}: first {interval(first)}, last {interval(last)}")
        print(f"  change {interval(last - first)}; {cost * 1e3:.2f} ms a tick, all told")
        print(f"  a drop every {np.mean(paces):.1f} s ({min(paces):.1f} to {max(paces):.1f})")
        print(f"  fell in waves {sorted(falls)}")
    lead = lasts[0] - lasts[1]
    print(f"Lead in the last drops: {interval(lead)}, ahead in {(lead > 0).sum()} of {seeds}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
