"""Whether following a mission's card passes its exam, and doing nothing for as long doesn't.

python -m tests.benchmarks.campaign
"""

import numpy as np
from msgspec.structs import replace

from drillyard_sim.campaign.files import shipped_missions
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.lab.intervals import estimate
from tests.sim.missions import idle, obey

SEEDS = range(9201, 9221)
FEW = 10  # seeds, for the longer checks
LONG_WAIT = 300 * TICKS_PER_SECOND
KEY_STEPS = {"walls": 0, "milestones": 2}  # which luck can make up for


def main():
    print(
        "| Mission | Passed | At once | Restarted | Time | Longest | Idle | Its best | Idle 300 s |"
    )
    for mission in shipped_missions():
        seeds = SEEDS if mission.exercise else SEEDS[:1]  # an army has no seed
        attempts = {seed: obey(mission, seed) for seed in seeds}
        passes = [each for each in attempts.values() if each.score >= mission.pass_mark]
        seconds = [each.exam_ticks[-1] / TICKS_PER_SECOND for each in attempts.values()]
        idled = [idle(mission, seed, each.exam_ticks) for seed, each in attempts.items()]
        waited = [idle(mission, seed, [LONG_WAIT]) for seed in seeds[:FEW]]
        time, low, high = (each or 0 for each in estimate(seconds, np.median))
        cells = (
            mission.idea,
            f"{len(passes)} of {len(seeds)}",
            sum(len(each.exam_ticks) == 1 for each in passes),
            sum(each.restarts > 0 for each in attempts.values()),
            f"{time:.0f} ({low:.0f} to {high:.0f})",
            f"{max(seconds):.0f}",
            sum(each >= mission.pass_mark for each in idled),
            f"{max(idled):.2f}",
            sum(each >= mission.pass_mark for each in waited),
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        if (key := KEY_STEPS.get(mission.key)) is not None:
            short = replace(mission, steps=mission.steps[:key] + mission.steps[key + 1 :])
            passed = sum(obey(short, seed, 0).score >= mission.pass_mark for seed in seeds[:FEW])
            print(f"Without its step {key + 1}, {passed} of {FEW} pass the first exam.")


if __name__ == "__main__":
    main()
