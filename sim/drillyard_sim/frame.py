"""What there is to draw at one tick."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.engine.constants import BLUE, DAMAGE, LEARNING, RED
from rtneat.core.compiling import Floats, Ints, Records
from rtneat.core.pool import Pool


class Frame(NamedTuple):
    """Copies, with a row for each soldier: blue's, then red's. Scripted enemies are red."""

    tick: int
    side: Ints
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
    shots: Floats  # (shots, 4): x, y and unit direction
    shot_side: Ints


def frame_of(tick: int, armies: Records, pools: Sequence[Pool]) -> Frame:
    counts = armies["count"]

    def both(name: str) -> NDArray[Any]:
        field = armies[name]
        return np.concatenate([field[side, ..., : counts[side]] for side in (BLUE, RED)], axis=-1)

    side = np.repeat([BLUE, RED], counts)
    species = np.full(len(side), -1)
    learning = both("controller") == LEARNING
    for number, pool in enumerate(pools):
        if (rows := learning & (side == number)).any():
            species[rows] = pool.species["id"][pool.members["species"]]
    lost = both("total")[DAMAGE] / armies["hit_points"][side]
    flying = both("shot_left") > 0
    shots = [both(name)[flying] for name in ("shot_x", "shot_y", "shot_dx", "shot_dy")]
    return Frame(
        tick=tick,
        side=side,
        kind=both("kind"),
        alive=both("alive") > 0,
        x=both("x"),
        y=both("y"),
        heading=np.arctan2(both("facing_y"), both("facing_x")),
        health=np.maximum(1 - lost, 0).astype(np.float32),
        species=species,
        born_at=both("born_at"),
        spawned_at=both("spawned_at"),
        hit_at=both("hit_at"),
        shots=np.column_stack(shots),
        shot_side=side[np.nonzero(flying)[1]],
    )
