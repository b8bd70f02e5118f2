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
_LONGEST_TAIL, _TAIL_BUDGET = 10, 3000  # points of one pellet, and of all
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
    frame: Frame,
    at: NDArray[np.float32],
    colours: NDArray[np.float32],
    scale: float,
    enemy_size: float = 1.0,
) -> Picture:
    """`at` holds the frame's positions, and `scale` is the camera's."""
    boost = max(_SMALLEST_SOLDIER / (_SOLDIER_RADIUS * scale), 1)
    picture = Picture()
    kind = frame.kind
    soldier, aiming = kind == NOT_AN_ENEMY, (kind == AIMING_TURRET) & frame.alive
    chaser, turret = (kind == CHASER) & frame.alive, (kind == TURRET) & frame.alive
    for layer, shape, chosen, radius, alpha in (
        (picture.floor_markers, Shape.CROSS, ~frame.alive, RADIUS, 0.4),
        (picture.markers, Shape.SOLDIER, soldier & frame.alive, _SOLDIER_RADIUS, 1),
        (picture.markers, Shape.DUMMY, (kind == DUMMY) | (kind == PATROL), DUMMY_RADIUS, 1),
        (picture.markers, Shape.CHASER, chaser, CHASER_RADIUS * enemy_size, 1),
        (picture.markers, Shape.RING, aiming, 0.85 * TURRET_RADIUS * enemy_size, 1),
        (picture.markers, Shape.TURRET, turret | aiming, TURRET_RADIUS * enemy_size, 1),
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
        has_two_armies = (soldier & (frame.side == RED)).any()
        sides = SIDE_COLOURS[frame.pellet_side] if has_two_armies else None
        picture.add(pellets(frame.volleys, frame.patterns, boost, sides))
    return picture


def pellets(
    volleys: Floats, patterns: Floats, boost: float = 1.0, head_colours: Floats | None = None
) -> Picture:
    """Sparks with tapering tails. The more there are, the shorter and fainter their tails."""
    points = int(np.clip(_TAIL_BUDGET // (PELLETS * len(volleys)), 2, _LONGEST_TAIL))
    at, colours = streaks_of(volleys, patterns, points)
    inks = np.concatenate([colours, np.ones_like(colours[..., :1])], axis=-1)
    if head_colours is not None:
        inks[:, : (points + 1) // 3, :3] = head_colours[:, None, :3]
    taper = np.broadcast_to(np.linspace(1, 0, points, dtype=np.float32), at.shape[:2])
    near, far = taper[:, :-1].ravel(), taper[:, 1:].ravel()
    room = 0.5 + 0.5 * points / _LONGEST_TAIL
    tails = lines(
        at[:, 1:],
        at[:, :-1],
        (0.3 + 0.7 * room * near) * boost,
        inks[:, :-1].reshape(-1, 4),
        alpha=0.85 * room * near**1.5,
        start_alpha=0.85 * room * far**1.5,
    )
    heads = markers(Shape.PELLET, at[:, 0], 6.5 * room * boost, inks[:, 0])
    return Picture(floor_lines=[tails], floor_markers=[heads])


def hostile_pellets(volleys: Floats, patterns: Floats) -> Picture:
    """Hollow diamonds in the enemy's colour, which no weapon of the player's can look like."""
    at, _ = streaks_of(volleys, patterns, 2)
    return Picture(
        floor_lines=[lines(at[:, 1], at[:, 0], 0.6, palette.ENEMY, alpha=0.6, start_alpha=0)],
        markers=[markers(Shape.HOSTILE_PELLET, at[:, 0], 4, palette.ENEMY)],
    )


def _recent(ticks_ago: NDArray[np.integer], duration: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows whose effect still shows, and how far through it each is, from 0 to 1."""
    rows = np.flatnonzero((ticks_ago >= 0) & (ticks_ago < duration))
    return rows, ticks_ago[rows] / duration
