"""Drawing the arena with Pillow, and joining such pictures into an animated GIF."""

import colorsys
import io
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from drillyard_app.colours import Colour
from drillyard_app.pictures.fonts import roboto
from drillyard_app.window.arena import palette
from drillyard_app.window.arena.grid import grid_lines
from drillyard_sim.armoury.patterns import streaks_of
from drillyard_sim.engine.constants import RADIUS, SHOT_STEP, WALL_HALF_WIDTH
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Point, Scenario

SIDE = 480  # pixels; the header sits above
FRAME_MS, LAST_FRAME_MS = 70, 1500
BRIGHT, MUTED = palette.FLASH, palette.WALL  # for text

_HEADER = 44
_FINE = 2  # drawn this much larger and then shrunk, which smooths the edges
_SHADES = 14
_FLASH_TICKS = 3
_HUES = 14  # of pellets; a GIF has room for 256 colours in all
_TAIL_POINTS, _MOST_TAILED_VOLLEYS = 4, 200
_DART = np.array([1, -0.72 + 0.7j, -0.36, -0.72 - 0.7j])
_INKS = (*palette.SIDES, palette.FLAG, palette.TRACER, palette.GOAL, BRIGHT, MUTED)

Rgb = tuple[int, ...]


def gif_of(pictures: Iterator[Image.Image], count: int) -> bytes:
    data, durations = io.BytesIO(), [FRAME_MS] * (count - 1) + [LAST_FRAME_MS]
    next(pictures).save(
        data,
        "GIF",
        save_all=True,
        append_images=pictures,
        duration=durations,
        loop=0,
        optimize=True,
    )
    return data.getvalue()


def rgb(colour: Colour, strength: float = 1.0, over: Colour = palette.GROUND) -> Rgb:
    pairs = zip(colour[:3], over[:3], strict=True)
    return tuple(round(255 * (back + (ink - back) * strength)) for ink, back in pairs)


@cache
def _swatches() -> Image.Image:
    """One palette for every picture, so that nothing flickers and only changes are stored."""
    shades = [
        rgb(ink, step / _SHADES, over)
        for over in (palette.GROUND, palette.VOID)
        for ink in _INKS
        for step in range(_SHADES + 1)
    ]
    shades += [
        rgb((*colorsys.hsv_to_rgb(step / _HUES, saturation, 1), 1), strength)
        for step in range(_HUES)
        for saturation, strength in ((0.85, 1), (0.5, 1), (0.75, 0.55))
    ]
    swatches = Image.new("P", (1, 1))
    swatches.putpalette([part for shade in dict.fromkeys(shades) for part in shade])
    return swatches


def font(size: int) -> ImageFont.FreeTypeFont:
    return roboto("Bold", size * _FINE)


