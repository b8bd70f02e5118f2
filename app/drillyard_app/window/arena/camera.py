"""Maps the arena (y up) to the window (y down)."""

from drillyard_app.window.gui.rect import Point, Rect

_ZOOM_LIMITS = (0.5, 24.0)


class Camera:
    """Zoom is relative to the whole arena fitting its frame, so a resize keeps the view."""

    def __init__(self) -> None:
        self.frame = Rect(0, 0, 1, 1)
        self.arena_size: Point = (1.0, 1.0)
        self.fit()

    def fit(self) -> None:
        self.zoom = 1.0
        self.is_following = False  # someone keeps it on a soldier, until it is panned or fitted
        self._centre = (self.arena_size[0] / 2, self.arena_size[1] / 2)

    def show(self, arena_size: Point, frame: Rect) -> None:
        self.frame = frame
        if arena_size != self.arena_size:
            self.arena_size = arena_size
            self.fit()

    @property
    def scale(self) -> float:
        """Window units for each arena unit."""
        width, height = self.arena_size
        return self.zoom * min(self.frame.width / width, self.frame.height / height)

    def to_window(self, at: Point) -> Point:
        x, y = self.frame.centre
        return x + (at[0] - self._centre[0]) * self.scale, y - (
            at[1] - self._centre[1]
        ) * self.scale

    def to_arena(self, at: Point) -> Point:
        x, y = self.frame.centre
        return self._centre[0] + (at[0] - x) / self.scale, self._centre[1] - (
            at[1] - y
        ) / self.scale

    def to_clip(self, window: Rect) -> tuple[float, float, float, float]:
        """The factors and offsets that take arena coordinates to OpenGL's."""
        x, y = self.to_window((0, 0))
        across, up = 2 / window.width, 2 / window.height
        return self.scale * across, self.scale * up, x * across - 1, 1 - y * up

    def within_arena(self, at: Point) -> Point:
        width, height = self.arena_size
        return min(max(at[0], 0), width), min(max(at[1], 0), height)

    def look_at(self, at: Point) -> None:
        self._centre = self.within_arena(at)

    def pan(self, right: float, down: float) -> None:
        """Drag the map by so many window units. It can't be lost off the screen."""
        if right or down:
            self.is_following = False
        x, y = self._centre
        self.look_at((x - right / self.scale, y + down / self.scale))

    def zoom_at(self, pointer: Point, factor: float) -> None:
        """Zoom, keeping the spot under the pointer where it is."""
        spot = self.to_arena(pointer)
        self.zoom = min(max(self.zoom * factor, _ZOOM_LIMITS[0]), _ZOOM_LIMITS[1])
        if not self.is_following:
            x, y = self.to_window(spot)
            self.pan(pointer[0] - x, pointer[1] - y)
