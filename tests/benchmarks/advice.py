"""What the shipped advice gains, how wrong advice fades, and what advice costs.

python -m tests.benchmarks.advice
"""

import math
import time
from statistics import mean, median

import numpy as np

from drillyard_sim.coaching.advice import load_advice
from drillyard_sim.commands import Advise, Set
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.lab.intervals import estimate
from drillyard_sim.rules import STANDARD
from drillyard_sim.training import Training
from tests.sim.helpers import influence, seconds_to_learn

SEEDS = range(7001, 7021)
LIMIT = 300
RUN_AWAY = "always move forward\nif enemy_side > 0 then turn right else turn left"


def started(exercise, seed, text=None):
    training = Training(shipped_scenario(exercise), seed=seed)
    if text:
        training.send(Advise(text))
    return training


def summary(times):
    middle, low, high = (
        f"over {LIMIT}" if each == math.inf else f"{each:.0f}"
        for each in estimate(times, np.median)
    )
    return f"{middle} ({low} to {high}) | {times.count(math.inf)}"


def gains():
    for exercise, path in shipped("advice").items():
        cells = [
            summary([seconds_to_learn(started(exercise, seed, text), LIMIT) for seed in SEEDS])
            for text in (None, load_advice(path, STANDARD))
        ]
        print(f"| `{exercise}` | {' | '.join(cells)} |", flush=True)


def unlearning(trained_seconds):
    def say(training):
        return mean(influence(brain.genome, STANDARD) for brain in training.team().brains)

    shares, rates = [], []
    for seed in SEEDS:
        training = started("wall", seed)
        training.advance(trained_seconds * TICKS_PER_SECOND)
        training.send(Advise(RUN_AWAY))
        at_first = say(training)
        training.advance(90 * TICKS_PER_SECOND)
        shares.append(say(training) / at_first)
        rates.append(training.success_rate)
    print(
        f"90 s after wrong advice at {trained_seconds} s: influence {estimate(shares, np.mean)}, "
        f"most {max(shares):.2f}; {sum(rate >= 0.9 for rate in rates)} teams at 90%",
        flush=True,
    )


def processor_time(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def costs():
    text = load_advice(shipped("advice")["wall"], STANDARD)
    for size in (50, 5000):
        training = started("wall", 1)
        training.send(Set("population", size))
        seconds = processor_time(lambda training=training: training.send(Advise(text)))
        print(f"Grafting on {size} brains: {seconds * 1e3:.0f} ms")
    # Advice that pushes nothing leaves behaviour, and so the cost of physics, as it is.
    silent = "\n".join(f"{line} 0" for line in text.splitlines()[2:])
    ticks = {None: [], silent: []}
    for seed in SEEDS:
        for given, times in ticks.items():
            training = started("wall", seed, given)
            training.advance(1)
            times.append(processor_time(lambda training=training: training.advance(380)) / 380)
    print(
        "A tick without and with advice, µs:", *(f"{median(t) * 1e6:.1f}" for t in ticks.values())
    )


if __name__ == "__main__":
    unlearning(0)
    unlearning(120)
    costs()
    gains()
