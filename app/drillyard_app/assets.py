"""Where the shaders, the theme and the shipped teams are."""

from drillyard_sim.files.folders import assets_folder

__all__ = ["assets_folder"]
