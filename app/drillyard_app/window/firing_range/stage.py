"""The firing range in the arena."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from drillyard_app.colours import Colour
from drillyard_app.window.arena import palette
from drillyard_app.window.arena.actors import hostile_pellets, pellets, positions_of
from drillyard_app.window.arena.batches import Shape, lines, markers
from drillyard_app.window.arena.painter import Painter, Picture
from drillyard_app.window.arena.scenery import terrain
from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.arena.trails import Trails
from drillyard_app.window.armoury.preview import pattern_of
from drillyard_app.window.pacing import Pacer
from drillyard_sim.armoury.firing_range import FULL_HEALTH, WARNING_TICKS, FiringRange, Pickup
from drillyard_sim.armoury.patterns import VOLLEY_FIELDS
from drillyard_sim.armoury.waves import RANGE_MAP
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.engine.constants import COLOUR, PELLETS
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Scenario
from rtneat.core.compiling import Floats, Record

_SPEEDS = (0.5, 1, 2)
_BLAST_TICKS = 14
_ROUND = np.exp(2j * np.pi * np.arange(PELLETS) / PELLETS)


class RangeStage(BaseStage):
    enemy_size = 0.7  # near the size of what a pellet can hit, since here the player aims

    def __init__(self, painter: Painter, field: FiringRange) -> None:
        super().__init__(painter)
        self.field = field
        self.pacer = Pacer(_SPEEDS)
        self.pacer.paused = True
        self.is_held = False  # while the player looks at the cards
        self._trails = Trails(1)
        self._terrain = terrain(RANGE_MAP)

    @property
    def scenario(self) -> Scenario:
        return RANGE_MAP

    @property
    def tick(self) -> int:
        return self.field.world.tick

    def restart(self) -> None:
        self.field.restart()
        self._trails = Trails(1)

    def advance(self, ticks: int) -> None:
        if not self.is_held:
            self.field.advance(ticks)

    def sample_trails(self) -> None:
        self._trails.record(self.tick, positions_of(self.field.world.blue))

    def frame(self) -> Frame:
        """Without volleys, which the scene draws side by side."""
        frame = self.field.world.frame()
        return frame._replace(volleys=frame.volleys[:0])

    def _set_scene(self, frame: Frame, at: NDArray[np.float32]) -> Picture:
        field, picture = self.field, Picture()
        picture.add(self._terrain)
        share = field.health / FULL_HEALTH
        ink = palette.BLUE if share > 1 / 3 else palette.FLAG
        picture.floor_markers += [
            markers(Shape.GLOW, at[:1], 26, ink, alpha=0.35),
            markers(Shape.RING, at[:1], 13, ink, detail=0.5, alpha=0.7),
        ]
        for arrival in field.arrivals:
            wait, place = (arrival.tick - frame.tick) / WARNING_TICKS, arrival.enemy.at
            ring = markers(Shape.ZONE, place, 8 + 16 * wait, palette.ENEMY, alpha=1 - 0.7 * wait)
            picture.floor_markers.append(ring)
        for fall in field.falls:
            if (age := (frame.tick - fall.tick) / _BLAST_TICKS) < 1:
                picture.add(_blast(complex(*fall.at), age))
        for pickup in field.pickups:
            picture.add(_gem(pickup, frame.tick))
        for army, draw in ((field.world.blue, pellets), (field.world.red, hostile_pellets)):
            if len(volleys := _volleys_of(army)):
                picture.add(draw(volleys, frame.patterns))
        return picture


def _volleys_of(army: Record) -> Floats:
    fields = np.stack([army[f"volley_{name}"][:, : army["count"]] for name in VOLLEY_FIELDS], -1)
    flying: Floats = fields[fields[..., VOLLEY_FIELDS.index("live")] > 0]
    return flying


def _points(places: NDArray[np.complexfloating]) -> NDArray[np.float64]:
    return np.column_stack([places.real, places.imag])


def _blast(at: complex, age: float) -> Picture:
    inner, outer = (_points(at + _ROUND * reach) for reach in (3 + 22 * age, 26 * math.sqrt(age)))
    glow = markers(Shape.GLOW, (at.real, at.imag), 24, palette.ENEMY, alpha=1 - age)
    return Picture(
        floor_markers=[glow], lines=[lines(inner, outer, 0.7, palette.TRACER, alpha=1 - age)]
    )


@lru_cache(maxsize=16)
def _colours_of(weapon: Weapon) -> list[Colour]:
    """From the muzzle outwards."""
    colours = pattern_of(weapon)[0, 2 : 2 + 2 * PELLETS : 2, COLOUR, 1].tolist()
    return [(red, green, blue, 1.0) for red, green, blue in colours]


def _gem(pickup: Pickup, tick: int) -> Picture:
    """It pulses in its weapon's colour, while sparks of the others circle it."""
    colours, pulse = _colours_of(pickup.weapon), tick % 36 / 36
    ink, sparks = colours[2], complex(*pickup.at) + 14 * _ROUND * np.exp(0.06j * tick)
    return Picture(
        floor_markers=[
            markers(Shape.GLOW, pickup.at, 34, ink, alpha=0.7),
            markers(Shape.RING, pickup.at, 10 + 20 * pulse, ink, detail=0.5, alpha=1 - pulse),
        ],
        markers=[
            markers(Shape.PELLET, _points(sparks), 4.5, colours),
            markers(Shape.GEM, pickup.at, 8.5, ink, heading=-0.03 * tick),
        ],
    )
