"""Rectangles on the screen, in window units from the top left corner."""

from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Rect:
        """What remains inside these margins; never empty, however small the window."""
        width, height = self.width - left - right, self.height - top - bottom
        return Rect(
            self.x + left, self.y + top, width if width > 1 else 1, height if height > 1 else 1
        )

    def top_strip(self, height: float) -> Rect:
        return Rect(self.x, self.y, self.width, height)

    def bottom_strip(self, height: float) -> Rect:
        return Rect(self.x, self.bottom - height, self.width, height)

    def left_strip(self, width: float) -> Rect:
        return Rect(self.x, self.y, width, self.height)

    def right_strip(self, width: float) -> Rect:
        return Rect(self.right - width, self.y, width, self.height)
