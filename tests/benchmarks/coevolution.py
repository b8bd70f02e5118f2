"""Whether later teams of `duel` beat earlier ones, and a team whose enemy never learned.

python -m tests.benchmarks.coevolution
"""

import time
from collections import defaultdict

import numpy as np

from drillyard_sim.battle import Battle
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.lab.intervals import estimate
from drillyard_sim.training import Training

DUEL = shipped_scenario("duel")
SEEDS = range(9001, 9081)
MINUTES = (1, 3, 8, 20)
TICKS_A_MINUTE = 1800
POINTS = {"blue": 1, "draw": 0.5, "red": 0}


def points(team, opponent, seed):
    """Its share of a game on each side."""
    as_blue = POINTS[Battle(team, opponent, DUEL, seed).finish().winner]
    as_red = 1 - POINTS[Battle(opponent, team, DUEL, seed).finish().winner]
    return (as_blue + as_red) / 2


def measure(seed):
    training, control = Training(DUEL, seed=seed), Training(DUEL, seed=seed)
    control.world.red.birth_rate = 0  # so the same recruits stay, on the same terms
    teams, start = {}, time.process_time()
    for minutes in MINUTES:
        training.advance(minutes * TICKS_A_MINUTE - training.tick)
        teams[minutes] = {"blue": training.team(), "red": training.rival_team()}
    middle = time.process_time()
    control.advance(training.tick)
    yield "microseconds a tick", 1e6 * (middle - start) / training.tick
    yield "the same with red frozen", 1e6 * (time.process_time() - middle) / training.tick
    for side, name in enumerate(("blue", "red")):
        late = teams[MINUTES[-1]][name]
        yield f"{name}'s hits a life", training.recent_outcomes(side)["hits"]
        yield f"{name} against the control", points(late, control.team(), seed)
        for minutes in MINUTES[:-1]:
            for other, early in teams[minutes].items():
                yield f"{name} against {other} of minute {minutes}", points(late, early, seed)


def main():
    results = defaultdict(list)
    for seed in SEEDS:
        for name, value in measure(seed):
            results[name].append(value)
        print(f"seed {seed} is done", flush=True)
    for rival in ("the control", *(f"of minute {minutes}" for minutes in MINUTES[:-1])):
        rows = [values for name, values in results.items() if name.endswith(rival)]
        results[f"all: {rival}"] = np.mean(rows, axis=0).tolist()
    for name, values in results.items():
        mean, low, high = estimate(values, np.mean)
        behind = sum(value < 0.5 for value in values)
        spread = f"least {min(values):.2f}, {behind} seeds under 0.5"
        print(f"{name}: {mean:.2f} ({low:.2f} to {high:.2f}); {spread}")


if __name__ == "__main__":
    main()
