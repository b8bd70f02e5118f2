"""Some things of a scenario, and the edits that treat them as one."""

import cmath
import math
from functools import cached_property
from itertools import count, islice
from typing import Any

import numpy as np
from msgspec.structs import replace

from drillyard_app.window.editing.picking import Thing, points_of
from drillyard_sim.commands import PutEnemy, PutWall, Remove, Set, Together
from drillyard_sim.scenario import SHORTEST_WALL, Enemy, Point, Scenario, Wall


class Selection:
    """It keeps the scenario that it was made from, so a drag always works from its start."""

    def __init__(self, scenario: Scenario, things: list[Thing]) -> None:
        self.scenario, self.things = scenario, things

    @property
    def only(self) -> Thing | None:
        return self.things[0] if len(self.things) == 1 else None

    @property
    def items(self) -> list[Wall | Enemy]:
        return [thing for thing in self.things if not isinstance(thing, str)]

    @cached_property
    def _points(self) -> np.ndarray:
        places = (point for thing in self.things for point in points_of(self.scenario, thing))
        return np.array([complex(*point) for point in places])

    @cached_property
    def centre(self) -> Point:
        """The mean of its points, which turning leaves where it is."""
        mean = complex(self._points.mean())
        return mean.real, mean.imag

    @cached_property
    def bounds(self) -> tuple[Point, Point]:
        x, y = self._points.real.tolist(), self._points.imag.tolist()
        return (min(x), min(y)), (max(x), max(y))

    def transformed(
        self, shift: Point = (0, 0), degrees: float = 0, factor: float = 1
    ) -> Together | None:
        """Turned and resized about its centre, then moved as far as the arena lets it all go.

        None if it is empty or would not fit.
        """
        if not self.things:
            return None
        centre = complex(*self.centre)
        points = (self._points - centre) * cmath.rect(factor, math.radians(degrees)) + centre
        axes = []
        for values, step, side in zip(
            (points.real, points.imag), shift, self.scenario.size, strict=True
        ):
            if np.ptp(values) > side + 1e-6:
                return None
            moved = values + min(max(step, -values.min()), side - values.max())
            axes.append((moved.round(1).clip(0, side) + 0.0).tolist())
        places = zip(*axes, strict=True)
        edits: list[Any] = []
        for thing in self.things:
            first, *rest = islice(places, len(points_of(self.scenario, thing)))
            if isinstance(thing, Wall):
                if math.dist(first, rest[0]) < SHORTEST_WALL:
                    return None
                edits.append(PutWall(replace(thing, start=first, end=rest[0])))
            elif isinstance(thing, Enemy):
                heading = (thing.heading + degrees) % 360 if degrees else thing.heading
                enemy = replace(thing, at=first, waypoints=tuple(rest), heading=heading)
                edits.append(PutEnemy(enemy))
            else:
                edits.append(Set(thing, first))
        return Together(tuple(edits))

    def copies(self) -> Selection:
        """Its walls and enemies under new ids, not yet in the scenario."""
        ids = count(self.scenario.next_id())
        return Selection(self.scenario, [replace(item, id=next(ids)) for item in self.items])

    def removal(self) -> Together | None:
        """The spawn point stays."""
        edits: list[Any] = [Remove(item.id) for item in self.items]
        if "flag" in self.things:
            edits += [Set("flag", None), Set("flag_zone", 0), Set("victory", "rules")]
        return Together(tuple(edits)) if edits else None
