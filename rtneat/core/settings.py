"""The settings of evolution, as typed data and as the record that kernels read."""

from typing import Annotated, Literal, get_args

import msgspec
import numpy as np

from rtneat.core.compiling import Records, record_type

Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Selection = Literal["truncation", "random"]

SELECTIONS = get_args(Selection)
RANDOM_SELECTION = SELECTIONS.index("random")
MAX_SPECIES = 128


class Settings(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """How a population breeds. docs/evolution.md explains each field."""

    selection: Selection = "truncation"
    survival: Chance = 0.12
    young_share: Annotated[float, msgspec.Meta(ge=0.01, le=0.95)] = 0.66
    fitness_floor: Amount = 0.02

    crossover: Chance = 0.9
    average_genes: Chance = 0.6
    mutate_after_crossover: Chance = 0.8
    mate_across_species: Chance = 0.001
    inherit_disabled: Chance = 0.75

    first_weight: Amount = 2.0
    weight_limit: Amount = 6.0
    nudge_share: Chance = 0.6
    nudge: Amount = 0.4
    nudge_variety: Amount = 2.0
    replace_weight: Chance = 0.0

    add_node: Chance = 0.03
    add_link: Chance = 0.05
    toggle_link: Chance = 0.01
    delete_per_node: Chance = 0.008
    delete_per_link: Chance = 0.0004
    split_weight: Amount = 0.4
    new_link_weight: Amount = 0.5

    target_species: Annotated[int, msgspec.Meta(ge=1, le=MAX_SPECIES)] = 4
    first_threshold: Amount = 4.0
    least_threshold: Amount = 0.3
    threshold_step: Amount = 0.1
    resorts_per_birth: Annotated[int, msgspec.Meta(ge=0, le=100)] = 1
    structure_distance: Amount = 1.0
    weight_distance: Amount = 0.4


SETTINGS = record_type(**dict.fromkeys(Settings.__struct_fields__, np.float64))


def settings_record(settings: Settings) -> Records:
    values = msgspec.structs.asdict(settings) | {"selection": SELECTIONS.index(settings.selection)}
    return np.array([tuple(values.values())], SETTINGS)
