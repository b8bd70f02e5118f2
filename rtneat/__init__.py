"""NEAT and rtNEAT, compiled with numba. Start with `Population`; docs/rtneat.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rtneat.candidate import Candidate
    from rtneat.core.parcels import reset, step
    from rtneat.core.settings import Settings
    from rtneat.genome import Genome
    from rtneat.network import Batch, Network
    from rtneat.population import Population
    from rtneat.progress import ProgressBar
    from rtneat.selector import Selector
    from rtneat.stopping import Stop

__all__ = [
    "Batch",
    "Candidate",
    "Genome",
    "Network",
    "Population",
    "ProgressBar",
    "Selector",
    "Settings",
    "Stop",
    "reset",
    "step",
]
# Imported on first use, so that the light modules of this package don't wait for numba.
_HOMES = {
    "Batch": "network",
    "reset": "core.parcels",
    "step": "core.parcels",
    "Settings": "core.settings",
    "ProgressBar": "progress",
    "Stop": "stopping",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'rtneat' has no attribute {name!r}")
    value = getattr(import_module(f"rtneat.{_HOMES.get(name, name.lower())}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
