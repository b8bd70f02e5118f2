"""A rule set: what a soldier senses and does, and how its network updates."""

from collections.abc import Mapping
from dataclasses import dataclass

from drillyard_sim.engine.constants import ACTIONS, STANDARD_SENSES
from rtneat.core.functions import Function
from rtneat.core.networks import Plan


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
    first_scales: Mapping[str, float]  # of a new team's random weights, by sense; otherwise 1


STANDARD = Rules(
    name="standard",
    senses=STANDARD_SENSES,
    actions=ACTIONS,
    function="tanh",
    plan="synchronous",
    inertia=0.5,
    battle_map="open-field",
    battle_ticks=3600,
    # The faint ones would be landmarks that don't carry over to another layout, would drown the
    # bearing in noise, or would upset a trained team when they first come into play.
    first_scales={name: 1.25 for name in STANDARD_SENSES if name.startswith("wall")}
    | dict.fromkeys(("enemy_ahead", "enemy_left", "enemy_right"), 0.3)
    | dict.fromkeys(("enemy_behind_left", "enemy_behind_right", "threat", "threat_side"), 0.3)
    | dict.fromkeys(("friends_side", "friends_front", "wounds"), 0.1)
    | {"enemy_side": 1.6, "on_target": 0.5, "flag_front": 0.4, "flag_near": 0.4},
)

RULES = {rules.name: rules for rules in (STANDARD,)}
