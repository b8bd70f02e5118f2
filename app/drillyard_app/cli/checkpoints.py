"""The checkpoints of `train`, in a hidden folder beside its output."""

import hashlib
import os
import shutil
import time
from pathlib import Path

from drillyard_app.cli import output
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import CoursePlayer, Progress
from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming, read_text, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.pasts import encode
from drillyard_sim.files.runs import GENERATIONS, RUN_SUFFIX, capture, load_newest_intact, save_run
from drillyard_sim.team import Team
from drillyard_sim.training import Training

_PLACES = Envelope("checkpoint", 1, dict[int, Progress])
_FIRST_SECONDS, _LEAST_SECONDS = 1.0, 5.0
_TRAINING_PER_SAVING = 50  # so that a large team, too, loses only 2% of its time


class Checkpoints:
    def __init__(self, out: Path, course: Course, recruits: Team, seed: int) -> None:
        self._inputs = course, recruits, seed
        self._name = out.stem
        self._folder = out.with_name(f".{out.name}.checkpoint")
        # Named after all that decides the outcome, so that no other command resumes from it.
        key = hashlib.sha256(ascii((course, seed)).encode() + encode(recruits)).hexdigest()[:16]
        self._path = self._folder / f"{key}{RUN_SUFFIX}"
        self._places: dict[int, Progress] = {}  # in the course, at the last checkpoints' ticks
        self._places_path = self._path.with_suffix(".json")
        self._due = time.monotonic() + _FIRST_SECONDS
        self._problem = ""  # the last that was told

    @property
    def exist(self) -> bool:
        return os.path.lexists(self._path)

    def resume_or_start(self, ticks: int) -> CoursePlayer:
        """A course that is on its way to `ticks`, as far as it is known to have come."""
        try:
            run = load_newest_intact(self._path)[0]
            past, problem = run.past, run.note
            with blaming(self._places_path):
                self._places = _PLACES.unwrap(read_text(self._places_path))
                if past and past.tick not in self._places:
                    raise ValueError("it doesn't tell how far the course had come")
        except UserError as error:
            past, problem = None, str(error)
        if past and past.timeline.start <= ticks:
            output.note(f"Resuming from the checkpoint at tick {min(past.tick, ticks):,}.")
            return CoursePlayer(
                self._inputs[0], Training.resumed(past), self._places[past.tick].copy()
            )
        if not past and os.path.lexists(self._path):
            output.note(f"Starting again, as the checkpoint can't be used. {problem}")
        return CoursePlayer.start(*self._inputs)

    def save_if_due(self, player: CoursePlayer) -> None:
        if (start := time.monotonic()) >= self._due:
            self.save(player)
            spent = time.monotonic() - start
            self._due = start + max(_LEAST_SECONDS, _TRAINING_PER_SAVING * spent)

    def save(self, player: CoursePlayer) -> None:
        run = capture(player.training, self._name)
        # Written first, and for the file's earlier versions too, so that a kill can't part them.
        self._places.pop(run.past.tick, None)
        earlier = list(self._places.items())[-GENERATIONS:]
        self._places = dict(earlier) | {run.past.tick: player.progress.copy()}
        try:
            write_atomically(self._places_path, _PLACES.wrap(self._places))
            save_run(run._replace(past=run.past.shortened()), self._path)
        except UserError as error:
            if str(error) != self._problem:
                output.note(f"Note: can't write a checkpoint. {error}")
            self._problem = str(error)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
