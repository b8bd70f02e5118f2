"""The training in the arena, with a course at the controls while one plays."""

import contextlib

import msgspec
from msgspec.structs import replace

from drillyard_app.window.arena.stage import Stage
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import CoursePlayer, Progress
from drillyard_sim.files.soundness import validated
from drillyard_sim.training import Training


class CourseStage(Stage):
    player: CoursePlayer | None = None  # it stays when the course is over, for a rewind into it
    stages_told = 0  # how many of its stages were over when the player was last told

    def show(self, training: Training) -> None:
        """A course belongs to its run, so another team ends it."""
        super().show(training)
        self.player = None

    def advance(self, ticks: int) -> None:
        if self.player is None or self.player.is_over:
            super().advance(ticks)
            return
        self.player.advance(ticks)
        self.pacer.paused |= self.player.is_over

    def follow_branch(self) -> None:
        """Call after a change, which after a rewind makes the run forget its future."""
        if player := self.player:
            player.follow_branch()
            if player.progress.tick < player.progress.began:
                self.player = None

    def bookmark(self) -> bytes:
        """The course and the place in it, to be saved with the run."""
        if self.player is None:
            return b""
        return msgspec.json.encode((replace(self.player.course, team=None), self.player.progress))

    def open_at(self, bookmark: bytes) -> None:
        with contextlib.suppress(ValueError):  # no course, or a damaged one
            course, progress = msgspec.json.decode(bookmark, type=tuple[Course, Progress])
            self.player = CoursePlayer(validated(course), self._training, progress)
            self.stages_told = len(progress.ends)
