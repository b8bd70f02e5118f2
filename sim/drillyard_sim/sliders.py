"""The fitness sliders as a player sees them."""

from typing import NamedTuple

from drillyard_sim.engine.constants import ARMED_KINDS, BLUE, RED
from drillyard_sim.scenario import Fitness, Scenario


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
    SliderInfo(
        "meet_goal",
        "Meet goal",
        "Reward lives that meet the goal. It steadies a team that other sliders have led there.",
        "success",
        "Success rate",
    ),
)


def idle_reason(scenario: Scenario, slider: str, side: int = BLUE) -> str | None:
    """What the scenario lacks for the slider to act on, in two words, or None."""
    if slider in ("approach_enemy", "hit_target") and not scenario.enemies:
        return "no enemy"
    if slider == "approach_flag" and scenario.flag is None:
        return "no flag"
    armed = scenario.friendly_fire or any(
        enemy.learns or enemy.kind in ARMED_KINDS for enemy in scenario.enemies
    )
    if slider == "avoid_fire" and not armed:
        return "no fire"
    if (
        slider == "meet_goal"
        and scenario.rewards_of(side)[0].meet_goal
        and not scenario.goal.is_set
    ):
        return "no goal"
    return None


def goal_warnings(scenario: Scenario) -> list[str]:
    goal = scenario.goal
    needs = [
        f"approach_{target}" for target in (goal.reach, goal.keep) if target in ("enemy", "flag")
    ]
    needs += ["hit_target"] * bool(goal.hits)
    reasons = {reason for name in needs if (reason := idle_reason(scenario, name))}
    return [f"The goal can't be met: there is {reason}." for reason in sorted(reasons)]


def exercise_warnings(scenario: Scenario) -> list[str]:
    """What is amiss that isn't the fault of one slider."""
    idle = []
    if scenario.fitness == Fitness() and not any(scenario.own_sliders.values()):
        idle.append("All sliders are at zero, so nothing counts as good.")
    if scenario.red_team and scenario.red_fitness == Fitness():
        idle.append("The red team's sliders are all at zero, so it learns nothing.")
    return idle + goal_warnings(scenario)


def training_warnings(scenario: Scenario) -> list[str]:
    """What would keep a team from learning here, or from meeting the goal."""
    sides = {BLUE: ""} | ({RED: "The red team's "} if scenario.red_team else {})
    return [
        f"{whose}{info.name} has nothing to act on: there is {reason}."
        for side, whose in sides.items()
        for info in SLIDER_INFO
        if getattr(scenario.rewards_of(side)[0], info.name)
        and (reason := idle_reason(scenario, info.name, side))
    ] + exercise_warnings(scenario)
