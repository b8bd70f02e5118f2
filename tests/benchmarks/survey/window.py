"""The survey of the window: how long each feature takes, and its longest frame.

python -m tests.benchmarks.survey.window [--seed N] [--only TEXT] [--cpu]
"""

import argparse
import contextlib
import gc
import inspect
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.app.window.display import has_xvfb, virtual_display
from tests.app.window.player import Player
from tests.benchmarks.survey.table import COMPILE_LIBRARY

REMARK = """A time runs from the first click until the work is done. A frame is the wait from one \
picture to the next: the update, and building and submitting the picture, but not filling its \
pixels. Frames over {limit:.0f} ms are in bold."""
LONGEST_FRAME = 0.1


class Surveyor(Player):
    """A player with a stopwatch, in a home folder of its own."""

    def __init__(self, clock):
        self.clock, self.window, self.costs = clock, None, {}
        self._shown_at = self._longest = 0.0

    def launch(self, file=None, seed=1):
        from drillyard_app.window.launch import create_window

        window = create_window(file, seed)
        window._enable_event_queue = False  # as in the event loop
        window.flip = self._show
        window.set_size(1280, 720)
        gc.collect()  # what earlier windows left
        self._shown_at = self.clock()  # until now there was no window to freeze
        super().__init__(window)

    def _show(self):
        self.window.ctx.gc()
        self.window.ctx.flush()
        self._longest = max(self._longest, self.clock() - self._shown_at)
        self._shown_at = self.clock()

    def wait(self, frames=1):
        for _ in range(frames):
            if not self.window.closed:
                self.window.dispatch_events()
                self.window.on_update(1 / 30)
            if not self.window.closed:
                self.window.gui.invalidate()
                self.window.draw(0)

    def idle_until(self, condition):
        """It leaves the processor to threads and children between frames, as the game does."""

        def rest():
            before = self.clock()
            time.sleep(0.02)
            self._shown_at += self.clock() - before

        self.wait_until(lambda: condition() or rest())

    def idle(self, seconds):
        end = time.monotonic() + seconds
        self.idle_until(lambda: time.monotonic() > end)

    def run_on(self, ticks=1):
        stage = self.game.screen.stage
        end, stage.pacer.paused = stage.tick + ticks, False
        self.wait_until(lambda: stage.tick >= end or stage.is_over)

    def chord(self, name):
        from pyglet.window import key

        for event in ("on_key_press", "on_key_release"):
            self.window.dispatch_event(event, getattr(key, name), key.MOD_CTRL)
            self.wait()
        self.window.dispatch_event("on_key_release", key.LCTRL, 0)
        self.wait()

    @contextlib.contextmanager
    def timing(self, feature):
        start = self._shown_at = self.clock()
        self._longest = 0.0
        yield
        if not self.window.closed:
            self.wait()
            assert not self.game.services.dialogs.is_open, self.window.gui.widgets.texts[-2:]
        self.costs[feature] = self.clock() - start, self._longest


def costs_of(tour, clock):
    """The tour works in an empty folder."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["DRILLYARD_HOME"] = str(Path("home").absolute())
        surveyor = Surveyor(clock)
        try:
            tour(surveyor)
        finally:
            if surveyor.window:
                surveyor.window.close()
    return surveyor.costs


def start_up(surveyor):
    with surveyor.timing("start-up"):
        surveyor.launch()
        surveyor.run_on()


def print_rows(scaled, only, *runs):
    cells = defaultdict(list)
    for costs in runs:
        for feature, (seconds, frame) in costs.items():
            stress = "**" * (frame > LONGEST_FRAME)
            cells[feature] += f"{seconds:.2f} s", f"{stress}{1000 * frame:.0f} ms{stress}"
    for feature, figures in cells.items():
        if only in f"{feature} {scaled}":
            print(f"| {feature} | {scaled} | {' | '.join([*figures, '', ''][:4])} |", flush=True)


def main(seed, only, clock=time.perf_counter):
    print(f"\n## Window\n\n{REMARK.format(limit=1000 * LONGEST_FRAME)}\n")
    print("| Feature | Scaled | Small | Longest frame | Large | Longest frame |")
    print("|---|---" + "|--:" * 4 + "|", flush=True)
    with contextlib.ExitStack() as stack:
        if has_xvfb():
            os.environ["DISPLAY"] = stack.enter_context(virtual_display())
        if sys.dont_write_bytecode:  # a player's Python keeps its bytecode
            del os.environ["PYTHONDONTWRITEBYTECODE"]
            scratch = stack.enter_context(tempfile.TemporaryDirectory())
            sys.pycache_prefix = os.environ.setdefault("PYTHONPYCACHEPREFIX", scratch)
        loading = "from drillyard_app.window.interpreter import load_game; load_game()"
        for program in (loading, COMPILE_LIBRARY):
            subprocess.run([sys.executable, "-c", program], check=True)  # which fills the caches
        print_rows("", only, costs_of(start_up, clock))
        # Only now, or the start-up would find numba loaded.
        from tests.benchmarks.survey.inputs import sizes
        from tests.benchmarks.survey.window_tours import TOURS

        for scaled, tour, details in TOURS:
            if only in scaled or only in inspect.getsource(tour).partition("def ")[2]:
                runs = (costs_of(lambda s, z=z: tour(s, z, *details), clock) for z in sizes(seed))  # noqa: B023
                print_rows(scaled, only, *runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1, help="of the random inputs")
    parser.add_argument("--only", default="", help="keep the rows with this in them")
    parser.add_argument(
        "--cpu",
        action="store_true",
        help="count the processor time of all threads: for a busy machine, as it hides waits",
    )
    options = parser.parse_args()
    main(options.seed, options.only, time.process_time if options.cpu else time.perf_counter)
