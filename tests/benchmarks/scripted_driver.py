"""Makes the shipped examples, by steering a rehearsal as coarsely and as late as a person would.

python -m tests.benchmarks.scripted_driver
"""

import math
from collections import deque

import numpy as np

from drillyard_sim.coaching.example import Example
from drillyard_sim.coaching.rehearsal import Controls, Rehearsal
from drillyard_sim.files.examples import EXAMPLE_SUFFIX, save_example
from drillyard_sim.files.folders import scenarios_folder
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rules import STANDARD

ROUTES = {
    "turret": [(260, 330), (290, 500), (385, 565)],  # round to its flank
    "maze": [(520, 280), (500, 345), (290, 365), (300, 430), (400, 545)],
}
LIVES = 5
DELAY = 8  # ticks from seeing to acting: 0.27 s
HAND_TICKS = 6  # the pointer and the key change five times a second at most
AIM_ERROR = 12  # units, each time that the pointer moves
ROUTE_ERROR = 8  # units by which a corner differs from life to life
NEAR = 30  # a corner looks reached from here


def drive(rehearsal: Rehearsal, route: list[tuple[int, int]], rng: np.random.Generator) -> None:
    """One life. The key is down or up, and the pointer jumps from corner to corner."""
    corners = deque(route + rng.normal(0, ROUTE_ERROR, (len(route), 2)))
    seen = deque([rehearsal.position] * DELAY, DELAY)
    rehearsal.controls = Controls(rehearsal.position)
    rehearsal.advance(1)
    lives, aim = len(rehearsal.lives), corners[0]
    while len(rehearsal.lives) == lives:
        if rehearsal.age % HAND_TICKS == 0:
            if corners and math.dist(seen[0], corners[0]) < NEAR:
                corners.popleft()
            if corners:
                aim = corners[0] + rng.normal(0, AIM_ERROR, 2)
            rehearsal.controls = Controls((round(aim[0]), round(aim[1])), move=bool(corners))
        rehearsal.advance(1)
        seen.append(rehearsal.position)


def record(name: str, seed: int = 0) -> Example:
    """Every life is kept, whether or not it met the goal."""
    rehearsal, rng = Rehearsal(shipped_scenario(name), STANDARD, seed), np.random.default_rng(seed)
    for _ in range(LIVES):
        drive(rehearsal, ROUTES[name], rng)
    return rehearsal.example()


if __name__ == "__main__":
    for name in ROUTES:
        example = record(name)
        save_example(example, scenarios_folder() / "examples" / f"{name}{EXAMPLE_SUFFIX}")
        print(example.describe(), [life.met_goal for life in example.lives])
