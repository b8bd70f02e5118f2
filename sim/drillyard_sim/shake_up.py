"""Bolder mutation for a trained team whose task has just changed.

The small steps that refine a skill seldom get a team out of a habit, such as running into a wall
that wasn't there before.
"""

from msgspec.structs import replace

from drillyard_sim.evolution import Evolution
from drillyard_sim.scenario import Scenario

SHAKE_UP_LIFETIMES = 10
_COPING = 0.5  # a team that meets the goal this often is left in peace
_VARIETY = 4.0  # so that most children still take small steps


def is_new_task(before: Scenario, after: Scenario) -> bool:
    parts = ("walls", "enemies", "flag", "spawn", "fitness", "preferred", "own_sliders")
    return any(getattr(before, part) != getattr(after, part) for part in parts)


def shaken(scenario: Scenario, success_rate: float | None) -> Evolution:
    """The settings during a shake-up."""
    settings = scenario.evolution
    is_coping = scenario.goal.is_set and (success_rate is None or success_rate >= _COPING)
    if is_coping or not (settings.shake_ups and settings.nudge):
        return settings
    nudge = max(settings.nudge, settings.weight_limit)
    return replace(settings, nudge=nudge, nudge_variety=_VARIETY)
