"""Fully wired recruits against those that start from one link (FS-NEAT).

python -m tests.benchmarks.wiring [--seeds 10] [--first-seed 301]
"""

import argparse
import math
from statistics import median

from msgspec.structs import replace

from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.team import fighters_among
from drillyard_sim.training import Training
from tests.benchmarks.learning import in_seconds
from tests.sim.helpers import seconds_to_learn

LIMIT_SECONDS = 1200


def run(exercise, start, seed):
    scenario = shipped_scenario(exercise)
    scenario = replace(scenario, evolution=replace(scenario.evolution, start=start))
    training = Training(scenario, seed=seed)
    seconds, team = seconds_to_learn(training, LIMIT_SECONDS), training.team()
    [champion], senses = fighters_among(team.brains, 1), len(team.senses)
    return seconds, sum(node < senses for node in champion.genome.useful_nodes(senses))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=301)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print("| Exercise | Wiring | 90% within, s | Never | Senses wired |\n" + "|---" * 5 + "|")
    for exercise in "seek", "shoot":
        for start in "full", "one-link":
            times, senses = zip(*(run(exercise, start, seed) for seed in seeds), strict=True)
            middle, least, most = (in_seconds(pick(times)) for pick in (median, min, max))
            print(
                f"| `{exercise}` | `{start}` | {middle} ({least} to {most}) "
                f"| {times.count(math.inf)} | {median(senses):g} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
