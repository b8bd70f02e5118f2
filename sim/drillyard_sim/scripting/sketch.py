"""A plain picture of one tick, drawn with no window."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from drillyard_sim.armoury.patterns import streaks_of
from drillyard_sim.engine.constants import RADIUS, SHOT_STEP, WALL_HALF_WIDTH
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Scenario

_LONGER_SIDE = 800  # pixels
_GROUND, _WALL, _FLAG, _SHOT = "#10161d", "#8a97a6", "#f2d14b", "#ffffff"
_SIDES = ("#4aa3ff", "#ff7a45")


def sketch(scenario: Scenario, frame: Frame) -> NDArray[np.uint8]:
    """Rows of RGB pixels, from the top."""
    width, height = scenario.size
    scale = _LONGER_SIDE / max(width, height)
    image = Image.new("RGB", (round(width * scale), round(height * scale)), _GROUND)
    draw = ImageDraw.Draw(image)

    def pixel(x: float, y: float) -> tuple[float, float]:
        return x * scale, (height - y) * scale

    for wall in scenario.walls:
        thickness = math.ceil(2 * WALL_HALF_WIDTH * scale)
        draw.line([pixel(*wall.start), pixel(*wall.end)], _WALL, thickness)
    radius = max(RADIUS * scale, 2)
    if frame.flag:
        draw.circle(pixel(*frame.flag), 2 * radius, outline=_FLAG, width=2)
    for row in np.flatnonzero(frame.alive):
        x, y, heading = float(frame.x[row]), float(frame.y[row]), float(frame.heading[row])
        nose = x + 2 * RADIUS * math.cos(heading), y + 2 * RADIUS * math.sin(heading)
        draw.circle(pixel(x, y), radius, _SIDES[frame.side[row]])
        draw.line([pixel(x, y), pixel(*nose)], _SIDES[frame.side[row]], 2)
    for x, y, dx, dy in frame.shots.tolist():
        draw.line([pixel(x, y), pixel(x - dx * SHOT_STEP / 2, y - dy * SHOT_STEP / 2)], _SHOT)
    at, colours = streaks_of(frame.volleys, frame.patterns, 1)
    for place, ink in zip(at[:, 0].tolist(), (255 * colours[:, 0]).astype(int), strict=True):
        draw.circle(pixel(*place), 2, tuple(ink))
    return np.array(image)
