"""Tabular Q-learning of `seek`, through the PettingZoo environment. All agents share one table."""

import math

import numpy as np
from pettingzoo import ParallelEnv

import drillyard_sim as drillyard

SECTORS = 12  # the state is the sector in which the enemy lies, and whether it is near
MOVES = np.array([(turn, move, 0) for turn in (-0.5, 0, 0.5) for move in (0, 1)])
RATE, DISCOUNT, EXPLORATION = 0.05, 0.8, 0.3


def make_env() -> ParallelEnv:
    senses = ["enemy_side", "enemy_front", "enemy_near"]
    return drillyard.parallel_env("seek", agents=16, senses=senses, ticks_per_step=5)


def state_of(observation: np.ndarray) -> int:
    side, front, near = observation.tolist()
    return round(math.atan2(side, front) / math.tau * SECTORS) % SECTORS + SECTORS * (near > 0.9)


def play(
    env: ParallelEnv,
    table: np.ndarray,
    rng: np.random.Generator,
    exploration: float,
    rate: float = 0,
) -> float:
    """One episode, learning at this rate. Returns the share of agents that met the goal."""
    observations, _ = env.reset(seed=int(rng.integers(2**32)))
    successes = 0
    while env.agents:
        states = {agent: state_of(observations[agent]) for agent in env.agents}
        choices = {
            agent: rng.integers(len(MOVES)) if rng.random() < exploration else table[state].argmax()
            for agent, state in states.items()
        }
        observations, rewards, killed, _, infos = env.step({a: MOVES[choices[a]] for a in states})
        for agent, state in states.items():
            later = 0 if killed[agent] else table[state_of(observations[agent])].max()
            error = rewards[agent] + DISCOUNT * later - table[state, choices[agent]]
            table[state, choices[agent]] += rate * error
            successes += infos[agent].get("success", False)
    return successes / env.max_num_agents


def success_rates(seed: int = 0, episodes: int = 8) -> list[float]:
    """Those of the learned policy and of a random one, each in two fresh episodes."""
    env, rng = make_env(), np.random.default_rng(seed)
    table = np.zeros((2 * SECTORS, len(MOVES)))
    for episode in range(episodes):
        play(env, table, rng, max(EXPLORATION, 1 - 2 * episode / episodes), RATE)
    return [np.mean([play(env, table, rng, explores) for _ in range(2)]) for explores in (0, 1)]


if __name__ == "__main__":
    learned, random = success_rates()
    print(f"Lives that reach the dummy: {learned:.0%} with Q-learning, {random:.0%} at random.")
