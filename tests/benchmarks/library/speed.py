"""The library's speed beside neat-python and MultiNEAT. It needs uv.

python -m tests.benchmarks.library.speed [--quick] [activation] [offspring] [xor] [start]
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean, median

import numpy as np

from tests.benchmarks.library import speed_multineat as multineat
from tests.benchmarks.library import speed_neat_python as neat_python
from tests.benchmarks.library import speed_rtneat as ours
from tests.benchmarks.library import workload
from tests.benchmarks.timing import seconds

REPEATS = {50: 7, 500: 3, 5000: 1}  # of breeding, by population
MOST_FOR_MULTINEAT = 500  # its cost for each child grows with the population
SAMPLE_SECONDS = 0.03


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def against(theirs, own, unit):
    """How many times as fast we are, with their time beside it."""
    return "not run" if theirs is None else f"{theirs / own:,.1f}x ({theirs / unit:,.0f})"


def median_seconds(works, rounds):
    """The works take turns, so that a change in the machine's load meets them all."""
    samples = [[] for _ in works]
    for _ in range(rounds):
        for work, times in zip(works, samples, strict=True):
            work()
            calls = 1 + int(SAMPLE_SECONDS / seconds(work))
            times.append(mean(seconds(work) for _ in range(calls)))
    return [median(times) for times in samples]


def activation(quick):
    heading(
        "Activation, for each network",
        *("Networks", "Call", "Ours, ns", "Against neat-python (ns)"),
        "Against MultiNEAT's bare Activate (ns)",
    )
    for size in [50] if quick else REPEATS:
        genomes = workload.strangers(size)
        rows = np.random.default_rng(size).uniform(-1, 1, (size, workload.INPUTS)).tolist()
        ticks = [*ours.ticks(genomes, rows), neat_python.tick(genomes, rows)]
        times = [*median_seconds(ticks, 3 if quick else 7), multineat.tick_seconds(genomes, rows)]
        batch, single, *theirs = (time / size for time in times)
        for label, own in (("Batch", batch), ("Network", single)):
            row(f"{size:,}", label, f"{own * 1e9:,.0f}", *(against(t, own, 1e-9) for t in theirs))


def offspring(quick):
    heading(
        "One offspring. Species at the end: ours, neat-python's, then MultiNEAT's",
        *("Population", "Our scheduler", "Ours, us", "Its compiled breeding, us"),
        *("Against neat-python (us)", "Against MultiNEAT's Tick or Epoch (us)", "Species"),
    )
    ours.offspring(workload.families(8), 0, "real-time", held=True)  # loads the kernels
    schedulers = {
        "real-time": multineat.offspring_by_tick,
        "generational": multineat.offspring_by_epoch,
    }
    for size, repeats in ({50: 1} if quick else REPEATS).items():
        measure = partial(median_offspring, workload.families(size))
        python, python_species = measure(neat_python.offspring, repeats)
        for scheduler, peer in schedulers.items():
            native, count = measure(peer, repeats) if size <= MOST_FOR_MULTINEAT else (None, "-")
            for held, label in ((True, "species held"), (False, "species free")):
                breed = partial(ours.offspring, scheduler=scheduler, held=held)
                own, species = measure(breed, max(repeats, 3))
                compiled, _ = measure(partial(breed, compiled_only=True), repeats)
                row(
                    *(f"{size:,}", f"{scheduler}, {label}"),
                    *(f"{own * 1e6:.1f}", f"{compiled * 1e6:.1f}"),
                    *(against(python, own, 1e-6), against(native, own, 1e-6)),
                    f"{species}, {python_species}, {count}",
                )


def median_offspring(genomes, breed, repeats):
    return sorted(breed(genomes, seed) for seed in range(repeats))[repeats // 2]


def xor(quick):
    heading(
        "XOR from Python, until all four outputs are on the right side. Failures are charged",
        *("Library", "Solved", "Mean evaluations when solved", "ms for each solution"),
        "Time against ours",
    )
    ours.solve_xor(0)  # loads the kernels
    seeds = range(1, 3 if quick else 21)
    elapsed, solved = {"rtneat": 0.0, "neat-python": 0.0}, {"rtneat": [], "neat-python": []}
    for seed in seeds:
        for name, library in (("rtneat", ours), ("neat-python", neat_python)):
            elapsed[name] += seconds(partial(note_solution, library, seed, solved[name]))
    cost = {name: elapsed[name] / len(solved[name]) if solved[name] else np.inf for name in solved}
    for name, counts in solved.items():
        evaluations = f"{mean(counts):,.0f}" if counts else "-"
        ratio = f"{cost[name] / cost['rtneat']:.1f}x"
        row(name, f"{len(counts)}/{len(seeds)}", evaluations, f"{cost[name] * 1e3:,.0f}", ratio)


def note_solution(library, seed, solved):
    if evaluations := library.solve_xor(seed):
        solved.append(evaluations)


def start(quick):
    heading(
        "From starting Python to a first result, caches warm", "Library", "s", "Time against ours"
    )
    libraries = {"rtneat": ours, "neat-python": neat_python, "MultiNEAT": multineat}
    with tempfile.TemporaryDirectory() as folder:
        settings = neat_python.write_settings(Path(folder, "settings.ini"))
        pythons = sys.executable, sys.executable, multineat.interpreter()
        runs = [
            partial(subprocess.run, [python, "-c", each.FIRST_RESULT, settings], check=True)
            for python, each in zip(pythons, libraries.values(), strict=True)
        ]
        rounds = [[seconds(run) for run in runs] for _ in range(2 if quick else 6)]
    times = np.median(rounds[1:], axis=0)  # the first round warms the caches
    for name, time in zip(libraries, times, strict=True):
        row(name, f"{time:.2f}", f"{time / times[0]:.2f}x")


def main():
    parts = {part.__name__: part for part in (activation, offspring, xor, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--quick", action="store_true", help="only to see that it works")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()!r}")
    for name in options.parts:
        parts[name](options.quick)


if __name__ == "__main__":
    main()
