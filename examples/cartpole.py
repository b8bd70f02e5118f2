"""Evolve a controller for Gymnasium's CartPole. It needs `pip install gymnasium`."""

from itertools import count

import gymnasium

import rtneat

EPISODES = 10  # in a row, so that a lucky start isn't taken for skill
FULL_SCORE = 500

environment = gymnasium.make("CartPole-v1")
seeds = count()  # no start is used twice


def play(network: rtneat.Network) -> int:
    """The steps for which the pole stays up."""
    observation, _ = environment.reset(seed=next(seeds))
    for step in range(1, FULL_SCORE):
        push_right = network(observation)[0] > 0
        observation, _, fallen, _, _ = environment.step(int(push_right))
        if fallen:
            return step
    return FULL_SCORE


def evaluate(network: rtneat.Network) -> int:
    """The steps up to its first fall, so that a poor network takes little time."""
    total = 0
    for _ in range(EPISODES):
        total += (score := play(network))
        if score < FULL_SCORE:
            break
    return total


population = rtneat.Population(inputs=4, outputs=1, size=50, seed=1)
reason = population.run(evaluate, target=EPISODES * FULL_SCORE, budget=5_000)

best = population.best.network()
scores = [play(best) for _ in range(EPISODES)]
print(f"Stopped on the {reason} after {population.evaluations} evaluations: {best}")
print(f"Steps in fresh episodes: {scores}")
