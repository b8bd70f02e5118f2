"""NEAT and rtNEAT, compiled with numba. Start with `Population`; docs/rtneat.md is the manual."""

from typing import TYPE_CHECKING

from rtneat.lazy import lazy_exports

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
__getattr__, __dir__ = lazy_exports(
    __name__, {name: _HOMES.get(name, name.lower()) for name in __all__}
)
