"""Two frozen teams fight. Nobody learns, and the dead stay dead."""

from typing import Literal, NamedTuple

import numpy as np

from drillyard_sim.engine.constants import BLUE, DAMAGE, FROZEN, RED
from drillyard_sim.errors import UserError
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team
from drillyard_sim.world import WORLD_STREAM, World, pool_of
from rtneat.core.chance import new_stream


class Score(NamedTuple):
    blue_score: int  # soldiers standing
    red_score: int
    blue_damage: int  # hit points that the other side has lost, which breaks a tie
    red_damage: int
    ticks: int

    @property
    def winner(self) -> Literal["blue", "red", "draw"]:
        """Who would win if the battle ended now."""
        blue, red = (self.blue_score, self.blue_damage), (self.red_score, self.red_damage)
        return "blue" if blue > red else "red" if red > blue else "draw"


class Battle:
    """The map's walls, flag, spawn points and army size count. Its enemies and sliders don't."""

    def __init__(self, blue: Team, red: Team, scenario: Scenario, seed: int = 0) -> None:
        if blue.rules != red.rules:
            raise UserError(
                f"{blue.name} plays under the {blue.rules} rules and {red.name} under "
                f"{red.rules}, so they can't meet."
            )
        rules = blue.rule_set
        self.blue, self.red, self.scenario = blue, red, scenario
        self.time_limit = rules.battle_ticks
        self.world = world = World(scenario, rules, new_stream(seed, WORLD_STREAM))
        world.arena.ends_on_wipe_out = True
        world.armies["hit_points"] = scenario.hit_points
        world.armies["lives_each"] = 1
        sides = (BLUE, blue, scenario.spawn_point), (RED, red, scenario.red_spawn_point)
        for side, team, spawn in sides:
            world.enlist(side, pool_of(team.fighters(scenario.army), rules), scenario.army, FROZEN)
            world.set_spawn(side, spawn, collides=True)
            world.start_lives(side)
        world.settle()

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def is_over(self) -> bool:
        return self.world.is_over or self.tick >= self.time_limit

    def advance(self, ticks: int) -> None:
        self.world.advance(min(ticks, self.time_limit - self.tick))

    def score(self) -> Score:
        armies = self.world.armies
        taken = armies["total"][:, DAMAGE, : self.scenario.army]
        lost = np.minimum(taken, self.scenario.hit_points).sum(axis=1, dtype=int).tolist()
        blue, red = armies["standing"].tolist()
        return Score(blue, red, lost[RED], lost[BLUE], self.tick)

    def finish(self) -> Score:
        self.advance(self.time_limit)
        return self.score()
