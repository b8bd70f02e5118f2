"""The faint grid on the ground."""

import numpy as np


def grid_lines(width: float, height: float) -> np.ndarray:
    """A row of two ends for each line."""
    step = 50 if max(width, height) <= 2000 else 250
    grid = []
    for spacing in (step, 4 * step):  # every fourth line is drawn twice, and so stands out
        for x in np.arange(spacing, width, spacing):
            grid.append((x, 0, x, height))
        for y in np.arange(spacing, height, spacing):
            grid.append((0, y, width, y))
    return np.reshape(grid, (-1, 4))
