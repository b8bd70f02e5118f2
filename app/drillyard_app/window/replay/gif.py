"""Draws a replay as an animated GIF. Pillow does it, as OpenGL belongs to the window's thread."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from drillyard_app.pictures.animation import (
    BRIGHT,
    FRAME_MS,
    LAST_FRAME_MS,
    MUTED,
    SIDE,
    Canvas,
    gif_of,
    rgb,
)
from drillyard_app.window.arena import palette
from drillyard_app.window.battle.scoreboard import reading_of, time_left
from drillyard_app.window.gui.rect import Point
from drillyard_app.window.gui.text import clock
from drillyard_sim.engine.constants import RADIUS, TICKS_PER_SECOND
from drillyard_sim.replays.replay import Replay

LONGEST_SECONDS = 20


class Clip(NamedTuple):
    start: float  # ticks
    end: float
    speed: float  # it is raised if the clip would be too long
    centre: Point
    zoom: float = 1.0
    followed: int | None = None


def render_gif(replay: Replay, clip: Clip, on_progress: Callable[[float], None]) -> bytes:
    """`on_progress` gets the share that is done, and may raise to stop the work."""
    span = clip.end - clip.start
    step = clip.speed * TICKS_PER_SECOND * FRAME_MS / 1000
    count = 1 + min(math.ceil(span / step), (LONGEST_SECONDS * 1000 - LAST_FRAME_MS) // FRAME_MS)

    def pictures() -> Iterator[Image.Image]:
        for number, time in enumerate(np.linspace(clip.start, clip.end, count).tolist()):
            on_progress(number / count)
            yield _picture(replay, clip, time)

    return gif_of(pictures(), count)


def _picture(replay: Replay, clip: Clip, time: float) -> Image.Image:
    frame, followed = replay.frame(time), clip.followed
    centre = clip.centre if followed is None else (frame.x[followed], frame.y[followed])
    canvas = Canvas(replay.scenario, centre, clip.zoom)
    if flag := replay.scenario.flag:
        canvas.flag(flag)
        if replay.billing.hold_radius:
            canvas.ring(flag, replay.billing.hold_radius, rgb(palette.FLAG, 0.6))
    canvas.soldiers(frame)
    if followed is not None:
        canvas.ring(centre, 3 * RADIUS, rgb(BRIGHT))
    _write_score(canvas, replay, time)
    return canvas.picture()


def _write_score(canvas: Canvas, replay: Replay, time: float) -> None:
    billing, tallies = replay.billing, replay.tally(time)
    canvas.clear_header()
    canvas.write(clock(time_left(billing, time)), 0, 22, 14, MUTED, "mm")
    for side, (way, anchor) in enumerate(((-1, "lm"), (1, "rm"))):
        reading, colour = reading_of(billing, tallies, side), palette.SIDES[side]
        edge = way * (SIDE / 2 - 8)
        canvas.write(billing.armies[side].name, edge, 16, 14, colour, anchor, room=140)
        canvas.write(reading.detail, edge, 33, 11, MUTED, anchor)
        canvas.write(reading.score, way * 58, 16, 20, colour, "mm")
        canvas.write(reading.unit, way * 58, 33, 11, MUTED, "mm")
