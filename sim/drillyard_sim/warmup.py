"""The first compile. `python -m drillyard_sim.warmup` does it, printing a line as each step starts.

Importing this module is quick: it loads numba only when it runs.
"""

import contextlib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from rtneat.cache import CORE, cache_folder

_LABELS = ("Building brains", "Raising walls", "Drilling soldiers", "Teaching them to breed")
STEPS = len(_LABELS)


def _marker() -> Path:
    return cache_folder(CORE, Path(__file__).parent / "engine") / "warm"


def is_warm() -> bool:
    return _marker().exists()


def _compile_evolution() -> None:
    import numpy as np

    from drillyard_sim.rules import STANDARD
    from drillyard_sim.team import new_team
    from drillyard_sim.world import pool_of
    from rtneat.core.realtime import replace_worst

    replace_worst(pool_of(new_team(2).brains, STANDARD), np.zeros(1, np.int64))


def warm_up(announce: Callable[[str], None]) -> None:
    """Compile every kernel into the cache, evolution's in a second process meanwhile."""
    labels = iter(_LABELS)
    announce(next(labels))
    with subprocess.Popen([sys.executable, "-m", __spec__.name, "evolution"]):
        from drillyard_sim.commands import PutWall
        from drillyard_sim.scenario import Scenario, Wall
        from drillyard_sim.training import Training

        training = Training(Scenario(population=2, lifetime=30))
        announce(next(labels))
        training.send(PutWall(Wall(start=(0, 0), end=(9, 9), id=1)))
        announce(next(labels))
        training.advance(1)
        announce(next(labels))
    training.advance(100)
    with contextlib.suppress(OSError):
        _marker().touch()


if __name__ == "__main__":
    if sys.argv[1:] == ["evolution"]:
        _compile_evolution()
    else:
        warm_up(lambda label: print(label, flush=True))
