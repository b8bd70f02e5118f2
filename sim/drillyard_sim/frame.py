"""What there is to draw at one tick."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.armoury.patterns import VOLLEY_FIELDS, patterns_of
from drillyard_sim.engine.constants import BLUE, DAMAGE, HITS, LEARNING, RED
from rtneat.core.compiling import Floats, Ints, Record, Records
from rtneat.core.pool import Pool


class Frame(NamedTuple):
    """Copies, with a row for each soldier: blue's, then red's. Scripted enemies are red."""

    tick: int
    side: Ints
    squad: Ints  # an index of its side's squads in a battle
    kind: Ints  # an index of ENEMY_KINDS, or NOT_AN_ENEMY
    alive: NDArray[np.bool_]  # the fallen stay where they fell
    x: Floats
    y: Floats
    heading: Floats  # radians anticlockwise from +x
    health: Floats  # 0..1
    species: Ints  # a stable id, or -1 for a soldier that doesn't learn
    born_at: Ints  # ticks, which are far below zero for never
    spawned_at: Ints
    hit_at: Ints
    hits: Floats  # in this life
    fired: Floats
    shots: Floats  # (shots, 4): x, y and unit direction
    shot_side: Ints
    flag: tuple[float, float] | None = None  # where they are now, which a zone changes
    spawn: tuple[float, float] | None = None
    volleys: Floats = np.zeros((0, len(VOLLEY_FIELDS)), np.float32)  # `streaks_of` places them
    volley_side: Ints = np.zeros(0, np.int64)
    patterns: Floats = patterns_of(())

    @property
    def pellet_side(self) -> Ints:
        """In the order of `streaks_of`."""
        live = np.unpackbits(self.volleys[:, -1:].astype(np.uint8), axis=1)
        return self.volley_side[np.nonzero(live)[0]]


def frame_of(arena: Record, armies: Records, pools: Sequence[Pool], patterns: Floats) -> Frame:
    tick = int(arena["tick"])
    counts = armies["count"].tolist()

    def both(name: str) -> NDArray[Any]:
        field = armies[name]
        return np.concatenate([field[side, ..., : counts[side]] for side in (BLUE, RED)], axis=-1)

    side = np.repeat([BLUE, RED], counts)
    species = np.full(len(side), -1)
    learning = both("controller") == LEARNING
    for number, pool in enumerate(pools):
        if (rows := learning & (side == number)).any():
            species[rows] = pool.species["id"][pool.members["species"]]
    totals = both("total")
    lost = totals[DAMAGE] * both("mortal") / armies["hit_points"][side]
    flying = both("shot_left") > 0
    shots = [both(name)[flying] for name in ("shot_x", "shot_y", "shot_dx", "shot_dy")]
    x, y, facing_x, facing_y = map(both, ("x", "y", "facing_x", "facing_y"))
    shot_rows = np.nonzero(flying)[1]
    if len(firing := np.flatnonzero(beams := both("beam"))):
        # An instant shot shows as a streak that runs along its line.
        reach = beams[firing] * ((tick + firing) % 4 + 1).astype(np.float32) / 4
        dx, dy = facing_x[firing], facing_y[firing]
        streaks = x[firing] + dx * reach, y[firing] + dy * reach, dx, dy
        shots = [np.append(*pair) for pair in zip(shots, streaks, strict=True)]
        shot_rows = np.append(shot_rows, firing)
    volleys, volley_side = Frame._field_defaults["volleys"], side[:0]
    if len(patterns):
        flying = both("volley_live") > 0
        volleys = np.column_stack([both(f"volley_{name}")[flying] for name in VOLLEY_FIELDS])
        volley_side = side[np.nonzero(flying)[-1]]
    return Frame(
        tick=tick,
        side=side,
        squad=both("squad"),
        kind=both("kind"),
        alive=both("alive") > 0,
        x=x,
        y=y,
        heading=np.arctan2(facing_y, facing_x),
        health=np.maximum(1 - lost, 0).astype(np.float32),
        species=species,
        born_at=both("born_at"),
        spawned_at=both("spawned_at"),
        hit_at=both("hit_at"),
        hits=totals[HITS],
        fired=both("fired"),
        shots=np.column_stack(shots),
        shot_side=side[shot_rows],
        flag=(float(arena["flag_x"]), float(arena["flag_y"])) if arena["has_flag"] else None,
        spawn=(float(armies["home_x"][BLUE, 0]), float(armies["home_y"][BLUE, 0])),
        volleys=volleys,
        volley_side=volley_side,
        patterns=patterns,
    )
