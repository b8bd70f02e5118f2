"""How soon a team that has learned `seek` gets round a wall that is drawn across its path.

python -m tests.benchmarks.adapting
"""

import math
import statistics
from unittest.mock import patch

from msgspec.structs import replace

from drillyard_sim import shake_up
from drillyard_sim.commands import PutWall
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.training import Training

LIMIT = 600  # game seconds


def seconds_to_adapt(seed):
    """Until 80% of the recent lives succeed again."""
    training = Training(shipped_scenario("seek"), seed=seed)
    training.advance(5400)
    training.send(PutWall(replace(shipped_scenario("wall").walls[0], id=9)))
    training.advance(30 * 20)  # so that the lives from before the wall have left the count
    for seconds in range(30, LIMIT, 10):
        training.advance(300)
        if training.success_rate >= 0.8:
            return seconds
    return math.inf


def main():
    for label, lifetimes in (("With", shake_up.SHAKE_UP_LIFETIMES), ("Without", 0)):
        with patch.object(shake_up, "SHAKE_UP_LIFETIMES", lifetimes):
            times = [seconds_to_adapt(seed) for seed in range(401, 421)]
        median, failed = statistics.median(times), times.count(math.inf)
        print(f"{label} shake-ups: median {median} s; {failed} of 20 not within {LIMIT} s")


if __name__ == "__main__":
    main()
