"""Kill a saving program at random moments: the old or the new file must always open.

python tests/benchmarks/kills.py [--kills N] [--seed N]

A forked child saves twice, and is killed at a random one of the second save's calls to the file
system: by itself, exactly there, or else by its parent, a moment later. It needs Linux or macOS.
"""

import argparse
import contextlib
import dataclasses
import io
import itertools
import mmap
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from unittest import mock

import numpy as np
from msgspec.structs import replace

from drillyard_app.cli.checkpoints import Checkpoints
from drillyard_app.cli.plans import course_named
from drillyard_sim.armoury.breeding import founder
from drillyard_sim.battle import Battle
from drillyard_sim.errors import UserError
from drillyard_sim.files import disk
from drillyard_sim.files.collection import Collection
from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.manifests import load_manifest
from drillyard_sim.files.replays import load_replay, save_replay
from drillyard_sim.files.runs import capture, load_run, save_run
from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.files.teams import load_team, save_team, team_files
from drillyard_sim.files.versions import earlier_versions
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.lab.folder import LabFolder
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.sparring.folder import SparringFolder
from drillyard_sim.sparring.planning import Request
from drillyard_sim.team import new_team
from drillyard_sim.tournament.round_robin import Plan, RoundRobin
from drillyard_sim.training import Training

# Each of these returns `save(number)`, and `read()`, which opens everything and gives that number.


def team(folder):
    path, recruits = folder / "a.team", new_team(50)

    def read():
        numbers = [int(load_team(each).notes) for each in (path, *earlier_versions(path))]
        assert len(set(numbers[1:])) == len(numbers[1:]), "a version is kept twice"
        assert team_files(folder) == [path]
        return numbers[0]

    return lambda number: save_team(replace(recruits, notes=str(number)), path), read


def run(folder):
    path, training = folder / "a.run", Training(shipped_scenario("wall"))
    training.advance(100)

    def read():
        return max(int(load_run(each).team.name) for each in (path, *earlier_versions(path)))

    return lambda number: save_run(capture(training, str(number)), path), read


def checkpoint(folder):
    inputs = folder / "a.team", course_named("seek", None, None)[0], new_team(10), 0

    def resumed():
        checkpoints = Checkpoints(*inputs)
        with contextlib.redirect_stderr(io.StringIO()) as notes:
            return checkpoints, checkpoints.resume_or_start(10**6), notes.getvalue()

    def save(number):
        checkpoints, player, _ = resumed()
        player.advance(number - player.training.tick)
        checkpoints.save(player)

    def read():
        assert (notes := resumed()[2]).startswith("Resuming"), notes
        return load_run(*folder.glob(".*/*.run")).past.tick

    return save, read


def replay(folder):
    path, field = folder / "a.replay", shipped_scenario("open-field").for_match(2, False)
    recording = Recorder(Battle(new_team(2), new_team(2), field, 0), 0).finish()

    def save(number):
        billing = replace(recording.billing, seed=number)
        save_replay(dataclasses.replace(recording, billing=billing), path)

    return save, lambda: load_replay(path).billing.seed


def scenario(folder):
    path, maze = folder / "a.toml", shipped_scenario("maze")
    return (
        lambda number: save_scenario(replace(maze, name=str(number)), path),
        lambda: int(load_scenario(path).name),
    )


def with_journal(path, save, read):
    def save_both(number):
        Journal(path, int).record(str(number), number)
        save(number)

    def read_both():
        number, results = read(), Journal(path, int).results
        assert all(results.get(str(each)) == each for each in range(number + 1)), "a job is lost"
        return number

    return save_both, read_both


def tournament(folder):
    contest = RoundRobin(Plan([shipped("team")[n] for n in ("rushers", "swarm")], folder, [0]))
    results = contest.play(None, should_stop=lambda: True)
    contest.folder.journal.unlink()

    def read():
        contest.folder.check_is_ours()
        assert contest.folder.page.read_text().rstrip().endswith("</html>")
        return contest.folder.read().seeds[0]

    return with_journal(
        contest.folder.journal, lambda n: contest.folder.write(replace(results, seeds=(n,))), read
    )


