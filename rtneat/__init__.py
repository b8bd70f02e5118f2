"""NEAT and rtNEAT, compiled with numba. Start with `Population`; docs/rtneat.md is the manual."""

# Imported on first use, so that the light modules of this package don't wait for numba.
lazy from rtneat.candidate import Candidate
lazy from rtneat.core.parcels import reset, step
lazy from rtneat.core.settings import Settings
lazy from rtneat.genome import Genome
lazy from rtneat.network import Batch, Network
lazy from rtneat.population import Population
lazy from rtneat.progress import ProgressBar
lazy from rtneat.selector import Selector
lazy from rtneat.stopping import Stop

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
