"""The volleys of a recorded battle. Each is kept once, as its pattern says where it flies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.armoury.patterns import VOLLEY_FIELDS
from drillyard_sim.engine.constants import PATTERN_TRACKS, PELLETS
from drillyard_sim.world import World
from rtneat.core.compiling import Floats

MUZZLE_TRACKS = 4  # x, y, aim, and then:
_PATTERN = 3
_TURN = 4096  # steps of aim. Red's volleys have one whole turn added.
_AIM_STEP = 2 * np.pi / _TURN
_PATTERN_STEPS = np.array([8, 8, 255, 255, 255], np.float32)[:, None]  # in 1 of each track
_BITS = 1 << np.arange(PELLETS)


@dataclass(frozen=True, eq=False)
class Volleys:
    fired_at: NDArray[np.int32]  # ticks, in order
    muzzles: NDArray[np.uint16]  # (volleys, MUZZLE_TRACKS)
    lasted: NDArray[np.uint8]  # (volleys, PELLETS): the age at which each was last seen flying
    paths: NDArray[np.int16]  # the patterns, in whole steps

    @cached_property
    def patterns(self) -> Floats:
        return (self.paths / _PATTERN_STEPS).astype(np.float32)

    @property
    def is_sound(self) -> bool:
        colours = self.paths[:, :, PATTERN_TRACKS.index("red") :]
        return bool(
            (np.diff(self.fired_at.astype(np.int64), prepend=0) >= 0).all()
            and (self.muzzles[:, _PATTERN] < len(self.paths)).all()
            and (self.lasted < self.paths.shape[1]).all()
            and ((colours >= 0) & (colours <= 255)).all()
        )

    def flying(self, time: float, unit: float) -> tuple[Floats, NDArray[np.int64]]:
        """Rows of VOLLEY_FIELDS, and their sides, at any time in ticks and parts of one."""
        # Bounds of another type would make NumPy convert the whole array.
        bounds = np.ceil([time - self.paths.shape[1], time]).astype(np.int32)
        recent = slice(*self.fired_at.searchsorted(bounds))
        age = time - self.fired_at[recent]
        live = (age[:, None] <= self.lasted[recent]) @ _BITS
        x, y, aim, pattern = self.muzzles[recent].T
        dx, dy = np.cos(aim * _AIM_STEP), np.sin(aim * _AIM_STEP)
        rows = np.column_stack([x * unit, y * unit, dx, dy, pattern, age, live])
        return rows[live > 0].astype(np.float32), (aim[live > 0] >= _TURN).astype(np.int64)


class VolleyWatch:
    """Follows each of the world's places for a volley, and files the volley when it is gone."""

    def __init__(self, world: World, unit: float) -> None:
        self._world, self._unit = world, unit
        self._rows = int(world.armies["count"].max())
        places = self._read("live").size
        self._fired_at = np.zeros(places, np.int32)
        self._muzzles = np.zeros((places, MUZZLE_TRACKS), np.uint16)
        self._lasted = np.zeros((places, PELLETS), np.uint8)
        self._is_held = np.zeros(places, bool)
        self._filed = [self._held_in(self._is_held)]

    def look(self, tick: int) -> None:
        x, y, dx, dy, pattern, age, live = map(self._read, VOLLEY_FIELDS)
        is_flying, fired_at = live > 0, tick - age.astype(np.int32)
        goes_on = self._is_held & is_flying & (fired_at == self._fired_at)
        if (is_gone := self._is_held & ~goes_on).any():
            self._filed.append(self._held_in(is_gone))
        if len(new := np.flatnonzero(is_flying & ~goes_on)):
            is_red = new >= len(live) // 2
            aim = np.rint(np.arctan2(dy[new], dx[new]) / _AIM_STEP) % _TURN + is_red * _TURN
            tracks = x[new] / self._unit, y[new] / self._unit, aim, pattern[new]
            self._muzzles[new] = np.rint(tracks).clip(0, 2**16 - 1).T
            self._fired_at[new], self._lasted[new] = fired_at[new], 0
        pellets = np.unpackbits(live.astype(np.uint8), bitorder="little").reshape(-1, PELLETS)
        np.maximum(self._lasted, pellets * age.astype(np.uint8)[:, None], out=self._lasted)
        self._is_held = is_flying

    def volleys(self) -> Volleys:
        parts = zip(*self._filed, self._held_in(self._is_held), strict=True)
        fired_at, muzzles, lasted = map(np.concatenate, parts)
        order = fired_at.argsort(kind="stable")
        paths = np.rint(self._world.patterns * _PATTERN_STEPS).astype(np.int16)
        return Volleys(fired_at[order], muzzles[order], lasted[order], paths)

    def _read(self, field: str) -> Floats:
        values: Floats = self._world.armies[f"volley_{field}"][..., : self._rows].ravel()
        return values

    def _held_in(self, places: NDArray[np.bool_]) -> tuple[np.ndarray, ...]:
        return self._fired_at[places], self._muzzles[places], self._lasted[places]
