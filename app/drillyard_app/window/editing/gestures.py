"""What a drag means: each gesture turns the pointer's place into an edit."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from drillyard_app.window.editing.selection import Selection
from drillyard_sim.commands import Edit, PutEnemy, PutWall
from drillyard_sim.scenario import Enemy, Point, Wall

Gesture = Callable[[Point], Edit | None]
Handle = tuple[Point, Gesture]

GRID_STEP, ANGLE_STEP, RESIZE_STEP = 25, 15, 1.1

_SHORTEST_DRAG = 8.0  # anything less is a click, or a slip
_AIM_HANDLE_DISTANCE = 55.0
BOX_MARGIN = 14.0  # window units between a group and its frame


@dataclass
class Grid:
    """Without snapping, whole units and degrees still keep saved scenarios tidy."""

    size: Point = (0, 0)
    snaps: bool = False

    @property
    def step(self) -> int:
        return GRID_STEP if self.snaps else 1

    def point(self, at: Point) -> Point:
        x, y = (
            float(min(max(round(value / self.step) * self.step, 0), side))
            for value, side in zip(at, self.size, strict=True)
        )
        return x, y

    def angle(self, degrees: float) -> float:
        step = ANGLE_STEP if self.snaps else 1
        return float(round(degrees / step) * step % 360)


def bearing(origin: Point, target: Point) -> float:
    """In degrees, anticlockwise from +x."""
    return math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))


def stretch_wall(grid: Grid, id: int, anchor: Point, *, backwards: bool = False) -> Gesture:
    def gesture(at: Point) -> Edit | None:
        if math.dist(anchor, tip := grid.point(at)) < _SHORTEST_DRAG:
            return None
        start, end = (tip, anchor) if backwards else (anchor, tip)
        return PutWall(Wall(start=start, end=end, id=id))

    return gesture


def move(grid: Grid, selection: Selection, anchor: Point, grip: Point) -> Gesture:
    """`anchor` is the point of the selection that lands on the grid."""

    def gesture(at: Point) -> Edit | None:
        x, y = grid.point((anchor[0] + at[0] - grip[0], anchor[1] + at[1] - grip[1]))
        return selection.transformed((x - anchor[0], y - anchor[1]))

    return gesture


def aim(grid: Grid, enemy: Enemy) -> Gesture:
    def gesture(at: Point) -> Edit | None:
        if math.dist(enemy.at, at) < _SHORTEST_DRAG:
            return None
        return PutEnemy(replace(enemy, heading=grid.angle(bearing(enemy.at, at))))

    return gesture


def move_waypoint(grid: Grid, patrol: Enemy, index: int) -> Gesture:
    before, after = patrol.waypoints[:index], patrol.waypoints[index + 1 :]
    return lambda at: PutEnemy(replace(patrol, waypoints=(*before, grid.point(at), *after)))


def _turn(grid: Grid, selection: Selection, grip: Point) -> Gesture:
    start = bearing(selection.centre, grip)
    return lambda at: selection.transformed(
        degrees=grid.angle(bearing(selection.centre, at) - start)
    )


def _resize(grid: Grid, selection: Selection, grip: Point) -> Gesture:
    def gesture(at: Point) -> Edit | None:
        factor = math.dist(selection.centre, at) / math.dist(selection.centre, grip)
        return selection.transformed(factor=max(round(factor, 1 if grid.snaps else 2), 0.1))

    return gesture


def corners_of(low: Point, high: Point, margin: float = 0) -> list[Point]:
    left, bottom, right, top = low[0] - margin, low[1] - margin, high[0] + margin, high[1] + margin
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def shaping_handles(grid: Grid, selection: Selection, scale: float) -> list[Handle]:
    """Those that move an end, a waypoint or a corner. `scale` is the camera's."""
    thing = selection.only
    if isinstance(thing, Wall):
        return [
            (thing.start, stretch_wall(grid, thing.id, thing.end, backwards=True)),
            (thing.end, stretch_wall(grid, thing.id, thing.start)),
        ]
    if isinstance(thing, Enemy):
        return [(at, move_waypoint(grid, thing, n)) for n, at in enumerate(thing.waypoints)]
    if len(selection.things) < 2:
        return []
    corners = corners_of(*selection.bounds, BOX_MARGIN / scale)
    return [(corner, _resize(grid, selection, corner)) for corner in corners]


def turning_handles(grid: Grid, selection: Selection, scale: float) -> list[Handle]:
    """One, or none."""
    thing = selection.only
    if isinstance(thing, Enemy) and thing.kind == "turret":
        return [(_ahead(thing.at, thing.heading, _AIM_HANDLE_DISTANCE), aim(grid, thing))]
    if isinstance(thing, Wall):
        at = _ahead(selection.centre, bearing(thing.start, thing.end) + 90, 30 / scale)
    elif len(selection.things) > 1:
        at = selection.centre[0], selection.bounds[1][1] + (BOX_MARGIN + 20) / scale
    else:
        return []
    return [(at, _turn(grid, selection, at))]


def _ahead(origin: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return origin[0] + distance * math.cos(angle), origin[1] + distance * math.sin(angle)
