"""The ground that a turret can fire on, which ends at walls."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import Rows, Shape, markers
from drillyard_sim.engine.constants import SHOT_RANGE
from drillyard_sim.engine.walls import with_edges
from drillyard_sim.scenario import Enemy, Point, Scenario

_MOST_FANS = 32  # more would only hide the map


def fans(posts: Sequence[tuple[Enemy, Point]], scenario: Scenario) -> list[Rows]:
    """One for each turret among these enemies, from the place given with it."""
    turrets = [(enemy, at) for enemy, at in posts if enemy.kind.endswith("turret")][:_MOST_FANS]
    if not turrets:
        return []
    walls = np.array([(*wall.start, *wall.end) for wall in scenario.walls])
    ends = with_edges(walls, *scenario.size).astype(np.float32).reshape(-1, 2, 2)
    low, high = ends.min(axis=1), ends.max(axis=1)
    rows = []
    for turret, at in turrets:
        near = ((low - at < SHOT_RANGE) & (at - high < SHOT_RANGE)).all(axis=1)
        arc, alpha = (turret.arc, 0.2) if turret.kind == "turret" else (180, 0.09)
        rows.append(_fan(at, turret.heading, arc, alpha, ends[near].tobytes()))
    return rows


# An edit rebuilds the scenery, and leaves most fans as they were.
@lru_cache(maxsize=4 * _MOST_FANS)
def _fan(at: Point, heading: float, arc: float, alpha: float, walls: bytes) -> Rows:
    count = max(round(2 * arc), 1)
    angles = np.radians(heading + np.arange(count) - (count - 1) / 2)
    dx, dy = np.cos(angles)[:, None], np.sin(angles)[:, None]
    x, y, end_x, end_y = (np.frombuffer(walls, np.float32).reshape(-1, 4) - (*at, *at)).T
    across, up = end_x - x, end_y - y
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = dx * up - dy * across
        distance, along = (x * up - y * across) / slant, (x * dy - y * dx) / slant
    blocks = (distance > 0) & (along >= 0) & (along <= 1)
    reach = distance.min(axis=1, where=blocks, initial=SHOT_RANGE)
    origins, fade = np.tile(at, (count, 1)), reach / SHOT_RANGE
    return markers(
        Shape.RAY, origins, reach, palette.ENEMY, heading=angles, detail=fade, alpha=alpha
    )
