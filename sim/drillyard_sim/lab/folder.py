"""The folder that holds an experiment."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from drillyard_sim.files.course_writer import save_course
from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.manifests import MANIFEST_NAME, encode_manifest, manifest_name
from drillyard_sim.files.outputs import remove_outputs, write_outputs
from drillyard_sim.lab.experiment import Experiment, Variant
from drillyard_sim.lab.summary import Runs
from drillyard_sim.lab.tables import TABLE_NAMES, course_file

CURVES_PICTURE, SUMMARY_PICTURE = "curves.png", "summary.png"
_COURSE_FILE = re.compile(r"variant-\d+-seed-\d+\.toml")


class LabFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest = path / MANIFEST_NAME
        self.journal = path / "journal.jsonl"

    def check_is_for(self, experiment: Experiment) -> None:
        """Refuse a folder that holds anything but an experiment of this name."""
        with blaming(self.path):
            if os.path.lexists(self.manifest):
                if (name := manifest_name(self.manifest)) != experiment.name:
                    raise ValueError(f"it holds another experiment, `{name}`; choose a new folder")
            elif self.path.is_dir():
                if any(not each.name.startswith(".") for each in self.path.iterdir()):
                    raise ValueError("it holds files that aren't an experiment's; choose a new one")
            elif self.path.exists():
                raise ValueError("this is a file; name a folder for the results")

    def begin(self, experiment: Experiment) -> None:
        """Mark the folder as ours, and leave no results that a kill could pass off as current."""
        with blaming(self.path):
            write_atomically(self.manifest, encode_manifest(experiment))
            remove_outputs(self.path, (*TABLE_NAMES, CURVES_PICTURE, SUMMARY_PICTURE))
            for path in self.path.glob("runs/*.toml"):
                if _COURSE_FILE.fullmatch(path.name):
                    path.unlink()

    def write(self, files: Mapping[str, bytes]) -> None:
        write_outputs(self.path, files)

    def write_courses(self, variants: Sequence[Variant], runs: Sequence[Runs]) -> None:
        """A course and its seed decide a run, so that is all that the game needs to show one."""
        for variant, seeds in zip(variants, runs, strict=True):
            for seed in seeds:
                course = replace(variant.course, name=f"{variant.label}, seed {seed}", seed=seed)
                save_course(course, self.path / course_file(variant, seed))
