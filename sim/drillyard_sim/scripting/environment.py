"""An exercise as a PettingZoo parallel environment. An episode is one life for each agent."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from drillyard_sim.engine import constants as game
from drillyard_sim.errors import UserError
from drillyard_sim.exercise import check_enemies
from drillyard_sim.rules import STANDARD, Rules
from drillyard_sim.scenario import MAX_LIFETIME, Scenario
from drillyard_sim.scripting.arguments import Name, exercise_for, rules_of, seed_of, whole_number
from drillyard_sim.scripting.episode import Episode
from drillyard_sim.scripting.sketch import sketch
from drillyard_sim.team import new_team
from rtneat.core.compiling import Floats

Observations = dict[str, Floats]
Infos = dict[str, dict[str, Any]]


class Environment(ParallelEnv):
    """`senses` and `actions` name the items of an observation and of an action."""

    def __init__(
        self,
        scenario: Scenario | Name,
        *,
        agents: int = 1,
        senses: Sequence[str] | None = None,
        reward: Literal["sliders", "goal"] = "sliders",
        ticks_per_step: int = 1,
        rules: Rules | str = STANDARD.name,
        render_mode: Literal["rgb_array"] | None = None,
    ) -> None:
        self.rules = rules = rules_of(rules)
        self.scenario = exercise_for(scenario, rules)
        check_enemies(self.scenario, new_team(2, rules=rules))
        _check_reward(reward, self.scenario)
        if render_mode not in (None, "rgb_array"):
            raise UserError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}")
        self.reward, self.render_mode = reward, render_mode
        self.ticks_per_step = whole_number("ticks_per_step", ticks_per_step, 1, MAX_LIFETIME)
        self.metadata = {
            "name": "drillyard_v0",
            "render_modes": ["rgb_array"],
            "render_fps": game.TICKS_PER_SECOND / self.ticks_per_step,
        }
        count = whole_number("agents", agents, 1, game.MAX_POPULATION)
        self._rows = {f"soldier_{row}": row for row in range(count)}
        self.possible_agents = list(self._rows)
        self.agents: list[str] = []

        self.senses, self.actions = _chosen_senses(senses, rules), rules.actions
        self._columns = np.array([list(rules.senses).index(name) for name in self.senses])
        self._action_rows = [game.ACTIONS.index(name) for name in self.actions]
        bounded = STANDARD.senses if rules.engine == STANDARD.engine else ()
        limits = np.array([1 if name in bounded else np.inf for name in self.senses], np.float32)
        self._lows, self._highs = -limits, limits
        self.observation_spaces = {agent: Box(-limits, limits) for agent in self._rows}
        self.action_spaces = {agent: Box(-1, 1, (len(self.actions),)) for agent in self._rows}
        self._seeds, _ = seeding.np_random()
        self._episode: Episode | None = None

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """A seed decides this episode, and those that follow without one."""
        if seed is not None:
            self._seeds, _ = seeding.np_random(seed_of(seed))
        world_seed = int(self._seeds.integers(2**32))
        self._episode = Episode(self.scenario, self.rules, len(self._rows), world_seed)
        self.agents = self.possible_agents.copy()
        return self._observations(self._episode), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is killed is terminated, and one that lives out its time is truncated."""
        episode, agents = self._started(), self.agents
        if not agents:
            return {}, {}, {}, {}, {}
        rows = [self._rows[agent] for agent in agents]
        orders = np.zeros((len(game.ACTIONS), len(self._rows)), np.float32)
        orders[np.ix_(self._action_rows, rows)] = self._checked(actions).T
        earned = episode.step(orders, self.ticks_per_step)
        alive, killed, succeeded = episode.alive, episode.killed, episode.succeeded

        def by_agent(values: NDArray[Any]) -> dict[str, Any]:
            items = values.tolist()
            return {agent: items[row] for agent, row in zip(agents, rows, strict=True)}

        observations, lives = self._observations(episode), by_agent(alive)
        rewards = by_agent(earned if self.reward == "sliders" else succeeded.astype(float))
        self.agents = [agent for agent in agents if lives[agent]]
        infos: Infos = {
            agent: {} if lives[agent] or not self.scenario.goal.is_set else {"success": success}
            for agent, success in by_agent(succeeded).items()
        }
        return observations, rewards, by_agent(killed), by_agent(~alive & ~killed), infos

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        return sketch(self.scenario, self._started().world.frame())

    def close(self) -> None:
        self._episode, self.agents = None, []

    def _started(self) -> Episode:
        if self._episode is None:
            raise UserError("Call reset() first.")
        return self._episode

    def _observations(self, episode: Episode) -> Observations:
        readings = np.minimum(np.maximum(episode.senses[:, self._columns], self._lows), self._highs)
        return {agent: readings[self._rows[agent]] for agent in self.agents}

    def _checked(self, actions: Mapping[str, Any]) -> Floats:
        """A row for each living agent, clipped to -1..1."""
        if not isinstance(actions, Mapping):
            raise UserError(f"step() takes a dict from agents to actions, not {actions!r:.60}")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise UserError(f"There is no action for {missing[0]}, which is still alive.")
        width = len(self.actions)
        if (table := _table([actions[agent] for agent in self.agents], width)) is None:
            agent = next(each for each in self.agents if _table([actions[each]], width) is None)
            raise UserError(
                f"The action of {agent} must be {width} numbers ({', '.join(self.actions)}), "
                f"not {actions[agent]!r:.60}"
            )
        return np.minimum(np.maximum(table, -1), 1)


def _table(rows: list[Any], width: int) -> Floats | None:
    try:
        table = np.array(rows, np.float32)
    except TypeError, ValueError:
        return None
    return table if table.shape == (len(rows), width) and not np.isnan(table).any() else None


def _chosen_senses(senses: Sequence[str] | None, rules: Rules) -> tuple[str, ...]:
    known = tuple(name for name in rules.senses if name != "bias")
    if senses is None:
        return known
    if not (isinstance(senses, list | tuple) and senses):
        raise UserError(f"senses must be a list of one or more names, not {senses!r:.60}")
    if unknown := [name for name in senses if name not in known]:
        raise UserError(f"There is no sense `{unknown[0]}`. Senses: {', '.join(known)}.")
    return tuple(senses)


def _check_reward(reward: str, scenario: Scenario) -> None:
    if reward not in ("sliders", "goal"):
        raise UserError(f"reward must be 'sliders' or 'goal', not {reward!r}")
    if reward == "goal" and not scenario.goal.is_set:
        raise UserError(f"{scenario.name} has no [goal], so there is nothing to reward.")
