"""The parts of the picture that move: soldiers, enemies, shots and what just happened to them."""

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import Shape, lines, markers
from drillyard_app.window.arena.painter import Picture
from drillyard_sim.armoury.patterns import streaks_of
from drillyard_sim.engine.constants import (
    AIMING_TURRET,
    CHASER,
    DUMMY,
    NOT_AN_ENEMY,
    PATROL,
    PELLETS,
    RADIUS,
    RED,
    SHOT_STEP,
    TURRET,
)
from drillyard_sim.frame import Frame
from rtneat.core.compiling import Floats, Record

DUMMY_RADIUS = 1.9 * RADIUS
CHASER_RADIUS = 2.2 * RADIUS
TURRET_RADIUS = 3.4 * RADIUS  # to the end of its barrel

_SOLDIER_RADIUS = 1.8 * RADIUS  # to the tip of its nose
_SMALLEST_SOLDIER = 5.5  # window units; zoomed out, they are drawn larger than life
_LONGEST_TAIL, _TAIL_BUDGET = 10, 6000  # points of one pellet, and of all
_FLASH_TICKS = 7
_PULSE_TICKS = 24
SIDE_COLOURS = np.array(palette.SIDES, np.float32)
_TRACER_COLOURS = (SIDE_COLOURS + np.array(palette.TRACER, np.float32)) / 2


def positions_of(army: Record) -> NDArray[np.float32]:
    count = army["count"]
    return np.array([army["x"][:count], army["y"][:count]]).T


def colours_of(frame: Frame, species_colours: palette.SpeciesColours) -> NDArray[np.float32]:
    """Soldiers wear their side's colour or, if only their side learns, their species'."""
    colours, learns = SIDE_COLOURS[frame.side], frame.species >= 0
    if not learns[frame.side == RED].any():
        colours[learns] = species_colours.of(frame.species[learns])
    return colours


def actors(
    frame: Frame, at: NDArray[np.float32], colours: NDArray[np.float32], scale: float
) -> Picture:
    """`at` holds the frame's positions, and `scale` is the camera's."""
    boost = max(_SMALLEST_SOLDIER / (_SOLDIER_RADIUS * scale), 1)
    picture = Picture()
    kind = frame.kind
    soldier, aiming = kind == NOT_AN_ENEMY, kind == AIMING_TURRET
    for layer, shape, chosen, radius, alpha in (
        (picture.floor_markers, Shape.CROSS, ~frame.alive, RADIUS, 0.4),
        (picture.markers, Shape.SOLDIER, soldier & frame.alive, _SOLDIER_RADIUS, 1),
        (picture.markers, Shape.DUMMY, (kind == DUMMY) | (kind == PATROL), DUMMY_RADIUS, 1),
        (picture.markers, Shape.CHASER, kind == CHASER, CHASER_RADIUS, 1),
        (picture.markers, Shape.RING, aiming, 0.85 * TURRET_RADIUS, 1),
        (picture.markers, Shape.TURRET, (kind == TURRET) | aiming, TURRET_RADIUS, 1),
    ):
        if len(rows := np.flatnonzero(chosen)):
            pose = {"heading": frame.heading[rows], "detail": frame.health[rows]}
            layer.append(
                markers(shape, at[rows], radius * boost, colours[rows], alpha=alpha, **pose)
            )

    rows, age = _recent(frame.tick - frame.born_at, _PULSE_TICKS)
    radius = (8 + 22 * np.sqrt(age)) * boost
    picture.floor_markers.append(
        markers(Shape.RING, at[rows], radius, colours[rows], detail=0.8, alpha=0.8 * (1 - age))
    )
    rows, age = _recent(frame.tick - frame.hit_at, _FLASH_TICKS)
    radius = (13 + 8 * age) * boost
    picture.markers.append(markers(Shape.GLOW, at[rows], radius, palette.FLASH, alpha=1 - age))

    heads, directions = frame.shots[:, :2], frame.shots[:, 2:]
    tails = heads - 0.8 * SHOT_STEP * directions
    picture.lines.append(
        lines(tails, heads, 0.7, _TRACER_COLOURS[frame.shot_side], start_alpha=0, alpha=0.85)
    )
    if len(frame.volleys):
        picture.add(pellets(frame.volleys, frame.patterns, boost))
    return picture


def pellets(volleys: Floats, patterns: Floats, boost: float = 1.0) -> Picture:
    """Glowing heads with fading tails, which are shorter the more there are."""
    points = int(np.clip(_TAIL_BUDGET // (PELLETS * len(volleys)), 2, _LONGEST_TAIL))
    at, colours = streaks_of(volleys, patterns, points)
    inks = np.concatenate([colours, np.ones_like(colours[..., :1])], axis=-1)
    fading = np.broadcast_to(np.linspace(0.9, 0, points), at.shape[:2])
    tails = lines(
        at[:, 1:],
        at[:, :-1],
        0.7 * boost,
        inks[:, :-1].reshape(-1, 4),
        alpha=fading[:, :-1].ravel(),
        start_alpha=fading[:, 1:].ravel(),
    )
    picture = Picture(floor_lines=[tails])
    picture.markers.append(markers(Shape.GLOW, at[:, 0], 5.5 * boost, inks[:, 0]))
    return picture


def _recent(ticks_ago: NDArray[np.integer], duration: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows whose effect still shows, and how far through it each is, from 0 to 1."""
    rows = np.flatnonzero((ticks_ago >= 0) & (ticks_ago < duration))
    return rows, ticks_ago[rows] / duration
