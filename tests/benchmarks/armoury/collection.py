"""CPU time of a collection of 500 weapons: python -m tests.benchmarks.armoury.collection"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from drillyard_app.window.launch import create_window
from drillyard_sim.files.collection import Collection
from drillyard_sim.files.weapons import WEAPON, shipped_weapons
from tests.app.window.display import virtual_display
from tests.app.window.player import Player


def fill(folder, count):
    """Variations on the shipped weapons, each the child of the two before it."""
    rng, stock, line = np.random.default_rng(1), shipped_weapons(), []
    folder.mkdir()
    for number in range(count):
        base = stock[number % len(stock)]
        weights = (base.genome.weights * rng.uniform(0.9, 1.1, len(base.genome.weights))).tolist()
        parents = tuple(each.fingerprint for each in line[-2:])
        line.append(replace(base, genome=replace(base.genome, weights=weights), parents=parents))
        named = replace(line[-1], name=f"Weapon {number}")
        (folder / f"{number:04}.weapon").write_bytes(WEAPON.wrap(named))


def report(what, action, times=1):
    costs = []
    for _ in range(times):
        start = time.thread_time()
        action()
        costs.append(1000 * (time.thread_time() - start))
    print(f"{what}: median {statistics.median(costs):.1f} ms, worst {max(costs):.1f} ms")


def main():
    with tempfile.TemporaryDirectory() as home, virtual_display() as display:
        os.environ.update(DRILLYARD_HOME=home, DISPLAY=display)
        fill(folder := Path(home, "weapons"), 500)
        report("start-up", lambda: Collection(folder))
        report("a frame of reading ahead", Collection(folder).read_ahead, 60)
        report("reading all at once", (collection := Collection(folder)).refresh)
        report("looking for changes", collection.refresh, 5)
        player = Player(create_window(None, 1))
        player.click("Armoury")
        player.click("Collection")
        player.wait(15)
        report("a frame of the gallery", player.wait, 100)

        def scroll():
            player.window.dispatch_event("on_mouse_scroll", 300, 300, 0, -1)
            player.wait()

        player.scroll((300, 400), -1)
        report("a frame of scrolling", scroll, 60)
        player.window.close()


if __name__ == "__main__":
    main()
