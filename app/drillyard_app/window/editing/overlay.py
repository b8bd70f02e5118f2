"""What the editor draws on top of the arena."""

from collections.abc import Sequence

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.actors import CHASER_RADIUS, DUMMY_RADIUS, TURRET_RADIUS
from drillyard_app.window.arena.batches import Rows, Shape, lines, markers
from drillyard_app.window.arena.painter import Picture
from drillyard_app.window.arena.scenery import FLAG_HEIGHT, SPAWN_RADIUS, wall_lines
from drillyard_app.window.editing import gestures
from drillyard_app.window.editing.picking import Thing, positions_now
from drillyard_app.window.editing.selection import Selection
from drillyard_app.window.editing.tools import Tool
from drillyard_app.window.gui.theme import Colour
from drillyard_sim.scenario import Enemy, Point, Wall
from drillyard_sim.training import Training

HANDLE_RADIUS = 5.0  # window units

# What each tool shows under the pointer before a click.
GHOSTS = {
    Tool.WALL: (Shape.CROSS, 5.0, palette.WALL),
    Tool.DUMMY: (Shape.DUMMY, DUMMY_RADIUS, palette.ENEMY),
    Tool.PATROL: (Shape.DUMMY, DUMMY_RADIUS, palette.ENEMY),
    Tool.CHASER: (Shape.CHASER, CHASER_RADIUS, palette.ENEMY),
    Tool.TURRET: (Shape.TURRET, TURRET_RADIUS, palette.ENEMY),
    Tool.AIMER: (Shape.TURRET, TURRET_RADIUS, palette.ENEMY),
    Tool.SQUAD: (Shape.SPAWN, SPAWN_RADIUS, palette.ENEMY),
    Tool.FLAG: (Shape.FLAG, FLAG_HEIGHT, palette.FLAG),
    Tool.SPAWN: (Shape.SPAWN, SPAWN_RADIUS, palette.SPAWN),
}


def outlines(training: Training, things: Sequence[Thing], colour: Colour) -> Picture:
    walls = [thing for thing in things if isinstance(thing, Wall)]
    others = [thing for thing in things if not isinstance(thing, Wall)]
    places = positions_now(training, others)
    radii = [22 if isinstance(thing, Enemy) and thing.is_scripted else 36 for thing in others]
    return Picture(
        lines=[wall_lines(walls, colour, margin=1.5)],
        markers=[markers(Shape.RING, places, radii, colour)],
    )


def box(corner: Point, opposite: Point, margin: float = 0) -> Rows:
    corners = gestures.corners_of(corner, opposite, margin)
    return lines(corners, [*corners[1:], corners[0]], 0, palette.GOAL)


def handles(grid: gestures.Grid, selection: Selection, scale: float) -> Picture:
    """White ones reshape, and the green ring turns."""
    radius = HANDLE_RADIUS / scale
    shaping = [at for at, _ in gestures.shaping_handles(grid, selection, scale)]
    picture = Picture(markers=[markers(Shape.DUMMY, shaping, radius, palette.FLASH)])
    for at, _ in gestures.turning_handles(grid, selection, scale):
        picture.lines.append(lines(selection.centre, at, 0, palette.GOAL, start_alpha=0))
        picture.markers.append(
            markers(Shape.RING, at, 1.3 * radius, palette.GOAL, detail=radius / 4)
        )
    if len(selection.things) > 1:
        picture.lines.append(box(*selection.bounds, gestures.BOX_MARGIN / scale))
    return picture


def sights(at: Point, aim: Point) -> Picture:
    """From a driven enemy to where it aims."""
    return Picture(
        lines=[lines(at, aim, 0, palette.ENEMY, alpha=0.15, start_alpha=0.7)],
        markers=[markers(Shape.RING, aim, 8, palette.ENEMY)],
    )
