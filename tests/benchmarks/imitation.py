"""Whether examples help with a new recording for every seed, and how long imitating takes.

python -m tests.benchmarks.imitation
"""

import math
import time
from statistics import median
from unittest.mock import patch

import numpy as np

from drillyard_sim.coaching import imitation
from drillyard_sim.commands import Imitate
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.training import Training
from tests.benchmarks.learning import in_seconds, seconds_to_learn
from tests.benchmarks.scripted_driver import record

SEEDS = range(3001, 3021)  # those of the shipped experiments, whose control therefore applies
LIMIT = 600
VARIANTS = {
    "As shipped": imitation.READINGS,
    "Never mirrored": [each for each in imitation.READINGS if not each.mirrors],
    "Always mirrored": [each for each in imitation.READINGS if each.mirrors],
}


def main():
    scenario, examples = shipped_scenario("maze"), [record("maze", seed) for seed in SEEDS]
    for name, readings in VARIANTS.items():
        times, costs = [], []
        for seed, example in zip(SEEDS, examples, strict=True):
            training = Training(scenario, seed=seed)
            start = time.process_time()
            with patch.object(imitation, "READINGS", readings):
                training.send(Imitate(example))
            costs.append(time.process_time() - start)
            times.append(seconds_to_learn(training, LIMIT))
        resamples = np.median(np.random.default_rng(0).choice(times, (2000, len(times))), axis=1)
        low, high = map(in_seconds, np.percentile(resamples, [2.5, 97.5], method="nearest"))
        print(
            f"{name}: {in_seconds(median(times))} s ({low} to {high}), "
            f"{times.count(math.inf)} never; imitating takes {1000 * median(costs):.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main()
