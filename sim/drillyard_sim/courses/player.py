"""Driving a training through a course."""

import math
from bisect import bisect_right

import msgspec
from msgspec.structs import replace

from drillyard_sim.commands import Command, SetMilestone
from drillyard_sim.courses.course import Course, Stage
from drillyard_sim.engine.constants import RECENT_LIVES, TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.team import Team
from drillyard_sim.training import Training

_WATCH_TICKS = TICKS_PER_SECOND  # between looks at the success rate


class Progress(msgspec.Struct, forbid_unknown_fields=True):
    """How far a course has come, in the training's ticks."""

    began: int
    tick: int  # everything that is due up to here has been sent
    ends: list[int] = []  # of the stages that are over
    held_since: int | None = None  # the success rate has been high enough since then

    def copy(self) -> Progress:
        return replace(self, ends=[*self.ends])


class CoursePlayer:
    """The outcome is the same however `advance` is called.

    A command that the run refuses, such as the smiting of a soldier that another seed never bred,
    is left out and told in `refusals`.
    """

    def __init__(self, course: Course, training: Training, progress: Progress) -> None:
        """Go on from `progress`. The training may be behind it, with the rest in its log."""
        self.course, self.training, self.progress = course, training, progress
        self.refusals: list[str] = []

    @classmethod
    def start(
        cls, course: Course, team: Team | None = None, seed: int | None = None
    ) -> CoursePlayer:
        """In a new training. `team` and `seed` override the course's."""
        seed = (course.seed or 0) if seed is None else seed
        training = Training(course.first_scenario(), team or course.first_team(seed), seed)
        return cls._begun(course, training, [])

    @classmethod
    def join(cls, course: Course, training: Training) -> CoursePlayer:
        """In a training that is under way, from now."""
        training.timeline.branch(training.tick, _applied(training))
        return cls._begun(course, training, course.stages[0].edits(training.scenario))

    @classmethod
    def _begun(cls, course: Course, training: Training, edits: list[Command]) -> CoursePlayer:
        player = cls(course, training, Progress(training.tick, training.tick))
        player._send(*edits, *course.stages[0].coaching())
        player._play_what_is_due()
        return player

    @property
    def ends(self) -> list[int]:
        """The tick at which each finished stage ended."""
        return self.progress.ends[: self.stage_number]

    @property
    def stage_number(self) -> int:
        """Counted from 0. It is the number of stages when the course is over."""
        return bisect_right(self.progress.ends, self.training.tick)

    @property
    def is_over(self) -> bool:
        return self.stage_number >= len(self.course.stages)

    @property
    def stage(self) -> Stage:
        """The stage in play, or the last one when the course is over."""
        return self.course.stages[min(self.stage_number, len(self.course.stages) - 1)]

    @property
    def stage_tick(self) -> int:
        """The ticks since the stage began."""
        return self.training.tick - (self.ends or [self.progress.began])[-1]

    @property
    def held_ticks(self) -> int:
        since = self.progress.held_since
        return 0 if since is None else max(0, self.training.tick - since)

    def advance(self, ticks: int) -> None:
        """Run on, but not past the end of the course."""
        training, progress = self.training, self.progress
        end = training.tick + ticks
        self.follow_branch()
        if training.tick < progress.tick:  # the log has the course's commands up to there
            training.advance(min(end, progress.tick) - training.tick)
        while training.tick < end and not self.is_over:
            training.advance(min(end - training.tick, self._next_stop() - self.stage_tick))
            progress.tick = training.tick
            self._play_what_is_due()

    def skip(self) -> None:
        """End the stage now."""
        if not self.is_over:
            self.training.timeline.branch(self.training.tick, _applied(self.training))
            self.follow_branch()
            self._move_on()
            self._play_what_is_due()

    def follow_branch(self) -> None:
        """When a command after a rewind has made the run forget its future, forget it too."""
        progress, end = self.progress, self.training.timeline.end
        if end < progress.tick:
            progress.tick = end
            del progress.ends[bisect_right(progress.ends, end) :]
            if progress.held_since is not None and progress.held_since > end:
                progress.held_since = None

    def _next_stop(self) -> int:
        stage, now = self.stage, self.stage_tick
        later = bisect_right(stage.steps, now, key=lambda step: step.tick)
        stops = [stage.ticks, *(step.tick for step in stage.steps[later : later + 1])]
        if stage.success is not None:
            stops.append((now // _WATCH_TICKS + 1) * _WATCH_TICKS)
        return min(stops)

    def _play_what_is_due(self) -> None:
        while not self.is_over:
            stage, now = self.stage, self.stage_tick
            first, last = (
                bisect_right(stage.steps, tick, key=lambda step: step.tick)
                for tick in (now - 1, now)
            )
            self._send(*(step.command for step in stage.steps[first:last]))
            if now < stage.ticks and not self._has_held_success():
                return
            self._move_on()

    def _has_held_success(self) -> bool:
        stage, training, progress = self.stage, self.training, self.progress
        if stage.success is None or self.stage_tick % _WATCH_TICKS:
            return False
        # Until then, the rate rests on a handful of lives, or on those of the stage before.
        fresh_from = training.scenario.lifetime * math.ceil(RECENT_LIVES / training.population)
        if self.stage_tick < fresh_from or (training.success_rate or 0) < stage.success:
            progress.held_since = None
            return False
        if progress.held_since is None:
            progress.held_since = training.tick
        return self.held_ticks >= stage.hold

    def _move_on(self) -> None:
        if self.stage.milestone is not None:
            self._send(SetMilestone(self.stage.milestone))
        self.progress.ends.append(self.training.tick)
        self.progress.held_since = None
        if not self.is_over:
            try:
                self._send(*self.stage.edits(self.training.scenario))
            except UserError as error:
                self._refuse(error)
            self._send(*self.stage.coaching())

    def _send(self, *commands: Command) -> None:
        for command in commands:
            try:
                self.training.send(command)
            except UserError as error:
                self._refuse(error)

    def _refuse(self, error: UserError) -> None:
        self.refusals.append(f"Stage {self.stage_number + 1}: {error}")


def _applied(training: Training) -> int:
    return bisect_right(training.timeline.log, training.tick, key=lambda entry: entry.tick)
