"""A sheet to draw charts on, with Pillow."""

import io
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from drillyard_app.colours import Colour
from drillyard_app.pictures.fonts import roboto
from drillyard_app.window.gui.rect import Rect

SMALL, BODY, TITLE = 14, 16, 26
_FINE = 2  # drawn this much larger and then shrunk, which smooths the edges


class Axes(NamedTuple):
    """A plot's box, with the values at its far edges. Both axes start from 0."""

    box: Rect
    right: float
    top: float

    def x(self, value: float) -> float:
        return self.box.x + self.box.width * value / self.right

    def y(self, value: float) -> float:
        return self.box.bottom - self.box.height * value / self.top

    def points(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return np.column_stack([np.vectorize(self.x)(xs), np.vectorize(self.y)(ys)])


class Sheet:
    def __init__(self, width: int, height: int, paper: Colour, ink: Colour) -> None:
        self._image = Image.new("RGB", (width * _FINE, height * _FINE), _bytes(paper)[:3])
        self._pen = ImageDraw.Draw(self._image, "RGBA")
        self._ink = ink

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour | None = None,
        anchor: str = "lm",
        size: int = BODY,
        room: float = np.inf,
    ) -> None:
        """If it is wider than `room` it loses its middle, as labels differ at their ends."""
        whole, kept = text, min(len(text) // 2, 100)
        while kept > 1 and width_of(text, size) > room:
            kept -= 1
            text = f"{whole[:kept]}…{whole[-kept:]}"
        colour = colour or self._ink
        self._pen.text((x * _FINE, y * _FINE), text, _bytes(colour), _font(size), anchor)

    def fill(self, box: Rect, colour: Colour) -> None:
        corners = [_FINE * n for n in (box.x, box.y, box.right, box.bottom)]
        self._pen.rectangle(corners, _bytes(colour))

    def band(self, low: np.ndarray, high: np.ndarray, colour: Colour) -> None:
        """The area between two lines."""
        self._pen.polygon(_flat(np.concatenate([high, low[::-1]])), _bytes(colour))

    def line(self, points: ArrayLike, colour: Colour, width: float = 2) -> None:
        self._pen.line(_flat(points), _bytes(colour), round(width * _FINE), "curve")

    def marker(self, x: float, y: float, corners: int, colour: Colour, turn: float = 0) -> None:
        self._pen.regular_polygon((x * _FINE, y * _FINE, 6 * _FINE), corners, turn, _bytes(colour))

    def png(self) -> bytes:
        data = io.BytesIO()
        self._image.reduce(_FINE).save(data, "PNG")
        return data.getvalue()


def width_of(text: str, size: int = BODY) -> float:
    return _font(size).getlength(text) / _FINE


def _font(size: int) -> ImageFont.FreeTypeFont:
    return roboto("Regular", size * _FINE)


def _flat(points: ArrayLike) -> list[float]:
    return (np.asarray(points, float) * _FINE).ravel().tolist()


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)
