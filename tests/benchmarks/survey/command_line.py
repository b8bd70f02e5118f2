"""Times whole commands, as a user runs them.

It imports nothing heavy, as a child's peak memory counts from the size of its parent.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.survey.table import COMPILE_LIBRARY, Cost, print_head, print_row

_SCALES = {
    "soldiers": "500 to 5,000 soldiers",
    "walls": "200 to 2,000 walls",
    "enemies": "100 to 1,000 enemies",
    "neurons": "50 to 500 neurons",
}
_SOLDIERS, _TRAIN = _SCALES["soldiers"], "train --out out.team"
_BRIEFLY, _FEW = f"{_TRAIN} soldiers.toml --population 100~ --ticks 30", "100 to 1,000 soldiers"
_FIRST_COMPILE = "first compile"

# The feature, what is scaled, and the command. For the large input, a zero takes the place of `~`.
COMMANDS = [
    ("start-up, help", "", "--help"),
    ("start-up, a command's help", "", "train --help"),
    ("start-up, first result", "", f"{_TRAIN} seek --ticks 1"),
    ("start-up, Python, import", "", "python import drillyard_sim"),
    ("start-up, Python, first result", "", "python import drillyard_sim as d; d.Training('seek')"),
    (_FIRST_COMPILE, "", f"{_TRAIN} seek --ticks 1"),
    ("train", "3,000 to 30,000 ticks", f"{_TRAIN} wall --ticks 3000~"),
    *(
        ("train, 100 ticks", scale, f"{_TRAIN} {axis}.toml --team {axis}.team --ticks 100")
        for axis, scale in _SCALES.items()
    ),
    ("train with advice", _FEW, f"{_BRIEFLY} --advice wall"),
    ("train with an example", _FEW, f"{_BRIEFLY} --example turret"),
    (
        "train armed, set a milestone",
        _FEW,
        f"{_BRIEFLY} --weapon ember-dart --milestone M",
    ),
    ("train with a GIF time-lapse", _FEW, f"{_BRIEFLY} --gif out.gif"),
    ("train through a course", "100 to 1,000 edits", f"{_TRAIN} course.toml"),
    ("co-evolution", "1,000 to 10,000 ticks", f"{_TRAIN} duel --ticks 1000~ --rival-out red.team"),
    ("exam, lives of 30 ticks", _SOLDIERS, "exam soldiers.team soldiers.toml"),
    ("exam on unseen layouts", "4 to 40 layouts", "exam walls.team wall --unseen 4~"),
    (
        "battle, with a replay",
        "50 to 500 a side",
        "battle walls.team rushers --army 50~ --replay out.replay",
    ),
    ("tournament", "6 to 60 games", "tournament teams --seeds 1~ --army 10 --out results"),
    ("spar", "10 to 100 matches", "spar --against teams --matches 10~ --army 10 --out best.team"),
    ("experiment, with plots", "2 to 20 runs", "experiment experiment.toml --out study"),
    ("check a scenario", _SCALES["walls"], "check walls.toml"),
    ("check a team", _SOLDIERS, "check soldiers.team"),
    ("check a team, imported from OpenNERO", _SOLDIERS, "check opennero.txt"),
    ("check a run", _SOLDIERS, "check a.run"),
    ("check a replay", _SOLDIERS, "check a.replay"),
    ("check a course", "100 to 1,000 edits", "check course.toml"),
]


def _start(command, folder, **environment):
    code = command.removeprefix("python ")
    arguments = ["-c", code] if code != command else ["-m", "drillyard_app", *shlex.split(command)]
    with Path(folder, "said.txt").open("w") as said:
        return subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | environment,
            stdout=said,
            stderr=said,
        )


def _measure(command, folder, **environment):
    start = time.perf_counter()
    _, status, usage = os.wait4(_start(command, folder, **environment).pid, 0)
    if status:
        sys.exit(f"`{command}` failed: {Path(folder, 'said.txt').read_text()}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def _resuming(folder, soldiers):
    """Kill a training once it has a checkpoint, and time what it takes to go on from there."""
    command = f"train wall --population {soldiers} --out resumed.team --ticks"
    training = _start(f"{command} 100000000", folder)
    while training.poll() is None and not any(folder.glob(".resumed.team.checkpoint/*.run")):
        time.sleep(0.05)
    training.kill()
    training.wait()
    cost = _measure(f"{command} 30", folder)
    assert "Resuming" in Path(folder, "said.txt").read_text()
    return cost


def main(seed, only):
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        os.environ["DRILLYARD_HOME"] = scratch
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python keeps its bytecode
        os.environ.setdefault("PYTHONPYCACHEPREFIX", f"{scratch}/bytecode")
        writer = "tests.benchmarks.survey.files"
        subprocess.run([sys.executable, "-m", writer, scratch, str(seed)], check=True)
        _measure(f"{_TRAIN} seek --ticks 1", small)  # which fills both caches
        _measure(f"python {COMPILE_LIBRARY}", small)
        print_head("Command line", "Each includes start-up. Memory is the largest process's peak.")
        for name, scaled, command in COMMANDS:
            if only.lower() not in name.lower():
                continue
            cache = {"NUMBA_CACHE_DIR": f"{scratch}/kernels"} if name == _FIRST_COMPILE else {}
            costs = [_measure(command.replace("~", ""), small, **cache)]
            costs += [_measure(command.replace("~", "0"), large)] if scaled else []
            print_row(name, scaled, *costs)
        if only.lower() in (name := "resume from a checkpoint"):
            print_row(name, _SOLDIERS, _resuming(small, 500), _resuming(large, 5000))
