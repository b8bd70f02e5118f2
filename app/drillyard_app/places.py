"""Where the player's files are kept, and finding one by path or by name."""

import os
from pathlib import Path

import platformdirs

from drillyard_sim.files.folders import Kind, find, shipped_teams

__all__ = ["home_folder", "locate", "shipped_teams"]


def home_folder() -> Path:
    """The player's own data."""
    custom = os.environ.get("DRILLYARD_HOME")
    return Path(custom or platformdirs.user_data_dir("drillyard", False)).absolute()


def locate(name: str, *kinds: Kind) -> Path:
    """The file at this path, else the shipped one, else the player's one of this name."""
    return find(name, *kinds, home=home_folder())
