"""Instanced drawing: a shape is one row of floats, and a batch of rows is one draw call."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from arcade import ArcadeContext
lazy from arcade.gl import BufferDescription

from drillyard_app.window.graphics import load_program

Rows = NDArray[np.float32]

_COLUMNS = 10


class Shape(IntEnum):
    """What `marker.frag` can draw, and what its `detail` means."""

    SOLDIER = 0  # health, 0 to 1
    RING = 1  # half the stroke's width
    GLOW = 2
    ZONE = 3
    SECTOR = 4  # half the opening, in radians
    DUMMY = 5
    TURRET = 6
    FLAG = 7
    SPAWN = 8
    CROSS = 9
    CHASER = 10
    RAY = 11  # a wedge one degree wide: how far it has faded at its end, 0 to 1
    PELLET = 12
    HOSTILE_PELLET = 13
    GEM = 14


def markers(
    shape: Shape,
    at: ArrayLike,
    radius: ArrayLike,
    colour: ArrayLike,
    *,
    heading: ArrayLike = 0.0,
    detail: ArrayLike = 0.0,
    alpha: ArrayLike = 1.0,
) -> Rows:
    """A marker at each point. Every other argument is one value, or one for each point."""
    rows = _rows(at, colour, alpha)
    rows[:, 2] = heading
    rows[:, 3] = radius
    rows[:, 4] = shape.value
    rows[:, 5] = detail
    return rows


def lines(
    start: ArrayLike,
    end: ArrayLike,
    radius: ArrayLike,
    colour: ArrayLike,
    *,
    alpha: ArrayLike = 1.0,
    start_alpha: ArrayLike | None = None,
) -> Rows:
    """A line from each start to its end, at least one window unit wide."""
    rows = _rows(start, colour, alpha)
    rows[:, 2:4] = np.reshape(end, (-1, 2))
    rows[:, 4] = radius
    rows[:, 5] = rows[:, 9] if start_alpha is None else start_alpha
    return rows


def _rows(at: ArrayLike, colour: ArrayLike, alpha: ArrayLike) -> Rows:
    points = np.reshape(at, (-1, 2))
    rows = np.empty((len(points), _COLUMNS), np.float32)
    rows[:, 0:2] = points
    rows[:, 6:10] = colour
    rows[:, 9] *= np.asarray(alpha, np.float32)
    return rows


class Batch:
    """One shader, and the buffer that feeds it rows."""

    def __init__(self, ctx: ArcadeContext, shader: str, layout: dict[str, int]) -> None:
        self.program = load_program(ctx, shader)
        self._buffer = ctx.buffer(reserve=4 * sum(layout.values()), usage="stream")
        formats = " ".join(f"{floats}f" for floats in layout.values())
        names = [f"in_{name}" for name in layout]
        description = BufferDescription(self._buffer, formats, names, instanced=True)
        self._geometry = ctx.geometry([description], mode=ctx.TRIANGLE_STRIP)

    def draw(self, parts: Sequence[Rows]) -> None:
        if any(len(part) for part in parts):
            rows = np.concatenate(parts)
            self._buffer.orphan(rows.nbytes)  # resizes it, without waiting for the last draw
            self._buffer.write(rows.data)
            self._geometry.render(self.program, vertices=4, instances=len(rows))