def experiment(folder):
    lab, plan = LabFolder(folder), load_experiment(shipped("experiment")["selection"])

    def read():
        lab.check_is_for(plan)
        return int(load_manifest(lab.manifest).experiment.description)

    return with_journal(lab.journal, lambda n: lab.begin(replace(plan, description=str(n))), read)


def sparring(folder):
    kept = SparringFolder(folder)
    kept.create(Request([shipped("team")["rushers"]], 10))
    record = kept.read()
    return with_journal(
        folder / "journal.jsonl",
        lambda number: kept.write(replace(record, seed=number)),
        lambda: kept.read().seed,
    )


def weapons(folder):
    collection = Collection(folder)

    def save(number):
        kept = collection.keep(founder(np.random.default_rng(number)))
        collection.rename(kept, str(number))

    def read():
        collection.refresh()
        assert not collection.problems, collection.problems
        return len(collection.weapons) - 1

    return save, read


SUBJECTS = team, run, checkpoint, replay, scenario, tournament, experiment, sparring, weapons
CONTROL_KILLS = 100
FILE_CALLS = {
    *("open", "BufferedWriter.write", "BufferedWriter.flush", "fsync"),
    *("mkdir", "link", "replace", "unlink", "chmod", "utime"),
}


def at_file_calls(action, hear):
    def watch(frame, event, function):
        if event == "c_call" and function.__qualname__ in FILE_CALLS:
            hear()

    sys.setprofile(watch)
    action()
    sys.setprofile(None)


def kill_during(save, number, dice, is_exact):
    """Saves `number` and begins the next. Returns whether the kill came before that had ended."""
    share, (listening, telling), has_ended = dice.random(), os.pipe(), mmap.mmap(-1, 1)
    if not (child := os.fork()):
        try:
            counted, calls = itertools.count(), itertools.count()
            at_file_calls(lambda: save(number), counted.__next__)
            fatal = int(share * next(counted))

            def hear():
                if next(calls) == fatal:
                    os.kill(os.getpid(), signal.SIGKILL) if is_exact else os.write(telling, b"!")

            at_file_calls(lambda: save(number + 1), hear)
            has_ended[0] = 1
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(telling)
    os.read(listening, 1)
    time.sleep(dice.uniform(0, 0.0003))
    os.kill(child, signal.SIGKILL)
    os.close(listening)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1]) and not has_ended[0]


def trial(subject, kills, dice, ways=(True, False)):
    """Goes on in one folder, so that each save meets what the kills before it have left."""
    tally = Counter()
    while tally["caught"] < kills and tally["kills"] < 10 * kills:
        with tempfile.TemporaryDirectory() as name:
            save, read = subject(Path(name))
            save(number := 0)
            while tally["caught"] < kills and tally["kills"] < 10 * kills:
                tally["kills"] += 1
                is_exact = ways[tally["caught"] % len(ways)]
                tally["caught"] += kill_during(save, number + 1, dice, is_exact)
                try:
                    outcome = ("old", "new")[[number + 1, number + 2].index(number := read())]
                except UserError, AssertionError, ValueError:
                    tally["broken"] += 1
                    break
                tally[outcome] += 1
            tally["drafts"] += len([*Path(name).rglob("*.draft")])
    return tally


def control(*arguments, **options):
    """A trial with plain writes, which the check must catch."""

    def write(path, data):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    with mock.patch.object(disk, "replace_content", write):
        return trial(*arguments, **options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="within a save, for each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    dice, broken = random.Random(options.seed), 0
    columns = "kills", "caught", "old", "new", "broken", "drafts"
    print("| Saving |", " | ".join(columns), f"| broken, of {CONTROL_KILLS} plain writes |")
    for subject in SUBJECTS:
        tally = trial(subject, options.kills, dice)
        plain = control(subject, CONTROL_KILLS, dice)
        counts = " | ".join(str(tally[column]) for column in columns)
        print(f"| {subject.__name__} | {counts} | {plain['broken']} |", flush=True)
        broken += tally["broken"]
    sys.exit(broken > 0)


if __name__ == "__main__":
    main()
