"""A rule set: what a soldier senses and does, and how its network updates."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import OPENNERO_SENSES, STANDARD_SENSES
from drillyard_sim.errors import UserError
from rtneat.core.functions import Function
from rtneat.core.networks import Plan

Victory = Literal["survivors", "damage", "flag"]
Scale = float | tuple[float, ...]  # for all actions, or for each
Measure = Callable[[Any], Any]  # from a view.View to a number for each soldier


@dataclass(frozen=True)
class Rules:
    name: str
    senses: Mapping[str, str]  # each network input's name, with what it reads
    actions: tuple[str, ...]
    function: Function
    plan: Plan
    engine: int  # which senses and shots the tick uses
    output_range: tuple[float, float]
    ray_range: float
    ray_at_touch: float
    top_speed: float
    reverse_share: float
    collides_in_battle: bool
    victory: Victory  # unless the map is won by holding the flag
    inertia: float  # the share of its velocity that a body keeps from one tick to the next
    battle_map: str
    battle_ticks: int
    first_scales: Mapping[str, Scale]  # of a new team's random weights, by sense; otherwise 1
    own_senses: Mapping[str, Measure] = field(default_factory=dict)  # in `senses`, before the bias
    own_sliders: Mapping[str, Measure] = field(default_factory=dict)

    def check_own_sliders(self, names: Iterable[str]) -> None:
        if unknown := [name for name in names if name not in self.own_sliders]:
            known = ", ".join(self.own_sliders) or "none"
            raise UserError(
                f"The {self.name} rules have no slider `{unknown[0]}`. Their own sliders: {known}."
            )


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
    actions=game.ACTIONS,
    function="tanh",
    plan="synchronous",
    engine=game.STANDARD_RULES,
    output_range=(-1, 1),
    ray_range=game.RAY_RANGE,
    ray_at_touch=1,
    top_speed=game.TOP_SPEED,
    reverse_share=0.5,
    collides_in_battle=True,
    victory="survivors",
    inertia=0.5,
    battle_map="open-field",
    battle_ticks=3600,
    first_scales=_STANDARD_SCALES,
)

OPENNERO_2011 = Rules(
    name="opennero-2011",
    senses=OPENNERO_SENSES,
    actions=("move", "turn"),
    function="sigmoid",
    plan="wake-up",
    engine=game.OPENNERO_RULES,
    output_range=(0, 1),
    ray_range=50,
    ray_at_touch=0,
    top_speed=30,
    reverse_share=1,
    collides_in_battle=False,
    victory="damage",
    inertia=0,
    battle_map="opennero-2011",
    battle_ticks=2000,
    # The radars read about 0.1 at a distance, and the sigmoid is flat. Open ground reads 1 on
    # every ray, which would only set a new soldier circling.
    first_scales={name: 10.0 for name in OPENNERO_SENSES if name.startswith(("enemy", "flag"))}
    | {name: (1.0, 0.05) for name in OPENNERO_SENSES if name.startswith(("clear", "friends"))}
    | {"bias": (3.0, 0.3), "has_target": (1.0, 0.1)},
)

SHIPPED_RULES = {rules.name: rules for rules in (STANDARD, OPENNERO_2011)}
RULES = dict(SHIPPED_RULES)  # a user's own are added as they are defined
