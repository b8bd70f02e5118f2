"""Whether drops follow a player's taste, and whether they are usable.

python -m tests.benchmarks.armoury.taste [--first-seed N]
"""

import argparse

import numpy as np

from drillyard_sim.armoury import breeding
from drillyard_sim.armoury.rack import Rack
from drillyard_sim.engine.constants import BEATS, RELOAD_TICKS
from drillyard_sim.files.weapons import shipped_weapons
from drillyard_sim.lab.intervals import compare, estimate
from tests.benchmarks.armoury.players import play, traits
from tests.sim.shooting import damage_after, fence, shooter

SEEDS, DROPS, ENDS = 20, 30, 5


def games(seeds, trait=None, choosy=True):
    stock = shipped_weapons()
    return [list(play(Rack(seed, stock=stock), DROPS, seed, trait, choosy)) for seed in seeds]


def means(played, trait, drops):
    return [np.mean([getattr(traits(drop), trait) for drop in game[drops]]) for game in played]


def written(interval):
    return f"{interval.value:.3g} ({interval.low:.3g} to {interval.high:.3g})"


def usable_share(played):
    """Those with which one burst wounds a row of targets 100 units away, in the arena."""
    drops = [drop for game in played for drop in game]
    wounds = [damage_after(shooter(drop, fence()), BEATS * RELOAD_TICKS).sum() for drop in drops]
    return f"{np.count_nonzero(wounds)} of {len(drops)}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--first-seed", type=int, default=1000)
    first_seed = parser.parse_args().first_seed
    seeds, first, last = range(first_seed, first_seed + SEEDS), slice(ENDS), slice(-ENDS, None)
    control = games(seeds)
    print("| Trait | Player | First five drops | Last five | Against random | Seeds above random |")
    print("|---" * 6 + "|")
    tasteful = {}
    for trait in ("spread", "weave"):
        chance = means(control, trait, last)
        tasteful[trait] = games(seeds, trait)
        players = {
            "Random": control,
            "Fires its favourite, takes drops at random": games(seeds, trait, choosy=False),
            "Fires and takes by taste": tasteful[trait],
        }
        for player, played in players.items():
            late = means(played, trait, last)
            versus = (
                f"{written(compare(late, chance, np.mean)[1])} | {sum(np.greater(late, chance))}"
            )
            versus = " | " if played is control else versus
            print(
                f"| {trait} | {player} | {np.mean(means(played, trait, first)):.3g} "
                f"| {written(estimate(late, np.mean))} | {versus} |",
                flush=True,
            )
    print(f"Usable: random {usable_share(control)}, spread {usable_share(tasteful['spread'])}")
    breeding._MOST_TRIES = 1
    print(f"Usable, with every child offered: random {usable_share(games(seeds))}")


if __name__ == "__main__":
    main()
