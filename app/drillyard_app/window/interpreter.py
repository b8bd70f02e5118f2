"""Keeping Python's own housekeeping from holding up the window."""

import gc
import importlib
import sys
import time
from functools import cache

from drillyard_app.window import busy

# The window lets go of the interpreter at every OpenGL call, and by default would wait 5 ms
# each time for a thread that works in the background. Even 50 microseconds starve it: numpy
# lets go and takes hold again more often than that, and each time the wait starts afresh.
_THREAD_SWITCH_SECONDS = 0.000005
_NEVER = 2**30
_QUICK_BLOCKS = 300_000  # of memory, beyond which a full collection takes several frames
_QUICK_DELAY, _SLOW_DELAY = 30, 300  # seconds from when one is due


@cache
def load_game() -> int:
    """Bring in numba, the sim and its kernels. Returns how many blocks of memory they hold."""
    importlib.import_module("drillyard_app.window.game")
    from drillyard_sim.scenario import Scenario
    from drillyard_sim.training import Training

    Training(Scenario(population=2)).advance(1)
    gc.freeze()  # collections then pass over all this
    return sys.getallocatedblocks()


class Housekeeper:
    """A full garbage collection stops every thread, for longer the more brains and bodies exist.

    Python would start one whenever they have grown by a quarter, so several in loading a large
    team. Here they are put off, and for longer while they are slow.
    """

    def __init__(self) -> None:
        self._usual = gc.get_threshold(), sys.getswitchinterval()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        self._tidy_at = time.monotonic()

    def update(self) -> None:
        """Call this once the game is loaded."""
        now = time.monotonic()
        if gc.get_count()[2] <= self._usual[0][2]:
            self._tidy_at = now
        elif now > self._tidy_at + _QUICK_DELAY and (
            now > self._tidy_at + _SLOW_DELAY
            or sys.getallocatedblocks() < load_game() + _QUICK_BLOCKS
        ):
            busy.uninterrupted("", gc.collect)  # pymunk's finalizers may take long

    def close(self) -> None:
        gc.set_threshold(*self._usual[0])
        sys.setswitchinterval(self._usual[1])
