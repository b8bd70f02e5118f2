"""The pymunk space, and the batch calls that move all bodies in and out of it at once."""

import weakref
from collections.abc import Sequence
from typing import NamedTuple

import pymunk
from pymunk import batch

from drillyard_sim.engine.constants import RADIUS, TICKS_PER_SECOND, WALL_HALF_WIDTH
from rtneat.core.compiling import Doubles

Segment = tuple[float, ...]  # x0, y0, x1, y1

SOLVER_ITERATIONS = 2
_SECONDS = 1 / TICKS_PER_SECOND
_MOTION = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_FORCE = batch.BodyFields.FORCE
_WALL, _SOLDIER = 0b01, 0b10
_WALL_FILTER = pymunk.ShapeFilter(categories=_WALL)
_BODY_FILTERS = {
    True: pymunk.ShapeFilter(categories=_SOLDIER, mask=_WALL | _SOLDIER),
    False: pymunk.ShapeFilter(categories=_SOLDIER, mask=_WALL),
}
_BODIES_PER_LAYER = 64
_MOST_WALL_COPIES = 1024


class Layers(NamedTuple):
    """Copies of the arena, side by side, over which bodies that ignore each other are dealt.

    pymunk pays for every overlapping pair, even one that it then filters out. Trained soldiers
    gather in heaps, so in one arena that cost would grow with the square of their number.
    """

    copies: int
    spacing: float

    @classmethod
    def for_scene(cls, ghosts: int, walls: int, width: float) -> "Layers":
        affordable = _MOST_WALL_COPIES >> walls.bit_length()  # in steps, so edits seldom change it
        return cls(max(1, min(round(ghosts / _BODIES_PER_LAYER), affordable)), width // 1 + 100)


class Physics:
    """Bodies in the order of the rows of `motion` and `forces`, which pymunk uses in place."""

    def __init__(self, motion: Doubles, forces: Doubles, inertia: float, layers: Layers) -> None:
        self.layers = layers
        self.space = pymunk.Space()
        self.space.iterations = SOLVER_ITERATIONS
        self.space.damping = inertia**TICKS_PER_SECOND
        self._motion_rows = motion
        self._motion, self._forces = batch.Buffer(), batch.Buffer()
        self._motion.set_float_buf(motion)
        self._forces.set_float_buf(forces)
        self._circles: list[pymunk.Circle] = []
        self._solid: list[bool] = []
        self._segments: dict[Segment, list[pymunk.Segment]] = {}
        # Left to the interpreter's exit, a space's finalizers run too late and print errors.
        weakref.finalize(self, _empty, self.space)

    @staticmethod
    def thrust(inertia: float) -> float:
        """The force that holds a body at one unit a second, if it keeps this share each tick."""
        return (1 - inertia) * TICKS_PER_SECOND

    def set_walls(self, segments: Sequence[Segment]) -> None:
        wanted = dict.fromkeys(segments)
        for segment in [each for each in self._segments if each not in wanted]:
            self.space.remove(*self._segments.pop(segment))
        for segment in [each for each in wanted if each not in self._segments]:
            self._segments[segment] = [self._wall(segment, n) for n in range(self.layers.copies)]
            self.space.add(*self._segments[segment])

    def _wall(self, segment: Segment, layer: int) -> pymunk.Segment:
        x0, y0, x1, y1 = segment
        shift = layer * self.layers.spacing
        ends = (x0 + shift, y0), (x1 + shift, y1)
        shape = pymunk.Segment(self.space.static_body, *ends, WALL_HALF_WIDTH)
        shape.filter = _WALL_FILTER
        return shape

    def set_bodies(self, solid: Sequence[bool]) -> None:
        """Have one body for each item, which says whether it collides with other solid bodies."""
        # Only the last body is ever removed, because pymunk would move it into any other's place.
        while self._solid != list(solid[: len(self._solid)]):
            self._solid.pop()
            circle = self._circles.pop()
            self.space.remove(circle, circle.body)
        for row in range(len(self._solid), len(solid)):
            body = pymunk.Body(mass=1, moment=float("inf"))
            body.position = tuple(self._motion_rows[row, :2])
            circle = pymunk.Circle(body, RADIUS)
            circle.filter = _BODY_FILTERS[solid[row]]
            self.space.add(body, circle)
            self._circles.append(circle)
            self._solid.append(solid[row])
        self._motion_rows[len(solid)] = 0  # the batch lists the walls' static body last

    def teleport(self) -> None:
        batch.set_space_bodies(self.space, _MOTION, self._motion)

    def step(self) -> None:
        batch.set_space_bodies(self.space, _FORCE, self._forces)
        self.space.step(_SECONDS)
        self._motion.clear()
        batch.get_space_bodies(self.space, _MOTION, self._motion)


def _empty(space: pymunk.Space) -> None:
    space.remove(*space.shapes, *reversed(space.bodies))
