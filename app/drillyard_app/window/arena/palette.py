"""The colours of the map.

Sides are blue and orange-red, and species take light colours after Okabe and Ito's set, which
colour-blind eyes can tell apart. Things that aren't soldiers also differ in shape.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillyard_app.window.gui.theme import colour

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

_SPECIES = np.array(
    [
        colour(code)
        for code in (
            "#56b4e9",
            "#f0b429",
            "#2fd0a0",
            "#e58fc0",
            "#f0ea72",
            "#7d8cff",
            "#e4ebf2",
            "#a5e4ef",
            "#b9a07a",
            "#b6d957",
        )
    ],
    np.float32,
)


class SpeciesColours:
    """A species keeps its colour for life, and a new one takes the colour that is least in use."""

    def __init__(self) -> None:
        self._swatches: dict[int, int] = {}

    def of(self, species: ArrayLike) -> NDArray[np.float32]:
        """A colour for each id. Species that aren't among them are taken to have died out."""
        living, places = np.unique(species, return_inverse=True)
        ids = living.tolist()
        self._swatches = swatches = {id: self._swatches[id] for id in ids if id in self._swatches}
        for id in ids:
            if id not in swatches:
                swatches[id] = min(range(len(_SPECIES)), key=list(swatches.values()).count)
        return _SPECIES[[swatches[id] for id in ids]][places]
