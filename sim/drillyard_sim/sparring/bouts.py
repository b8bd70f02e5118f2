"""One battle of a contender, and what it is worth to evolution."""

from typing import NamedTuple

import msgspec

from drillyard_sim.battle import BLUE_POINTS, Battle
from drillyard_sim.scenario import Scenario
from drillyard_sim.tournament.games import team_from


class Bout(NamedTuple):
    points: float  # 1 for a win, and a half for a draw
    lead: float  # -1..1, in what decides the battle
    dealt: float  # the share of the enemy's hit points

    @property
    def worth(self) -> float:
        """The lead shows progress between wins, and damage dealt keeps hiding from paying."""
        return (self.points == 1) + 0.75 * self.lead + 0.25 * self.dealt


def fight(contender: bytes, opponent: bytes, scenario: bytes, seed: int) -> Bout:
    """The contender is blue on even seeds."""
    field, order = msgspec.json.decode(scenario, type=Scenario), -1 if seed % 2 else 1
    blue, red = (team_from(contender), team_from(opponent))[::order]
    battle = Battle(blue, red, field, seed)
    score, hit_points = battle.finish(), field.army * field.hit_points
    dealt, taken = (score.blue_damage / hit_points, score.red_damage / hit_points)[::order]
    ours, theirs = dealt, taken
    if battle.victory == "flag":
        ours, theirs = (held / battle.hold_target for held in score[:2][::order])
    points, _ = (BLUE_POINTS[score.winner], 1 - BLUE_POINTS[score.winner])[::order]
    return Bout(points, (ours - theirs) / (ours + theirs + 0.1), dealt)
