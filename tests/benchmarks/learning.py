"""How fast teams learn the shipped exercises, and how well that carries to unseen layouts.

python -m tests.benchmarks.learning [--seeds 20] [--first-seed 201] [EXERCISE...]
"""

import argparse
import math
import statistics
from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.engine.constants import RECENT_LIVES, SUCCESS, TICKS_PER_SECOND
from drillyard_sim.exam import unseen_exam
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.training import Training

RUN_SECONDS = {"seek": 300, "wall": 300, "shoot": 300, "turret": 900}
HOLD_LIVES = 100


class Outcome(NamedTuple):
    seconds: float  # until 90% was reached and then held; infinite if it never was
    final_rate: float
    exam: float


def seconds_to_learn(training, limit):
    """Train until 90% of the last 50 lives succeed for 100 lives on end; say when that began."""
    army, results = training.world.blue, []
    reached_at, held = None, 0
    while training.tick < limit * TICKS_PER_SECOND:
        training.advance(TICKS_PER_SECOND)
        for life in range(len(results), army.finished):
            results.append(army.outcomes[SUCCESS, life % RECENT_LIVES])
            if sum(results[-RECENT_LIVES:]) < 0.9 * RECENT_LIVES:
                reached_at = None
            elif reached_at is None:
                reached_at, held = training.tick / TICKS_PER_SECOND, 0
            elif (held := held + 1) == HOLD_LIVES:
                return reached_at
    return math.inf


def with_random_selection(scenario):
    return replace(scenario, evolution=replace(scenario.evolution, selection="random"))


def run(scenario, seed, seconds):
    training = Training(scenario, seed=seed)
    learned = seconds_to_learn(training, seconds)
    training.advance(seconds * TICKS_PER_SECOND - training.tick)
    exam = unseen_exam(training.team(), scenario, seed)
    return Outcome(learned, training.success_rate, exam.success_rate)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", default=list(RUN_SECONDS))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=201)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(
        "| Exercise | Run, s | 90% within, s | Seeds that never held it | Final rate "
        "| Exam (worst seed) | Exam, random selection (best seed) |\n" + "|---" * 7 + "|"
    )
    for name in options.exercises:
        scenario, seconds = shipped_scenario(name), RUN_SECONDS[name]
        times, rates, exams = zip(*(run(scenario, seed, seconds) for seed in seeds), strict=True)
        control = [run(with_random_selection(scenario), seed, seconds).exam for seed in seeds]
        median = statistics.median
        print(
            f"| `{name}` | {seconds} | {median(times):.0f} | {times.count(math.inf)} "
            f"| {median(rates):.2f} | {median(exams):.2f} ({min(exams):.2f}) "
            f"| {median(control):.2f} ({max(control):.2f}) |",
            flush=True,
        )


if __name__ == "__main__":
    main()
