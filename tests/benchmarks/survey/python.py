"""Times each of `features.py` in a forked process, so that none inherits another's memory."""

import contextlib
import multiprocessing
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import drillyard_sim as drillyard
import rtneat
from drillyard_sim import warmup
from tests.benchmarks.survey.features import FEATURES
from tests.benchmarks.survey.inputs import sizes
from tests.benchmarks.survey.table import Cost, print_head, print_row


def load_kernels():
    """Start-up has rows of its own, in the command line's table."""
    if not warmup.is_warm():
        warmup.warm_up(print)
    drillyard.Training("wall").advance(900)
    drillyard.fight(drillyard.arm("marksmen", "ember-dart"), "rushers", custom_weapons=True)
    rtneat.Population(1, 1, 10).run(lambda network: network([0])[0], budget=30)


def _peak_megabytes():
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def _measure(number, size):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        work = FEATURES[number][2](size)
        Path("/proc/self/clear_refs").write_text("5")  # Linux then counts the peak from now
        before, start = _peak_megabytes(), time.perf_counter()
        work()
        return Cost(time.perf_counter() - start, _peak_megabytes() - before)


def _in_a_fork(number, size):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(_measure, number, size).result()


def main(seed, only):
    load_kernels()
    print_head("Python", "Memory is the most that the work adds to a process that holds its input.")
    for number, (name, scaled, _) in enumerate(FEATURES):
        if only.lower() in name.lower():
            print_row(name, scaled, *(_in_a_fork(number, size) for size in sizes(seed)))
