"""Whether growing networks and species help: an exercise with each of them switched off.

python -m tests.benchmarks.topology [--seeds 10] [--first-seed 301] [--seconds 2000] [EXERCISE]
"""

import argparse
import math
from statistics import median

from msgspec.structs import replace

from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.training import Training
from tests.benchmarks.learning import in_seconds
from tests.sim.helpers import seconds_to_learn

FIXED = {"add_node": 0.0, "add_link": 0.0, "toggle_link": 0.0, "delete_per_link": 0.0}
ONE_SPECIES = {"target_species": 1, "first_threshold": 1e6}
VARIANTS = {
    "As shipped": {},
    "Fixed networks": FIXED,
    "One species": ONE_SPECIES,
    "Fixed networks, one species": FIXED | ONE_SPECIES,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercise", nargs="?", default="maze")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=301)
    parser.add_argument("--seconds", type=int, default=2000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    shipped = shipped_scenario(options.exercise)
    print(
        "| Variant | 90% within, s | Seeds that never held it | Each seed, s |\n" + "|---" * 4 + "|"
    )
    for name, changes in VARIANTS.items():
        scenario = replace(shipped, evolution=replace(shipped.evolution, **changes))
        times = [seconds_to_learn(Training(scenario, seed=seed), options.seconds) for seed in seeds]
        print(
            f"| {name} | {in_seconds(median(times))} | {times.count(math.inf)} "
            f"| {'; '.join(map(in_seconds, sorted(times)))} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
