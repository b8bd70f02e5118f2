"""How much faster several workers play a tournament than one, start-up included.

    python -m tests.benchmarks.tournament [PATH...] [--seeds N] [--jobs N...]

Run it on two idle cores or more. It exits with 1 if the games differ, or if the first number of
workers is below the target, which is for two.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from drillyard_sim.jobs.processes import ensure_compiled
from tests.benchmarks.timing import seconds

TARGET = 1.8


def play(arguments, workers, out):
    command = [sys.executable, "-m", "drillyard_app", "tournament", *arguments]
    command += ["--jobs", str(workers), "--out", str(out)]
    taken = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    games = (out / "games.csv").read_bytes()
    print(f"--jobs {workers}: {len(games.splitlines()) - 1:,} games in {taken:.1f} s", flush=True)
    return taken, games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=["marksmen", "rushers"])
    parser.add_argument("--seeds", default="600")
    parser.add_argument("--jobs", nargs="+", type=int, default=[2])
    options = parser.parse_args()
    ensure_compiled()
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [*options.paths, "--seeds", options.seeds]
        runs = [play(arguments, n, Path(scratch, str(n))) for n in (1, *options.jobs)]
    (alone, games), *others = runs
    for workers, (taken, again) in zip(options.jobs, others, strict=True):
        print(f"{workers} workers give {alone / taken:.2f}x. Same games: {games == again}")
    sys.exit(alone / others[0][0] < TARGET or any(again != games for _, again in others))


if __name__ == "__main__":
    main()
