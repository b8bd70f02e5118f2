"""The evolution settings, as the player reads them."""

from drillyard_app.window.editing.schema_rows import Row, rows_for
from drillyard_sim.evolution import Evolution


def _share(key: str, label: str, tip: str, digits: int = 1) -> Row:
    return Row(key, label, tip, "%", digits, speed=10**-digits, per_unit=0.01)


def _amount(key: str, label: str, tip: str, digits: int = 2) -> Row:
    return Row(key, label, tip, digits=digits, speed=10**-digits)


def _count(key: str, label: str, tip: str) -> Row:
    return Row(key, label, tip, speed=0.1)


_GROUPS = {
    "Switches": (
        Row("species", "Species", "Similar brains form species, which protects new ideas"),
        Row("crossover", "Crossover", "A child may have two parents"),
        Row("growth", "Growth", "A child may gain a neuron or a link"),
        Row("deletion", "Deletion", "A child may lose a neuron or a link"),
        Row("shake_ups", "Shake-ups", "Mutate boldly for a while when a changed task goes badly"),
    ),
    "Who breeds": (
        Row("selection", "Selection", "How parents are drawn from a species"),
        _share("survival", "Share that breeds", "The best share of a species that may breed"),
        _count("tournament_size", "Tournament size", "More entrants favour the best more"),
        _amount("temperature", "Temperature", "Colder favours the best more", digits=3),
        Row("scaling", "Scale by", "Fitness goes to 0..1 by its range, by rank, or over the best"),
        _amount("fitness_floor", "Fitness floor", "Added to all; more protects small species"),
        _count("elitism", "Elite", "So many of the best don't share fitness with their species"),
        _share("young_share", "Share on trial", "More of the team on trial means faster births"),
    ),
    "Crossover": (
        _share("two_parents", "Two parents", "The chance that a child has two parents"),
        _share("mate_across_species", "Across species", "The chance of a mate from any species"),
        _share("average_genes", "Average weights", "The chance of averaging, in place of picking"),
        _share("extrapolate", "Overshoot", "The chance that weights go past the fitter parent's"),
        _amount("reach", "Overshoot by", "How far past, in gaps between the parents' weights"),
        _share("inherit_disabled", "Inherit off links", "A parent's off link stays off this often"),
        _share("revive_disabled", "Revive off links", "A link off in both parents comes back"),
        _share("mutate_after_crossover", "Also mutate", "The chance that a crossed child mutates"),
    ),
    "Mutation": (
        _share("mutate_weights", "Nudge weights", "The chance, if no link or neuron has changed"),
        _share("nudge_share", "Weights touched", "The share of weights that a nudge touches"),
        _amount("nudge", "Largest nudge", "The largest step that a weight takes"),
        _amount("nudge_variety", "Nudge variety", "More makes most children's steps smaller"),
        _share("replace_weight", "Drawn anew", "The share of touched weights that are drawn anew"),
        _amount("weight_limit", "Weight limit", "Mutation doesn't push a weight beyond this"),
        _share("toggle_link", "Toggle a link", "The chance that a link is switched on or off"),
    ),
    "Growth": (
        _share("add_link", "Add a link", "The chance for each child; more while links are few"),
        _amount("new_link_weight", "New link's weight", "Its largest; more while links are few"),
        _share("add_node", "Add a neuron", "The chance that a new neuron splits a link"),
        Row("split_bias", "Split the bias", "A new neuron may also split a link from the bias"),
        _amount("split_weight", "Weight into it", "The weight into a new neuron"),
        _count("new_node_links", "Extra links into it", "Further links that feed a new neuron"),
        _share("keep_split_link", "Keep the old link", "The chance that a split link stays on"),
    ),
    "Milestones": (
        _count("milestone_size", "Brains kept", "How many of the best a new milestone keeps"),
        _share("milestone_rate", "Share of births", "Children with a parent from a milestone"),
    ),
    "Deletion": (
        _share("delete_per_node", "Lose a neuron", "The chance, for each hidden neuron", 2),
        _share("delete_per_link", "Lose a link", "The chance, for each link", 2),
    ),
    "Species": (
        _count("target_species", "Number wanted", "How many species evolution aims for"),
        _amount("first_threshold", "First gap", "How far apart a new team's species are"),
        _amount("least_threshold", "Least gap", "Species are never closer than this"),
        _amount("threshold_step", "Gap's step", "How fast the gap between species adapts"),
        _count("resorts_per_birth", "Checks per birth", "Members whose species is checked again"),
        _amount("structure_distance", "Link distance", "How far an unshared link parts two brains"),
        _amount("weight_distance", "Weight distance", "How far differing weights part two brains"),
    ),
    "New teams": (
        Row("start", "Wiring", "What New offers first: every sense wired, or a single link"),
        _amount("first_weight", "First weights", "How large a new team's weights are"),
    ),
}
_SWITCH_OF = {name: name.lower() for name in ("Crossover", "Growth", "Deletion", "Species")}
_SELECTION_OF = {
    "survival": "truncation",
    "tournament_size": "tournament",
    "temperature": "boltzmann",
}
_DESCRIBED = {row for rows in _GROUPS.values() for row in rows}
_ROWS = rows_for(Evolution, tuple(_DESCRIBED))
_SHOWN = {name: [row for row in rows if row in _ROWS] for name, rows in _GROUPS.items()}
_SHOWN["Other"] = [row for row in _ROWS if row not in _DESCRIBED]


def evolution_groups(settings: Evolution) -> dict[str, list[Row]]:
    """By heading, without what the switches and the selection leave unused."""
    selection = settings.selection
    return {
        name: [row for row in rows if _SELECTION_OF.get(row.key, selection) == selection]
        for name, rows in _SHOWN.items()
        if rows and (name not in _SWITCH_OF or getattr(settings, _SWITCH_OF[name]))
    }
