"""The first compile. `python -m drillyard_sim.warmup` does it, printing a line as each step starts.

Importing this module is quick: it loads numba only when it runs.
"""

import atexit
import contextlib
import gc
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

lazy import numpy as np

from rtneat.atomic import replace_content
from rtneat.cache import CORE, KERNEL_SUFFIX, cache_folder, cache_root, cant_keep, read_sealed
lazy from drillyard_sim.commands import PutWall
lazy from drillyard_sim.engine.state import ARENA, ARMY, Minds
lazy from drillyard_sim.engine.tick import run_ticks
lazy from drillyard_sim.engine.volleys import steer_pellets
lazy from drillyard_sim.engine.walls import empty_walls
lazy from drillyard_sim.rules import STANDARD
lazy from drillyard_sim.scenario import Scenario, Wall
lazy from drillyard_sim.team import new_team
lazy from drillyard_sim.training import Training
lazy from drillyard_sim.world import pool_of
lazy from rtneat.core.networks import allocate_activations
lazy from rtneat.core.realtime import replace_worst
lazy from rtneat.pools import empty_pool

_LABELS = ("Building brains", "Teaching them to breed", "Raising walls", "Drilling soldiers")
_MODULE = "drillyard_sim.warmup"
_ROOM_BYTES = 4 * 2**20  # more than the kernels take
STEPS = len(_LABELS)


def _marker() -> Path:
    """It lists the files of a finished compile."""
    return cache_folder(CORE, Path(__file__).parent / "engine") / "warm"


def _folders() -> tuple[Path, Path]:
    return cache_folder(CORE), _marker().parent


def is_warm() -> bool:
    try:
        return all(read_sealed(cache_root() / name) for name in _marker().read_text().split())
    except OSError, ValueError:
        return False


def _mark_warm() -> None:
    kept = (path for folder in _folders() for path in folder.glob(f"*{KERNEL_SUFFIX}"))
    names = (f"{path.parent.name}/{path.name}\n" for path in kept if read_sealed(path))
    replace_content(_marker(), "".join(names).encode())


def prepare() -> str:
    """Call this before a compile. It returns what to tell the user.

    Child processes need the kernels too. So if the cache can't be written, a temporary one serves
    until this process ends.
    """
    try:
        for folder in _folders():
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_ROOM_BYTES))
    except OSError as error:
        notice = cant_keep(error)
        with contextlib.suppress(OSError):
            os.environ["NUMBA_CACHE_DIR"] = spare = tempfile.mkdtemp(prefix="drillyard-")
            atexit.register(shutil.rmtree, spare, ignore_errors=True)
        return notice
    if _marker().exists():
        return f"Compiling again, as some of the code in {cache_root()} is damaged or missing."
    return "Compiling for this machine. This happens once, and takes up to half a minute."


def _compile_tick() -> None:
    """Call the tick loop with arguments that take no other kernel to make."""
    pool = empty_pool(1, 1, 2, 1, 1, "synchronous")
    minds = Minds(pool.networks, allocate_activations(pool.genomes, 1), 1)
    walls, patterns = empty_walls(1, 1.0, 1.0), np.zeros((0, 1, 1, 1), np.float32)
    run_ticks(np.zeros(1, ARENA), np.zeros(2, ARMY), walls, (minds, minds), patterns, 0)
    steer_pellets(minds, np.zeros(0, np.int64), np.zeros(0, np.float32))


def warm_up(announce: Callable[[str], None]) -> None:
    """Compile every kernel into the cache: the tick in a second process, and the rest here."""
    labels = iter(_LABELS)
    announce(next(labels))
    # If it fails, the tick is compiled here too, and that shows the error.
    tick = subprocess.Popen(
        [sys.executable, "-P", "-m", _MODULE, "tick"], stderr=subprocess.DEVNULL
    )
    try:
        pool = pool_of(new_team(2).brains, STANDARD)
        announce(next(labels))
        replace_worst(pool, pool.ranking.order[:0], -1)
        announce(next(labels))
        training = Training(Scenario(population=2))
        training.send(PutWall(Wall(start=(0, 0), end=(9, 9), id=1)))
        announce(next(labels))
        tick.wait()
    finally:
        tick.kill()
    training.advance(1)
    with contextlib.suppress(OSError):
        _mark_warm()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the second process is ended too
    gc.disable()  # the compiler makes millions of objects, and this process is short-lived
    if sys.argv[1:] == ["tick"]:
        _compile_tick()
    else:
        warm_up(lambda label: print(label, flush=True))