class Canvas:
    """One picture, which begins with the ground. Places are in the arena's units."""

    def __init__(self, ground: Scenario, centre: ArrayLike | None = None, zoom: float = 1) -> None:
        width, height = ground.size
        self._scale = 0.97 * _FINE * SIDE * zoom / max(width, height)
        self._centre = np.array((width / 2, height / 2) if centre is None else centre)
        self._image = Image.new("RGB", (_FINE * SIDE, _FINE * (SIDE + _HEADER)), rgb(palette.VOID))
        self._pen = ImageDraw.Draw(self._image)
        corners = self._pixels([(0, height), (width, 0)]).ravel().tolist()
        self._pen.rectangle(corners, rgb(palette.GROUND), rgb(palette.WALL, 0.35), _FINE)
        self.lines(grid_lines(width, height), rgb(palette.WALL, 1 / _SHADES))
        walls = [(wall.start, wall.end) for wall in ground.walls]
        self.lines(walls, rgb(palette.WALL), 2.5 * WALL_HALF_WIDTH)

    def _pixels(self, points: ArrayLike) -> np.ndarray:
        offsets = (np.reshape(points, (-1, 2)) - self._centre) * (self._scale, -self._scale)
        return offsets + np.multiply(_FINE, (SIDE / 2, SIDE / 2 + _HEADER))

    def lines(self, ends: ArrayLike, ink: Rgb, width: float = 0) -> None:
        pixels = max(round(width * self._scale), _FINE)
        for line in self._pixels(ends).reshape(-1, 4).tolist():
            self._pen.line(line, ink, pixels)

    def ring(self, at: ArrayLike, radius: float, ink: Rgb) -> None:
        centre = self._pixels(at)[0].tolist()
        self._pen.circle(centre, radius * self._scale, outline=ink, width=_FINE)

    def flag(self, at: Point) -> None:
        outline = np.add(at, [(0, 0), (0, 30), (22, 22), (2, 14), (2, 0)])
        self._pen.polygon(self._pixels(outline).ravel().tolist(), rgb(palette.FLAG))

    def soldiers(self, frame: Frame) -> None:
        at = np.column_stack([frame.x, frame.y])
        radius = max(1.8 * RADIUS, 5.0 * _FINE / self._scale)
        arms = 0.4 * radius * np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)])
        heads = frame.shots[:, :2]
        tracers = np.column_stack([heads - 0.8 * SHOT_STEP * frame.shots[:, 2:], heads])
        for side, colour in enumerate(palette.SIDES):
            fallen = at[~frame.alive & (frame.side == side)]
            self.lines(fallen[:, None] + arms, rgb(colour, 0.45), 1.5)
        self.lines(tracers, rgb(palette.TRACER, 0.65), 1)
        self._pellets(frame)
        self._darts(frame, at, radius)

    def _darts(self, frame: Frame, at: np.ndarray, radius: float) -> None:
        rows = np.flatnonzero(frame.alive)
        darts = _DART * radius * np.exp(1j * frame.heading[rows, None])
        corners = self._pixels(at[rows, None] + np.dstack([darts.real, darts.imag]))
        outlines = corners.reshape(-1, 2 * len(_DART)).tolist()
        struck = frame.tick - frame.hit_at < _FLASH_TICKS
        looks = (each[rows].tolist() for each in (frame.side, frame.health, struck))

        @cache
        def inks(side: int, health: float, is_struck: bool) -> tuple[Rgb, Rgb]:
            edge = rgb(BRIGHT if is_struck else palette.VOID)
            return rgb(palette.SIDES[side], 0.45 + 0.55 * health), edge

        for outline, *look in zip(outlines, *looks, strict=True):
            self._pen.polygon(outline, *inks(*look))

    def _pellets(self, frame: Frame) -> None:
        points = _TAIL_POINTS if len(frame.volleys) <= _MOST_TAILED_VOLLEYS else 1
        at, colours = streaks_of(frame.volleys, frame.patterns, points)
        paths, radius = self._pixels(at).reshape(at.shape), max(1.6 * self._scale, 1.5 * _FINE)
        looks = colours[:, 0].tolist(), frame.pellet_side.tolist()
        for path, colour, side in zip(paths, *looks, strict=True):
            if points > 1:
                self._pen.line(path.ravel().tolist(), rgb(colour, 0.7), _FINE)
            self._pen.circle(path[0].tolist(), radius, rgb(palette.SIDES[side]))

    def clear_header(self) -> None:
        self._pen.rectangle((0, 0, _FINE * SIDE, _FINE * _HEADER), rgb(palette.VOID))

    def write(
        self, text: str, x: float, y: float, size: int, ink: Colour, anchor: str, room: float = SIDE
    ) -> None:
        """In pixels from the middle of the top edge. Text that is wider than `room` is cut."""
        line = "".join(letter if letter.isprintable() else " " for letter in text[:100])
        while font(size).getlength(line) > room * _FINE:
            line = f"{line[:-2]}…"
        self._pen.text((_FINE * (SIDE / 2 + x), _FINE * y), line, rgb(ink), font(size), anchor)

    def picture(self) -> Image.Image:
        return self._image.reduce(_FINE).quantize(palette=_swatches(), dither=Image.Dither.NONE)
