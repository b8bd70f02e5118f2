"""The checkpoints of `train`, in a hidden folder beside its output."""

import hashlib
import os
import shutil
import time
from pathlib import Path

from drillyard_app.cli import output
from drillyard_sim.errors import UserError
from drillyard_sim.files.pasts import encode
from drillyard_sim.files.runs import RUN_SUFFIX, capture, load_newest_intact, save_run
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team
from drillyard_sim.training import Training

_FIRST_SECONDS, _LEAST_SECONDS = 1.0, 5.0
_TRAINING_PER_SAVING = 50  # so that a large team, too, loses only 2% of its time


class Checkpoints:
    def __init__(self, out: Path, exercise: Scenario, recruits: Team, seed: int) -> None:
        self._inputs = exercise, recruits, seed
        self._name = out.stem
        self._folder = out.with_name(f".{out.name}.checkpoint")
        # Named after all that decides the outcome, so that no other command resumes from it.
        key = hashlib.sha256(ascii((exercise, seed)).encode() + encode(recruits)).hexdigest()[:16]
        self._path = self._folder / f"{key}{RUN_SUFFIX}"
        self._due = time.monotonic() + _FIRST_SECONDS

    def resume_or_start(self, ticks: int) -> Training:
        """A training that is on its way to `ticks`, as far as it is known to have come."""
        try:
            past = load_newest_intact(self._path)[0].past
            problem = "it comes from another release"
        except UserError as error:
            past, problem = None, str(error)
        if past and past.timeline.start <= ticks:
            output.note(f"Resuming from the checkpoint at tick {min(past.tick, ticks):,}.")
            return Training.resumed(past)
        if not past and os.path.lexists(self._path):
            output.note(f"Starting again, as the checkpoint can't be used: {problem}")
        return Training(*self._inputs)

    def save_if_due(self, training: Training) -> None:
        if (start := time.monotonic()) >= self._due:
            self.save(training)
            spent = time.monotonic() - start
            self._due = start + max(_LEAST_SECONDS, _TRAINING_PER_SAVING * spent)

    def save(self, training: Training) -> None:
        run = capture(training, self._name)
        try:
            save_run(run._replace(past=run.past.shortened()), self._path)
        except UserError as error:
            output.note(f"Note: can't write a checkpoint. {error}")

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
