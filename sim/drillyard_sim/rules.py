"""A rule set: what a soldier senses and does, and how its network updates."""

from collections.abc import Mapping
from dataclasses import dataclass

from drillyard_sim.engine.constants import ACTIONS, STANDARD_SENSES
from rtneat.core.functions import Function
from rtneat.core.networks import Plan

Scale = float | tuple[float, ...]  # for all actions, or for each


@dataclass(frozen=True)
class Rules:
    name: str
    senses: Mapping[str, str]  # each network input's name, with what it reads
    actions: tuple[str, ...]
    function: Function
    plan: Plan
    inertia: float  # the share of its velocity that a body keeps from one tick to the next
    battle_map: str
    battle_ticks: int
    first_scales: Mapping[str, Scale]  # of a new team's random weights, by sense; otherwise 1


_STANDARD_SCALES: dict[str, Scale] = {
    "enemy_side": 1.6,
    **{name: 1.25 for name in STANDARD_SENSES if name.startswith("wall")},
    # These say nothing of left and right, so as reasons to turn they only spoil the aim.
    **dict.fromkeys(("bias", "enemy_front", "enemy_near"), (0.7, 1.0, 1.0)),
    "on_target": (0.2, 0.5, 0.5),
    "enemy_ahead": (0.12, 0.3, 0.3),
    # The sectors would drown the bearing in noise.
    **dict.fromkeys(("enemy_left", "enemy_right", "enemy_behind_left", "enemy_behind_right"), 0.3),
    # The team's centre would be a landmark that doesn't carry over to another layout.
    **dict.fromkeys(("friends_side", "friends_front"), 0.1),
    # These would upset a trained team when they first come into play.
    **dict.fromkeys(("threat", "threat_side", "flag_front", "flag_near"), 0.3),
    "wounds": 0.1,
}

STANDARD = Rules(
    name="standard",
    senses=STANDARD_SENSES,
    actions=ACTIONS,
    function="tanh",
    plan="synchronous",
    inertia=0.5,
    battle_map="open-field",
    battle_ticks=3600,
    first_scales=_STANDARD_SCALES,
)

RULES = {rules.name: rules for rules in (STANDARD,)}
