"""Writes the files for the command line's survey. Its arguments are a folder and the seed."""

import contextlib
import sys
from pathlib import Path

from msgspec.structs import replace

import drillyard_sim as drillyard
from drillyard_sim.courses.recording import record_course
from drillyard_sim.files.course_writer import save_course
from drillyard_sim.files.replays import save_replay
from tests.benchmarks.survey import features, inputs


def write(size):
    for axis in features.EVERY_WAY:
        exercise, team = inputs.scene(size, axis)
        drillyard.save(replace(exercise, lifetime=30), f"{axis}.toml")
        drillyard.save(team, f"{axis}.team")
    drillyard.save(drillyard.Training("soldiers.toml", "soldiers.team"), "a.run")
    save_replay(features.recorded(*inputs.scene(size, "soldiers")), Path("a.replay"))
    save_course(
        record_course(features.edited_run(100 * size.times, size.seed)), Path("course.toml")
    )
    Path("opennero.txt").write_text(inputs.opennero_text(size.seed, size.soldiers))
    Path("experiment.toml").write_text(inputs.experiment_text(size.seed, size.times))
    for number in range(3):
        drillyard.save(inputs.random_team(size.seed + number), f"teams/{number}.team")


if __name__ == "__main__":
    for name, size in zip(("small", "large"), inputs.sizes(int(sys.argv[2])), strict=True):
        (folder := Path(sys.argv[1], name)).mkdir()
        with contextlib.chdir(folder):
            write(size)
