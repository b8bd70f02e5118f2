"""The colours of the map.

Sides are blue and orange-red, and species take light colours after Okabe and Ito's set, which
colour-blind eyes can tell apart. Things that aren't soldiers also differ in shape.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillyard_app.colours import Colour, colour

VOID = colour("#090d12")
GROUND = colour("#111a23")
GRID = colour("#6f9cc4", 0.07)
EDGE = colour("#3b4f63")
WALL = colour("#9db0c3")
SHADOW = colour("#000000", 0.35)
ENEMY = colour("#ff6a3d")
FLAG = colour("#f5e663")
SPAWN = colour("#8fd0f7")
GOAL = colour("#4fd1b5", 0.8)
TRACER = colour("#fff1c2")
FLASH = colour("#ffffff")
SELECTION = colour("#ffffff", 0.9)

BLUE = colour("#56b4f9")
RED = ENEMY
SIDES = (BLUE, RED)

SPECIES = [
    colour(code)
    for code in (
        *("#56b4e9", "#f0b429", "#2fd0a0", "#e58fc0", "#f0ea72"),
        *("#7d8cff", "#e4ebf2", "#a5e4ef", "#b9a07a", "#b6d957"),
    )
]
_SPECIES_ROWS = np.array(SPECIES, np.float32)
_MOST_REMEMBERED = 50_000


class SpeciesColours:
    """A species keeps its colour for good. A new one takes the least used among those it meets."""

    def __init__(self) -> None:
        self._swatches: dict[int, int] = {}

    def remember(self, swatches: Mapping[int, int]) -> None:
        self._swatches |= {id: swatch % len(SPECIES) for id, swatch in swatches.items()}

    def swatches(self, living: Sequence[int]) -> list[int]:
        """An index of SPECIES for each of these ids, which live at one time."""
        known, count = self._swatches, len(SPECIES)
        for id in living:
            if id not in known:
                taken = [known[other] for other in living if other in known]
                # Starting from the id, so that a species seldom looks like the one it follows.
                known[id] = min(((id + step) % count for step in range(count)), key=taken.count)
        swatches = [known[id] for id in living]
        if len(known) > _MOST_REMEMBERED:
            recent = list(known.items())[-_MOST_REMEMBERED // 2 :]
            self._swatches = dict([*recent, *zip(living, swatches, strict=True)])
        return swatches

    def of(self, species: ArrayLike) -> NDArray[np.float32]:
        """A colour for each soldier of a team, from its species' id."""
        living, places = np.unique(species, return_inverse=True)
        return _SPECIES_ROWS[self.swatches(living.tolist())][places]

    def colour_of(self, id: int) -> Colour:
        return SPECIES[self._swatches.get(id, id % len(SPECIES))]
