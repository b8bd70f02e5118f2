"""The figures of docs/python.md: python -m tests.benchmarks.scripting"""

import runpy
import time

import numpy as np

import drillyard_sim as drillyard
from tests.snippets import ROOT

SEEDS = range(100, 120)


def summary(values):
    means = np.random.default_rng(0).choice(values, (10_000, len(values))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{np.mean(values):.3g} ({low:.3g} to {high:.3g}); {min(values):.3g}..{max(values):.3g}"


def microseconds(work, times):
    started = time.process_time()
    work()
    return (time.process_time() - started) / times * 1e6


def tick_time(rules):
    training = drillyard.Training("seek", rules=rules)
    return microseconds(lambda: training.advance(3000), 3000)


def step_time(agents):
    env = drillyard.parallel_env("seek", agents=agents)
    env.reset(seed=0)
    actions = {agent: env.action_space(agent).sample() for agent in env.agents}
    return microseconds(lambda: [env.step(actions) for _ in range(300)], 300)


def main():
    own = runpy.run_path(str(ROOT / "examples" / "own_sense.py"))
    drillyard.define_rules("lookouts", senses={"well_side": own["well_side"]})
    env = drillyard.parallel_env("seek")
    timings = {
        **{f"tick, {r}": lambda r=r: tick_time(r) for r in ("standard", "lookouts", "dowsers")},
        **{f"step, {n} agents": lambda n=n: step_time(n) for n in (1, 50)},
        "reset": lambda: microseconds(env.reset, 1),
    }
    rounds = [[timing() for timing in timings.values()] for _ in range(7)]
    for label, median in zip(timings, np.median(rounds, axis=0), strict=True):
        print(f"{label}: {median:.0f} us")

    for rules, weight in (("dowsers", 1), ("blind", 1), ("dowsers", 0)):
        distances = [own["distance_after_training"](rules, weight, seed) for seed in SEEDS]
        print(f"{rules}, slider at {weight}: {summary(distances)}")
    success_rates = runpy.run_path(str(ROOT / "examples" / "q_learning.py"))["success_rates"]
    learned, random = zip(*map(success_rates, SEEDS), strict=True)
    print(f"Q-learning: {summary(learned)}\nrandom: {summary(random)}")


if __name__ == "__main__":
    main()
