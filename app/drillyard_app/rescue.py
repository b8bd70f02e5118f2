"""A second place for work that can't be saved where it belongs."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from drillyard_app.places import home_folder
from drillyard_sim.errors import UserError

Save = Callable[[Path], object]


def save_elsewhere(save: Save, name: str) -> Path | None:
    """In a new folder among the player's own data, or else among the temporary files."""
    with contextlib.suppress(OSError):
        home_folder().mkdir(parents=True, exist_ok=True)
    for parent in (home_folder(), None):
        with contextlib.suppress(OSError):
            path = Path(tempfile.mkdtemp(prefix="drillyard-rescued-", dir=parent)) / name
            with contextlib.suppress(UserError):
                save(path)
                return path
            shutil.rmtree(path.parent)
    return None
