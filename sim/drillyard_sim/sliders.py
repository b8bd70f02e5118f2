"""The fitness sliders as a player sees them."""

from typing import NamedTuple

from drillyard_sim.scenario import Scenario


class SliderInfo(NamedTuple):
    name: str  # a key of the scenario's fitness table
    label: str
    help: str
    outcome: str  # the measure behind it, as named in the training history
    outcome_label: str


SLIDER_INFO = (
    SliderInfo(
        "approach_enemy",
        "Approach enemy",
        "Reward getting near the nearest enemy. Below zero, reward keeping away.",
        "enemy_distance",
        "Distance to enemy",
    ),
    SliderInfo(
        "approach_flag",
        "Approach flag",
        "Reward getting near the flag. Below zero, reward keeping away.",
        "flag_distance",
        "Distance to flag",
    ),
    SliderInfo(
        "hit_target",
        "Hit target",
        "Reward shots that hit an enemy. Below zero, reward holding fire.",
        "hits",
        "Hits a life",
    ),
    SliderInfo(
        "avoid_fire",
        "Avoid fire",
        "Reward not being hit. Below zero, reward drawing fire.",
        "damage",
        "Damage a life",
    ),
    SliderInfo(
        "stick_together",
        "Stick together",
        "Reward staying near the team's centre. Below zero, reward spreading out.",
        "friend_distance",
        "Distance to team",
    ),
    SliderInfo(
        "stand_ground",
        "Stand ground",
        "Reward standing still. Below zero, reward keeping on the move.",
        "speed",
        "Speed",
    ),
)


def idle_reason(scenario: Scenario, slider: str) -> str | None:
    """Why the slider has nothing to act on in this scenario, if that is so."""
    if slider in ("approach_enemy", "hit_target") and not scenario.enemies:
        return "There is no enemy."
    if slider == "approach_flag" and scenario.flag is None:
        return "There is no flag."
    armed = scenario.friendly_fire or any(enemy.kind == "turret" for enemy in scenario.enemies)
    if slider == "avoid_fire" and not armed:
        return "Nothing shoots at the team."
    return None


def training_warnings(scenario: Scenario) -> list[str]:
    """What would keep a team from learning here, or from meeting the goal."""
    raised = [info.name for info in SLIDER_INFO if getattr(scenario.fitness, info.name)]
    warnings = [
        f"{name} has nothing to act on. {reason}"
        for name in raised
        if (reason := idle_reason(scenario, name))
    ]
    if not raised:
        warnings.append("All sliders are at zero, so nothing counts as good.")
    goal = scenario.goal
    needs = [f"approach_{goal.reach}"] * bool(goal.reach) + ["hit_target"] * bool(goal.hits)
    reasons = {reason for name in needs if (reason := idle_reason(scenario, name))}
    return warnings + [f"The goal can't be met. {reason}" for reason in sorted(reasons)]
