"""The settings of evolution, as typed data and as the record that kernels read."""

from typing import Annotated, Any, Literal, Self, get_args

import msgspec
import numpy as np

from rtneat.core.compiling import Records, record_type
from rtneat.core.functions import FUNCTIONS, Function

MAX_SPECIES = 128
MOST_NEW_NODE_LINKS = 4
_SPECIES_PER_TARGET = 4

Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**6)]
SpeciesCount = Annotated[int, msgspec.Meta(ge=1, le=MAX_SPECIES)]
NewLinks = Annotated[int, msgspec.Meta(ge=0, le=MOST_NEW_NODE_LINKS)]
Selection = Literal["truncation", "roulette", "rank", "tournament", "boltzmann", "random"]
Scaling = Literal["range", "rank", "raw"]
Start = Literal["full", "one-link"]
Scheduler = Literal["real-time", "generational"]

SELECTIONS, SCALINGS = get_args(Selection), get_args(Scaling)
TRUNCATION, ROULETTE, RANK_SELECTION, TOURNAMENT, BOLTZMANN, RANDOM_SELECTION = range(6)
BY_RANGE, BY_RANK, RAW = range(len(SCALINGS))


class Breeding(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """What any scheduler needs to know. docs/rtneat-settings.md explains each field."""

    start: Start = "full"
    species: bool = True
    crossover: bool = True
    growth: bool = True
    deletion: bool = True

    selection: Selection = "truncation"
    survival: Chance = 0.12
    tournament_size: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 4
    temperature: Annotated[float, msgspec.Meta(ge=0.001, le=1000)] = 0.1
    scaling: Scaling = "rank"
    fitness_floor: Amount = 0.04
    elitism: Count = 1

    two_parents: Chance = 0.6
    average_genes: Chance = 0.5
    extrapolate: Chance = 0.25
    reach: Amount = 1.0
    mutate_after_crossover: Chance = 0.75
    mate_across_species: Chance = 0.02
    inherit_disabled: Chance = 0.75
    revive_disabled: Chance = 0.0

    first_weight: Amount = 0.5
    weight_limit: Amount = 8.0
    mutate_weights: Chance = 1.0
    nudge_share: Chance = 0.7
    nudge: Amount = 0.8
    nudge_variety: Amount = 1.2
    replace_weight: Chance = 0.04

    add_node: Chance = 0.1
    add_link: Chance = 0.2
    toggle_link: Chance = 0.01
    delete_per_node: Chance = 0.015
    delete_per_link: Chance = 0.0004
    split_bias: bool = False
    split_weight: Amount = 0.7
    new_link_weight: Amount = 2.0
    new_node_links: NewLinks = 2
    keep_split_link: Chance = 0.3

    target_species: SpeciesCount = 6
    first_threshold: Amount = 3.0
    least_threshold: Amount = 0.3
    threshold_step: Amount = 0.4
    resorts_per_birth: Annotated[int, msgspec.Meta(ge=0, le=100)] = 1
    structure_distance: Amount = 1.0
    weight_distance: Amount = 0.4


class Settings(Breeding, frozen=True, kw_only=True):
    """How a `Population` evolves."""

    scheduler: Scheduler = "real-time"
    function: Function = "tanh"
    hidden_functions: tuple[Function, ...] = ()
    stagnation: Count = 15
    champions_from: Count = 6
    restart_every: Count = 0

    def most_species(self, size: int) -> int:
        """A moving threshold lags behind a large population, and each species slows a birth."""
        return min(size, _SPECIES_PER_TARGET * self.target_species) if self.threshold_step else size

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """NEAT as Stanley and Miikkulainen ran it in 2002 with 150 members, with these changes."""
        return cls(**_PAPER | changes)


_PAPER: dict[str, Any] = {
    "scheduler": "generational",
    "function": "steep-sigmoid",
    "deletion": False,
    "selection": "truncation",
    "survival": 0.3,
    "scaling": "raw",
    "fitness_floor": 0.0,
    "elitism": 0,
    "stagnation": 15,
    "champions_from": 6,
    "two_parents": 0.75,
    "average_genes": 0.4,
    "extrapolate": 0.0,
    "mutate_after_crossover": 0.8,
    "mate_across_species": 0.001,
    "inherit_disabled": 0.75,
    "revive_disabled": 0.25,
    "first_weight": 2.5,
    "weight_limit": 8.0,
    "mutate_weights": 0.8,
    "nudge_share": 1.0,
    "nudge": 3.5,
    "nudge_variety": 0.0,
    "replace_weight": 0.1,
    "add_node": 0.03,
    "add_link": 0.05,
    "toggle_link": 0.0,
    "split_weight": 1.0,
    "new_link_weight": 8.0,
    "new_node_links": 0,
    "keep_split_link": 0.0,
    "first_threshold": 3.0,
    "threshold_step": 0.0,
    "structure_distance": 1.0,
    "weight_distance": 0.4,
}
_SWITCHED = {
    "crossover": ("two_parents",),
    "growth": ("add_node", "add_link"),
    "deletion": ("delete_per_node", "delete_per_link"),
}
_FOR_PYTHON = {"start", "scheduler", "function", "restart_every", *_SWITCHED}

SETTINGS = record_type(
    **{name: np.float64 for name in Settings.__struct_fields__ if name not in _FOR_PYTHON}
)


def settings_record(settings: Breeding) -> Records:
    values = msgspec.structs.asdict(Settings()) | msgspec.structs.asdict(settings)
    for switch, chances in _SWITCHED.items():
        if not values[switch]:
            values |= dict.fromkeys(chances, 0)
    values["selection"] = SELECTIONS.index(settings.selection)
    values["scaling"] = SCALINGS.index(settings.scaling)
    choices = {FUNCTIONS.index(name) for name in values["hidden_functions"]}
    values["hidden_functions"] = sum(1 << code for code in choices)
    return np.array([tuple(values[name] for name in SETTINGS.names or ())], SETTINGS)
