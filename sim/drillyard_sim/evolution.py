"""The game's settings of evolution."""

from typing import Annotated

from msgspec import Meta

from rtneat.core.settings import (
    Amount,
    Breeding,
    Chance,
    Count,
    NewLinks,
    Scaling,
    SpeciesCount,
)


class Evolution(Breeding, frozen=True, kw_only=True):
    """Steps are smaller than the library's, because the whole team is on show while it learns."""

    young_share: Annotated[float, Meta(ge=0.01, le=0.95)] = 0.66
    shake_ups: bool = True
    milestone_size: Annotated[int, Meta(ge=1, le=50)] = 10
    milestone_rate: Chance = 0.5

    survival: Chance = 0.12
    scaling: Scaling = "range"
    fitness_floor: Amount = 0.02
    elitism: Count = 0

    two_parents: Chance = 0.9
    average_genes: Chance = 0.6
    extrapolate: Chance = 0.0
    mutate_after_crossover: Chance = 0.8
    mate_across_species: Chance = 0.001

    first_weight: Amount = 2.0
    weight_limit: Amount = 6.0
    nudge_share: Chance = 0.6
    nudge: Amount = 0.4
    nudge_variety: Amount = 2.0
    replace_weight: Chance = 0.0

    add_node: Chance = 0.03
    add_link: Chance = 0.05
    delete_per_node: Chance = 0.008
    split_bias: bool = True
    split_weight: Amount = 0.4
    new_link_weight: Amount = 0.5
    new_node_links: NewLinks = 0
    keep_split_link: Chance = 0.0

    target_species: SpeciesCount = 4
    first_threshold: Amount = 4.0
    least_threshold: Amount = 0.3
    threshold_step: Amount = 0.1
    weight_distance: Amount = 0.4
