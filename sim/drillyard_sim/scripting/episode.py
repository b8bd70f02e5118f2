"""One life for each of some soldiers whose actions come from outside, and what it earns them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.exercise import begin_exercise, shuffle_zones
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.world import WORLD_STREAM, World
from rtneat.core.chance import new_stream
from rtneat.core.compiling import Doubles, Floats

_REWARD_DISTANCE = 100.0  # units that are worth as much as a hit
_AIM_DISTANCE = 1e4  # of the point that stands for a heading


class Episode:
    """Between steps the tick loop is paused, after sensing and before thinking."""

    def __init__(self, scenario: Scenario, rules: Rules, soldiers: int, seed: int) -> None:
        self.world = world = World(scenario, rules, new_stream(seed, WORLD_STREAM))
        # Only a soldier with a brain senses, so they share an unwired one that their orders beat.
        world.enlist(BLUE, world.pools[BLUE], [0] * soldiers, game.EXTERNAL)
        world.blue.lives_each = 1
        world.arena.shows_senses = True
        begin_exercise(world, scenario)

        self._view = world.view(BLUE)
        army = {
            name: world.armies[name][BLUE, ..., :soldiers]
            for name in ("orders", "total", "distance", "tally")
        }
        self._orders, self._totals, self._distances, self._tallies = army.values()
        self._preferred = world.blue.preferred.clip(0)[:, None]
        self._set_weights(world.blue.sliders.copy())
        self._live_senses = world.minds[BLUE].activations[:soldiers, : len(rules.senses)]
        self._ticks = self._run()
        next(self._ticks)
        self.senses: Floats = self._live_senses.copy()  # for a finished life, its last readings
        self._sensed_distances = self._distances.copy()
        self._gaps = np.zeros(self._distances.shape)
        self._earned = self._earned_so_far()

    def _set_weights(self, sliders: Doubles) -> None:
        self._distance_weights = sliders[: game.DISTANCE_SLIDERS] / _REWARD_DISTANCE
        self._goal_weight = sliders[game.SUCCESS]
        worth = np.zeros(len(sliders))
        worth[[game.HITS, game.DAMAGE, game.SPEED]] = 1, -1, -1 / _REWARD_DISTANCE
        worth[len(game.SLIDERS) :] = 1 / game.TICKS_PER_SECOND
        self._total_weights = sliders * worth

    def _run(self) -> Iterator[None]:
        world = self.world
        while not world.is_over:
            yield from world.run(world.scenario.zone_ticks)
            if world.scenario.has_zones:
                shuffle_zones(world)

    @property
    def alive(self) -> NDArray[np.bool_]:
        return self._view.alive > 0

    @property
    def killed(self) -> NDArray[np.bool_]:
        return self._view.damage >= self.world.scenario.hit_points

    @property
    def succeeded(self) -> NDArray[np.bool_]:
        """Whose finished life has met the goal."""
        return self._tallies[game.SUCCESS] > 0

    def step(self, actions: Floats, ticks: int) -> Doubles:
        """Hold these actions, a row for each of ACTIONS, and return the sliders' rewards."""
        view, orders = self._view, self._orders
        angle = actions[game.TURN] * game.TURN_RATE
        cos, sin = _AIM_DISTANCE * np.cos(angle), _AIM_DISTANCE * np.sin(angle)
        orders[2:] = actions[game.MOVE], actions[game.FIRE]
        for _ in range(ticks):
            orders[0] = view.x + view.facing_x * cos - view.facing_y * sin
            orders[1] = view.y + view.facing_y * cos + view.facing_x * sin
            next(self._ticks, None)
            if self.world.is_over:
                break
            alive = self.alive
            np.copyto(self.senses, self._live_senses, where=alive[:, None])
            np.copyto(self._sensed_distances, self._distances, where=alive)
        before, self._earned = self._earned, self._earned_so_far()
        return self._earned - before

    def _earned_so_far(self) -> Doubles:
        distances = self._sensed_distances
        # A distance that is infinite, with nothing to measure to, earns nothing either way.
        np.copyto(self._gaps, abs(distances - self._preferred), where=distances < np.inf)
        from_goal = self._goal_weight * self.succeeded
        return self._total_weights @ self._totals - self._distance_weights @ self._gaps + from_goal
