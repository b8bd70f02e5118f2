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


def species_colours(species: ArrayLike) -> NDArray[np.float32]:
    return _SPECIES[np.asarray(species) % len(_SPECIES)]
