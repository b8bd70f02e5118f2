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
    # Senses whose first weights are scaled down. At full strength they would be a new team's
    # landmarks, or would upset a trained one when they first come into play.
    faint_senses: Mapping[str, float]


STANDARD = Rules(
    name="standard",
    senses=STANDARD_SENSES,
    actions=ACTIONS,
    function="tanh",
    plan="synchronous",
    inertia=0.5,
    battle_map="open-field",
    battle_ticks=3600,
    faint_senses={},
)

RULES = {rules.name: rules for rules in (STANDARD,)}
