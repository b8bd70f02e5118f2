"""Two frozen teams fight. Nobody learns, and the dead stay dead."""

import math
from typing import Literal, NamedTuple

import numpy as np

from drillyard_sim.engine.constants import BLUE, DAMAGE, FROZEN, RED, TICKS_PER_SECOND
from drillyard_sim.rules import Victory
from drillyard_sim.scenario import Point, Scenario
from drillyard_sim.team import Brain, Team, check_same_rules
from drillyard_sim.world import WORLD_STREAM, World, pool_of, zone_radius
from rtneat.core.chance import new_stream

Winner = Literal["blue", "red", "draw"]
BLUE_POINTS: dict[Winner, float] = {"blue": 1.0, "draw": 0.5, "red": 0.0}  # red gets the rest
_SMALLEST_SQUAD_ZONE = 20.0
_CLEARLY_NEARER = 40.0  # units; more than where soldiers happen to start


class Score(NamedTuple):
    blue_score: int  # soldiers standing, damage dealt or ticks holding the flag, by the victory
    red_score: int
    blue_standing: int
    red_standing: int
    blue_damage: int  # hit points that the other side has lost
    red_damage: int
    ticks: int
    winner: Winner  # if the battle ended now


def winner_of(blue: tuple[int, ...], red: tuple[int, ...]) -> Winner:
    """Each side's score, then what breaks a tie."""
    return "blue" if blue > red else "red" if red > blue else "draw"


class Battle:
    """The map's walls, flag, spawn points and army size count. Its enemies and sliders don't."""

    def __init__(self, blue: Team, red: Team, scenario: Scenario, seed: int = 0) -> None:
        check_same_rules(blue, red)
        rules = blue.rule_set
        self.blue, self.red, self.scenario = blue, red, scenario
        self.time_limit = rules.battle_ticks
        self.victory: Victory = "flag" if scenario.victory == "flag" else rules.victory
        self.hold_target = round(scenario.hold_seconds * TICKS_PER_SECOND)
        self.world = world = World(scenario, rules, new_stream(seed, WORLD_STREAM))
        world.arena.is_battle = True
        world.arena.hold_target = self.hold_target if self.victory == "flag" else 0
        world.armies["hit_points"] = scenario.hit_points
        world.armies["lives_each"] = 1
        world.armies["collides"] = rules.collides_in_battle
        homes = scenario.spawn_point, scenario.red_spawn_point
        self.squads = self._deploy(BLUE, blue, *homes), self._deploy(RED, red, *homes[::-1])
        world.settle()

    def _deploy(self, side: int, team: Team, home: Point, enemy_home: Point) -> list[str]:
        """Put the team's squads in its starting zone, and return their names."""
        world, scenario, collides = self.world, self.scenario, team.rule_set.collides_in_battle
        zone = zone_radius(scenario.army, collides, scenario.spawn_radius)
        forward = complex(*enemy_home) - complex(*home)
        forward = forward / abs(forward) if forward else 1j
        brains: list[Brain] = []
        slots: list[int] = []
        squads = team.muster(scenario.army)
        for number, (squad, fighters) in enumerate(squads):
            rows = slice(len(slots), len(slots) + squad.soldiers)
            slots += [len(brains) + soldier % len(fighters) for soldier in range(squad.soldiers)]
            brains += fighters
            radius = zone_radius(squad.soldiers, collides, min(zone, _SMALLEST_SQUAD_ZONE))
            right, ahead = np.divide(squad.place, max(1, math.hypot(*squad.place)))
            centre = complex(*home) + forward * complex(ahead, -right) * (zone - radius)
            world.set_home(side, rows, (centre.real, centre.imag), radius)
            world.armies[side]["squad"][rows] = number
        world.enlist(side, pool_of(brains, team.rule_set), slots, FROZEN)
        for number, (squad, _) in enumerate(squads if scenario.custom_weapons else ()):
            in_squad = world.armies[side]["squad"][: len(slots)] == number
            world.arm(side, np.flatnonzero(in_squad), squad.weapon)
        world.start_lives(side)
        return [squad.name for squad, _ in squads]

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
        damage = np.minimum(taken, self.scenario.hit_points).sum(axis=1).astype(int).tolist()[::-1]
        standing, held = armies["standing"].tolist(), armies["held"].tolist()
        measures = {
            "survivors": (standing, damage, self._ground_held()),
            "damage": (damage,),
            "flag": (held, standing, damage),
        }[self.victory]
        (blue, red), winner = measures[0], winner_of(*zip(*measures, strict=True))
        return Score(blue, red, *standing, *damage, self.tick, winner)  # type: ignore[call-arg]

    def _ground_held(self) -> list[bool]:
        """For each side, whether it is clearly the nearer to the middle between the camps.

        Without this, a firing line at the back of a camp could never lose.
        """
        x, y = np.mean([self.scenario.spawn_point, self.scenario.red_spawn_point], axis=0)
        armies, rows = self.world.armies, slice(self.scenario.army)
        alive = armies["alive"][:, rows]
        gaps = np.hypot(armies["x"][:, rows] - x, armies["y"][:, rows] - y) * alive
        blue, red = (gaps.sum(axis=1) / np.maximum(alive.sum(axis=1), 1)).tolist()
        return [blue + _CLEARLY_NEARER < red, red + _CLEARLY_NEARER < blue]

    def finish(self) -> Score:
        self.advance(self.time_limit)
        return self.score()
