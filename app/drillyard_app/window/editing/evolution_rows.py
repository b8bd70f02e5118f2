"""The evolution settings, as the player reads them."""

from drillyard_app.window.editing.schema_rows import Row, name_of, rows_for
from drillyard_sim.evolution import Evolution

_SHARES = {
    "survival": "The best share of a species that may breed",
    "young_share": "The share of the team that is on trial, which sets the pace of births",
    "two_parents": "The chance that a child has two parents",
    "average_genes": "The chance that a crossover averages genes, and doesn't pick among them",
    "mutate_after_crossover": "The chance that a child of two parents also mutates",
    "mate_across_species": "The chance that the second parent's species is drawn anew",
    "inherit_disabled": "The chance that a gene disabled in one parent is disabled in the child",
    "nudge_share": "The share of weights that a weight mutation touches",
    "replace_weight": "The share of touched weights that are drawn anew",
    "add_node": "The chance that a child gains a neuron",
    "add_link": "The chance that a child gains a link",
    "toggle_link": "The chance that a link is switched on or off",
    "delete_per_node": "The chance of losing a neuron, for each hidden one",
    "delete_per_link": "The chance of losing a link, for each one",
}
_AMOUNTS = {
    "fitness_floor": "Added to all fitness before sharing; more protects small species",
    "first_weight": "How large a new team's weights are",
    "weight_limit": "Mutation doesn't push a weight beyond this",
    "nudge": "The largest step of a weight mutation",
    "nudge_variety": "More makes most children's steps smaller",
    "split_weight": "The weight into a new neuron",
    "new_link_weight": "How large a new link's weight is",
    "first_threshold": "How far apart a new team's species are",
    "least_threshold": "Species are never closer than this",
    "threshold_step": "How fast the gap between species adapts",
    "structure_distance": "How much an unmatched gene sets two brains apart",
    "weight_distance": "How much differing weights set two brains apart",
}
_OTHERS = {
    "selection": "Who breeds: the best, or as a control, anyone",
    "target_species": "How many species evolution aims for",
    "resorts_per_birth": "Members whose species is checked again after each birth",
}
_SHORT_LABELS = {"mutate_after_crossover": "Mutate crossed child"}


def _label(key: str) -> str:
    return _SHORT_LABELS.get(key) or name_of(key)


EVOLUTION_ROWS = rows_for(
    Evolution,
    (
        *(Row(key, _label(key), tip, digits=4, speed=0.001) for key, tip in _SHARES.items()),
        *(Row(key, _label(key), tip, digits=2, speed=0.01) for key, tip in _AMOUNTS.items()),
        *(Row(key, _label(key), tip, speed=0.1) for key, tip in _OTHERS.items()),
    ),
)
