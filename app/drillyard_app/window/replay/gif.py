"""Draws a replay as an animated GIF. Pillow does it, as OpenGL belongs to the window's thread."""

import io
import math
from collections.abc import Callable, Iterator
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.scenery import grid_lines
from drillyard_app.window.battle.scoreboard import reading_of, time_left
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Point
from drillyard_app.window.gui.text import clock, printable
from drillyard_app.window.gui.theme import Colour
from drillyard_sim.engine.constants import RADIUS, SHOT_STEP, TICKS_PER_SECOND, WALL_HALF_WIDTH
from drillyard_sim.frame import Frame
from drillyard_sim.replays.replay import Replay

LONGEST_SECONDS = 20

_SIDE = 480  # pixels; the score sits above
_HEADER = 44
_FINE = 2  # drawn this much larger and then shrunk, which smooths the edges
_FRAME_MS, _LAST_FRAME_MS = 70, 1500
_SHADES = 14
_FLASH_TICKS = 3
_DART = np.array([1, -0.72 + 0.7j, -0.36, -0.72 - 0.7j])
_INKS = (*palette.SIDES, palette.WALL, palette.FLAG, palette.TRACER, theme.TEXT, theme.MUTED)

Rgb = tuple[int, ...]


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
    step = clip.speed * TICKS_PER_SECOND * _FRAME_MS / 1000
    count = 1 + min(math.ceil(span / step), (LONGEST_SECONDS * 1000 - _LAST_FRAME_MS) // _FRAME_MS)
    artist = _Artist(replay, clip)

    def pictures() -> Iterator[Image.Image]:
        for number, time in enumerate(np.linspace(clip.start, clip.end, count).tolist()):
            on_progress(number / count)
            yield artist.picture(time)

    frames, data = pictures(), io.BytesIO()
    durations = [_FRAME_MS] * (count - 1) + [_LAST_FRAME_MS]
    next(frames).save(
        data, "GIF", save_all=True, append_images=frames, duration=durations, loop=0, optimize=False
    )
    return data.getvalue()


def _rgb(colour: Colour, strength: float = 1.0, over: Colour = palette.GROUND) -> Rgb:
    pairs = zip(colour[:3], over[:3], strict=True)
    return tuple(round(255 * (back + (ink - back) * strength)) for ink, back in pairs)


def _swatches() -> Image.Image:
    """One palette for every picture, so that nothing flickers and only changes are stored."""
    shades = [
        _rgb(ink, step / _SHADES, over)
        for over in (palette.GROUND, palette.VOID)
        for ink in _INKS
        for step in range(_SHADES + 1)
    ]
    swatches = Image.new("P", (1, 1))
    swatches.putpalette([part for shade in dict.fromkeys(shades) for part in shade])
    return swatches


class _Artist:
    def __init__(self, replay: Replay, clip: Clip) -> None:
        self._replay, self._clip, self._ground = replay, clip, replay.billing.ground
        self._scale = 0.97 * _FINE * _SIDE * clip.zoom / max(self._ground.size)
        self._centre = np.array(clip.centre)
        self._swatches = _swatches()
        font = files("imgui_bundle") / "assets" / "fonts" / "Roboto" / "Roboto-Bold.ttf"
        self._fonts = {size: ImageFont.truetype(str(font), size * _FINE) for size in (11, 14, 20)}

    def picture(self, time: float) -> Image.Image:
        frame, followed = self._replay.frame(time), self._clip.followed
        at = np.column_stack([frame.x, frame.y])
        size = _FINE * _SIDE, _FINE * (_SIDE + _HEADER)
        image = Image.new("RGB", size, _rgb(palette.VOID))
        pen = ImageDraw.Draw(image)
        if followed is not None:
            self._centre = at[followed]
        self._draw_ground(pen)
        self._draw_soldiers(pen, frame, at)
        if followed is not None:
            self._ring(pen, at[followed], 3 * RADIUS, _rgb(theme.TEXT))
        self._draw_score(pen, time)
        return image.reduce(_FINE).quantize(palette=self._swatches, dither=Image.Dither.NONE)

    def _pixels(self, points: ArrayLike) -> np.ndarray:
        offsets = (np.reshape(points, (-1, 2)) - self._centre) * (self._scale, -self._scale)
        return offsets + np.multiply(_FINE, (_SIDE / 2, _SIDE / 2 + _HEADER))

    def _lines(self, pen: ImageDraw.ImageDraw, ends: ArrayLike, ink: Rgb, width: float) -> None:
        for line in self._pixels(ends).reshape(-1, 4).tolist():
            pen.line(line, ink, max(round(width * self._scale), _FINE))

    def _ring(self, pen: ImageDraw.ImageDraw, at: ArrayLike, radius: float, ink: Rgb) -> None:
        pen.circle(self._pixels(at)[0].tolist(), radius * self._scale, outline=ink, width=_FINE)

    def _draw_ground(self, pen: ImageDraw.ImageDraw) -> None:
        ground, hold_radius = self._ground, self._replay.billing.hold_radius
        width, height = ground.size
        corners = self._pixels([(0, height), (width, 0)]).ravel().tolist()
        pen.rectangle(corners, _rgb(palette.GROUND), _rgb(palette.WALL, 0.35), _FINE)
        self._lines(pen, grid_lines(width, height), _rgb(palette.WALL, 1 / _SHADES), 0)
        self._lines(pen, ground.walls, _rgb(palette.WALL), 2.5 * WALL_HALF_WIDTH)
        if ground.flag:
            outline = np.add(ground.flag, [(0, 0), (0, 30), (22, 22), (2, 14), (2, 0)])
            pen.polygon(self._pixels(outline).ravel().tolist(), _rgb(palette.FLAG))
            if hold_radius:
                self._ring(pen, ground.flag, hold_radius, _rgb(palette.FLAG, 0.6))

    def _draw_soldiers(self, pen: ImageDraw.ImageDraw, frame: Frame, at: np.ndarray) -> None:
        radius = max(1.8 * RADIUS, 5.0 * _FINE / self._scale)
        arms = 0.4 * radius * np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)])
        heads = frame.shots[:, :2]
        tracers = np.column_stack([heads - 0.8 * SHOT_STEP * frame.shots[:, 2:], heads])
        for side, colour in enumerate(palette.SIDES):
            fallen = at[~frame.alive & (frame.side == side)]
            self._lines(pen, fallen[:, None] + arms, _rgb(colour, 0.45), 1.5)
        self._lines(pen, tracers, _rgb(palette.TRACER, 0.65), 1)
        for row in np.flatnonzero(frame.alive):
            dart = _DART * radius * np.exp(1j * frame.heading[row])
            outline = self._pixels(at[row] + np.column_stack([dart.real, dart.imag]))
            ink = _rgb(palette.SIDES[frame.side[row]], 0.45 + 0.55 * float(frame.health[row]))
            struck = frame.tick - frame.hit_at[row] < _FLASH_TICKS
            edge = _rgb(theme.TEXT if struck else palette.VOID)
            pen.polygon(outline.ravel().tolist(), ink, edge)

    def _draw_score(self, pen: ImageDraw.ImageDraw, time: float) -> None:
        def write(text: str, x: float, y: float, size: int, ink: Colour, anchor: str) -> None:
            place = _FINE * (_SIDE / 2 + x), _FINE * y
            pen.text(place, text, _rgb(ink), self._fonts[size], anchor)

        billing, tallies = self._replay.billing, self._replay.tally(time)
        pen.rectangle((0, 0, _FINE * _SIDE, _FINE * _HEADER), _rgb(palette.VOID))
        write(clock(time_left(billing, time)), 0, 22, 14, theme.MUTED, "mm")
        for side, (way, anchor) in enumerate(((-1, "lm"), (1, "rm"))):
            reading, colour = reading_of(billing, tallies, side), palette.SIDES[side]
            name = printable(billing.armies[side].name[:40])
            while self._fonts[14].getlength(name) > 140 * _FINE:
                name = f"{name[:-2]}…"
            write(name, way * (_SIDE / 2 - 8), 16, 14, colour, anchor)
            write(reading.detail, way * (_SIDE / 2 - 8), 33, 11, theme.MUTED, anchor)
            write(reading.score, way * 58, 16, 20, colour, "mm")
            write(reading.unit, way * 58, 33, 11, theme.MUTED, "mm")
