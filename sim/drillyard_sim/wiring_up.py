"""Faster wiring for a team whose brains have few links, such as one that started from one.

The usual new link is rare and faint, to spare a working brain. A nearly empty brain has nothing to
spare, and seldom finds its senses that way.
"""

from msgspec.structs import replace

from drillyard_sim.evolution import Evolution
from drillyard_sim.rules import Rules

_SPARSE = 0.4  # of a fully wired brain's links
_SKILLED = 0.8  # at this success rate it has the senses that it needs, and more would be clutter
_MOST_LINKING = 0.7  # the other children tune the weights
_MORE_OFTEN, _BOLDER = 14, 5


def is_sparse(mean_genes: float, rules: Rules) -> bool:
    return mean_genes < _SPARSE * len(rules.senses) * len(rules.actions)


def hastened(settings: Evolution, success_rate: float | None) -> Evolution:
    """The settings while a team is sparse. They are multiples, so that the player's still count."""
    if (success_rate or 0) >= _SKILLED:
        return settings
    return replace(
        settings,
        add_link=_raised(settings.add_link, _MORE_OFTEN, _MOST_LINKING),
        new_link_weight=_raised(settings.new_link_weight, _BOLDER, settings.weight_limit),
        nudge=_raised(settings.nudge, _BOLDER, settings.weight_limit),
    )


def _raised(value: float, factor: float, limit: float) -> float:
    return max(value, min(factor * value, limit))
