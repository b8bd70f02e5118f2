"""The pymunk spaces, and the batch calls that move all bodies in and out of one at once."""

import math
import time
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pymunk
from pymunk import batch

from drillyard_sim import second_core
from drillyard_sim.engine.constants import RADIUS, TICKS_PER_SECOND, WALL_HALF_WIDTH
from rtneat.core.compiling import Doubles

Segment = tuple[float, ...]  # x0, y0, x1, y1
Chore = Iterator[None]  # work that pauses often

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
_UNTOUCHABLE = pymunk.ShapeFilter(mask=0)
_CROWD = 1000  # bodies
_BODIES_PER_LAYER = 64
_WALL_COPIES = 1024  # affordable for any army, and for every so many bodies of a large one:
_BODIES_PER_ALLOWANCE = 128
_HALVED_FROM = 1000  # bodies; with fewer, waking a second thread costs what it saves


class Layers(NamedTuple):
    """Copies of the arena, side by side, over which bodies that ignore each other are dealt.

    pymunk pays for every overlapping pair, even one that it then filters out. Trained soldiers
    gather in heaps, so in one arena that cost would grow with the square of their number.
    """

    copies: int
    spacing: float
    second_space: int = 0  # its first body, if there is one; two spaces can step at once

    @classmethod
    def for_scene(cls, ghosts: int, solids: int, walls: int, width: float) -> Layers:
        """All goes in steps, so that edits seldom change it."""
        is_halved = ghosts >= _HALVED_FROM and not solids
        each = round(ghosts / 2 / _BODIES_PER_LAYER) * _BODIES_PER_LAYER if is_halved else ghosts
        affordable = _WALL_COPIES * max(1, each // _BODIES_PER_ALLOWANCE) >> walls.bit_length()
        copies = max(1, min(round(each / _BODIES_PER_LAYER), affordable))
        return cls(copies, width // 1 + 100, each * is_halved)


class _Space:
    """Bodies in the order of the rows of `motion` and `forces`, which pymunk uses in place.

    Each needs spare rows: the batch lists the walls' static body last, and frees a full buffer.
    """

    def __init__(self, motion: Doubles, forces: Doubles, inertia: float, layers: Layers) -> None:
        self.motion, self.bodies, self._layers = motion, list[pymunk.Body](), layers
        self._space = pymunk.Space()
        self._space.iterations = SOLVER_ITERATIONS
        self._space.damping = inertia**TICKS_PER_SECOND
        self._motion, self._forces = batch.Buffer(), batch.Buffer()
        self._motion.set_float_buf(motion)
        self._forces.set_float_buf(forces)
        self._circles: list[tuple[pymunk.Circle, bool]] = []  # and whether each is solid
        self._segments: dict[Segment, list[pymunk.Segment]] = {}
        # Left to the interpreter's exit, a space's finalizers run too late and print errors.
        weakref.finalize(self, _dismantle, vars(self))

    def set_walls(self, segments: Sequence[Segment]) -> Chore:
        wanted = dict.fromkeys(segments)
        for segment in [each for each in self._segments if each not in wanted]:
            self._space.remove(*self._segments.pop(segment))
            yield
        for segment in [each for each in wanted if each not in self._segments]:
            self._segments[segment] = [self._wall(segment, n) for n in range(self._layers.copies)]
            self._space.add(*self._segments[segment])
            yield

    def _wall(self, segment: Segment, layer: int) -> pymunk.Segment:
        x0, y0, x1, y1 = segment
        shift = layer * self._layers.spacing
        ends = (x0 + shift, y0), (x1 + shift, y1)
        shape = pymunk.Segment(self._space.static_body, *ends, WALL_HALF_WIDTH)
        shape.filter = _WALL_FILTER
        return shape

    def set_bodies(self, solid: Sequence[bool], places: Doubles) -> Chore:
        pairs = enumerate(zip(self._circles, solid, strict=False))
        kept = next((row for row, (old, new) in pairs if old[1] != new), len(solid))
        # Only the last body is ever removed, because pymunk would move it into any other's place.
        while len(self.bodies) > kept:
            self._space.remove(self._circles.pop()[0], self.bodies.pop())
            yield
        for row in range(len(self.bodies), len(solid)):
            body = pymunk.Body(mass=1, moment=math.inf)
            body.position = places[row].tolist()
            circle = pymunk.Circle(body, RADIUS)
            circle.filter = _BODY_FILTERS[solid[row]]
            self._space.add(body, circle)
            self.bodies.append(body)
            self._circles.append((circle, solid[row]))
            yield

    def clear(self) -> Chore:
        yield from _forget_contacts(self._space)
        yield from self.set_bodies((), self.motion)
        yield from self.set_walls(())

    def teleport(self) -> None:
        self.motion[len(self.bodies)] = 0
        batch.set_space_bodies(self._space, _MOTION, self._motion)

    def step(self) -> None:
        batch.set_space_bodies(self._space, _FORCE, self._forces)
        self._space.step(_SECONDS)
        self._motion.clear()
        batch.get_space_bodies(self._space, _MOTION, self._motion)


class Physics:
    """A body for each row of `motion` and `forces`.

    Building a large space takes long, so changes wait as chores until `get_ready`.
    """

    def __init__(self, motion: Doubles, forces: Doubles, inertia: float, layers: Layers) -> None:
        self.layers, self._motion = layers, motion
        self._chores: deque[Chore] = deque()
        split = layers.second_space
        # The first of two spaces works on a copy, as its spare rows are the second's bodies.
        self._first = _Space(motion.copy() if split else motion, forces, inertia, layers)
        self._second = _Space(motion[split:], forces[split:], inertia, layers) if split else None
        self.step = self._step_both if split else self._first.step

    @staticmethod
    def thrust(inertia: float) -> float:
        """The force that holds a body at one unit a second, if it keeps this share each tick."""
        return (1 - inertia) * TICKS_PER_SECOND

    def take_over_from(self, old: Physics) -> None:
        """Dismantling takes long too."""
        self._chores += (space.clear() for space in (old._first, old._second) if space)

    def arrange(self, segments: Sequence[Segment], solid: Sequence[bool]) -> None:
        """Have these walls, and a body for each item of `solid`: whether it jostles others."""
        places, split = self._motion[: len(solid), :2].copy(), self.layers.second_space or None
        for space, rows in ((self._first, slice(split)), (self._second, slice(split, None))):
            if space:
                self._chores += (
                    space.set_walls(segments),
                    space.set_bodies(solid[rows], places[rows]),
                )

    def get_ready(self, seconds: float = math.inf) -> bool:
        """Work on the chores for about this long, and say whether all are done."""
        deadline = time.perf_counter() + seconds
        while self._chores:
            for _ in self._chores[0]:
                if time.perf_counter() > deadline:
                    return False
            self._chores.popleft()
        return True

    def teleport(self, rows: Sequence[int] | None = None) -> None:
        """Take over these rows of `motion`, or all."""
        first, second, split = self._first, self._second, self.layers.second_space
        if rows is not None and len(rows) <= 1 + len(first.bodies) // _BODIES_PER_LAYER:
            for row in rows:
                body = second.bodies[row - split] if second and row >= split else first.bodies[row]
                x, y, *velocity = self._motion[row].tolist()
                body.position, body.velocity = (x, y), velocity
            return
        if second:
            first.motion[:split] = self._motion[:split]
            second.teleport()
        first.teleport()

    def _step_both(self) -> None:
        assert self._second
        other = second_core.Offer(self._second.step)
        self._first.step()
        other.finish()
        split = self.layers.second_space
        self._motion[:split] = self._first.motion[:split]


def _forget_contacts(space: pymunk.Space) -> Chore:
    """For each shape that is removed pymunk searches all contacts, and a crowd has thousands."""
    if len(bodies := space.bodies) >= _CROWD:
        for body in bodies:
            for shape in body.shapes:
                shape.filter = _UNTOUCHABLE
            yield
        space.collision_persistence = 0
        space.step(_SECONDS)


def _dismantle(parts: dict[str, Any]) -> None:
    space = parts["_space"]
    deque(_forget_contacts(space), maxlen=0)
    space.remove(*space.shapes, *reversed(space.bodies))
    parts.clear()
