"""How fast teams learn the shipped exercises, and how well that carries to unseen layouts.

python -m tests.benchmarks.learning [--seeds 10] [--first-seed 301] [EXERCISE...]
"""

import argparse
import math
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.exam import unseen_exam
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.training import Training
from tests.sim.helpers import seconds_to_learn

# Exercise: the least and the most game seconds. Between them, a run ends once it has learned.
RUN_SECONDS = {
    "seek": (300, 300),
    "chaser": (300, 300),
    "shoot": (300, 300),
    "wall": (300, 300),
    "turret": (600, 600),
    "flag": (300, 300),
    "formation": (600, 2000),
    "distance": (1200, 1200),
    "open-maze": (300, 600),
    "maze": (600, 20_000),
}


class Outcome(NamedTuple):
    seconds: float  # until 90% was reached and then held; infinite if it never was
    final_rate: float
    exam: float
    trained: int  # game seconds


def with_random_selection(scenario):
    return replace(scenario, evolution=replace(scenario.evolution, selection="random"))


def in_seconds(seconds):
    return "never" if seconds == math.inf else f"{seconds:,.0f}"


def run(scenario, seed, least, most=None):
    training = Training(scenario, seed=seed)
    learned = seconds_to_learn(training, most or least)
    training.advance(max(least * TICKS_PER_SECOND - training.tick, 0))
    exam = unseen_exam(training.team(), scenario, seed)
    return Outcome(
        learned, training.success_rate, exam.success_rate, training.tick // TICKS_PER_SECOND
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", default=list(RUN_SECONDS))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=301)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(
        "| Exercise | Run, s | 90% within, s | Seeds that never held it | Final rate "
        "| Exam (worst seed) | Random: rate | Random: exam (best seed) |\n" + "|---" * 8 + "|"
    )
    for name in options.exercises:
        scenario, (least, most) = shipped_scenario(name), RUN_SECONDS[name]
        runs = [run(scenario, seed, least, most) for seed in seeds]
        times, rates, exams, trained = zip(*runs, strict=True)
        control = with_random_selection(scenario)
        _, chance_rates, chance_exams, _ = zip(
            *(run(control, seed, int(median(trained))) for seed in seeds), strict=True
        )
        span = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        print(
            f"| `{name}` | {span} | {in_seconds(median(times))} | {times.count(math.inf)} "
            f"| {median(rates):.2f} | {median(exams):.2f} ({min(exams):.2f}) "
            f"| {median(chance_rates):.2f} "
            f"| {median(chance_exams):.2f} ({max(chance_exams):.2f}) |",
            flush=True,
        )


if __name__ == "__main__":
    main()
