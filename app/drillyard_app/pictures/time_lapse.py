"""A training as a GIF of about ten seconds."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from drillyard_app.pictures.animation import BRIGHT, MUTED, SIDE, Canvas, gif_of, rgb
from drillyard_app.window.arena import palette
from drillyard_sim.engine.constants import BLUE, RED, TICKS_PER_SECOND
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Scenario
from drillyard_sim.training import Training

MOST_PICTURES = 121
_LOOK_TICKS = 6  # between the points of a trail
_TRAIL_LOOKS = 6
_MOST_MARKS = 200  # trails, and rings round enemies


class _Look(NamedTuple):
    tick: int
    places: np.ndarray
    spawned_at: np.ndarray


class _Moment(NamedTuple):
    frame: Frame
    trail: tuple[_Look, ...]
    scenario: Scenario
    births: int
    success_rate: float | None


class TimeLapse:
    """It only watches, so the training ends as it would have without it."""

    def __init__(self, training: Training, advance: Callable[[int], None], ticks: int) -> None:
        """`advance` drives the training, for at most `ticks` more."""
        self._training, self._advance, self._start = training, advance, training.tick
        # A course may end early, so pictures begin close together and are thinned as they mount up.
        self._interval = max(ticks / (MOST_PICTURES - 1), 1)
        while self._interval >= 2 * _LOOK_TICKS:
            self._interval /= 2
        self._trail: deque[_Look] = deque(maxlen=_TRAIL_LOOKS)
        self._moments = [self._look()]

    def advance(self, ticks: int) -> None:
        training = self._training
        end = training.tick + ticks
        while (tick := training.tick) < end:
            due = self._start + round(len(self._moments) * self._interval)
            looks_left = min((due - tick - 1) // _LOOK_TICKS, _TRAIL_LOOKS - 1)
            stop = due - looks_left * _LOOK_TICKS
            self._advance(min(stop, end) - tick)
            if training.tick < stop:
                return
            moment = self._look()
            if stop == due:
                self._moments.append(moment)
            if len(self._moments) > MOST_PICTURES:
                self._moments, self._interval = self._moments[::2], 2 * self._interval

    def _look(self) -> _Moment:
        training, frame = self._training, self._training.world.frame()
        rows = np.flatnonzero(frame.side == BLUE)[:_MOST_MARKS]
        if self._trail and len(self._trail[-1].places) != len(rows):
            self._trail.clear()
        places = np.column_stack([frame.x, frame.y])[rows]
        self._trail.append(_Look(frame.tick, places, frame.spawned_at[rows]))
        trail = tuple(self._trail)
        return _Moment(frame, trail, training.scenario, training.births, training.success_rate)

    def gif(self, on_progress: Callable[[float], object] = lambda share: None) -> bytes:
        moments = self._moments
        if moments[-1].frame.tick < self._training.tick:
            self._trail.clear()
            moments = [*moments, self._look()]

        def pictures() -> Iterator[Image.Image]:
            for number, moment in enumerate(moments):
                on_progress(number / len(moments))
                yield _picture(moment)

        return gif_of(pictures(), len(moments))


def _picture(moment: _Moment) -> Image.Image:
    frame, scenario = moment.frame, moment.scenario
    canvas, goal = Canvas(scenario), scenario.goal
    for number, (before, after) in enumerate(pairwise(moment.trail), 1):
        same_life = after.spawned_at < before.tick
        ends = np.hstack([before.places, after.places])[same_life]
        canvas.lines(ends, rgb(palette.BLUE, 0.15 + 0.35 * number / _TRAIL_LOOKS))
    enemies = np.column_stack([frame.x, frame.y])[frame.side == RED][:_MOST_MARKS].tolist()
    flags = [frame.flag] if frame.flag else []
    for at in {"enemy": enemies, "flag": flags, None: []}[goal.reach]:
        canvas.ring(at, goal.within, rgb(palette.GOAL))
    for at in flags:
        canvas.flag(at)
    canvas.soldiers(frame)

    canvas.clear_header()
    edge, seconds = SIDE / 2 - 8, frame.tick // TICKS_PER_SECOND
    canvas.write(scenario.name, -edge, 16, 14, BRIGHT, "lm", room=340)
    canvas.write(f"{seconds:,} game seconds, {moment.births:,} births", -edge, 33, 11, MUTED, "lm")
    if moment.success_rate is not None:
        canvas.write(f"{moment.success_rate:.0%}", edge, 16, 20, palette.GOAL, "rm")
        canvas.write("of recent lives met the goal", edge, 33, 11, MUTED, "rm")
    return canvas.picture()
