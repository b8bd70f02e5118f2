"""Tasks that no setting was tuned on. Each gives a score from 0 to 1 for a population's best."""

import itertools
import math

import gymnasium
import numba
import numpy as np

import rtneat
from tests.benchmarks.library.classics import lowest_output


@numba.njit
def _answers(network, rows):
    answers = np.empty((len(rows), 1))
    for row in range(len(rows)):
        rtneat.step(network, rows[row], answers[row])
    return answers[:, 0]


def classify(population, budget, train, test):
    """Fitness is the mean squared error, and the score is the share of the test that is right."""
    lowest = lowest_output(population)

    def chances(network, rows):
        return (_answers(network.compiled, rows) - lowest) / (1 - lowest)

    def fitness(network):
        errors = chances(network, train[0]) - train[1]
        return 1 - errors @ errors / len(errors)

    population.run(fitness, budget=budget, progress=False)
    return np.mean((chances(population.best.network(), test[0]) > 0.5) == test[1])


def _bits(count):
    return np.array(list(itertools.product((-1.0, 1.0), repeat=count)))


def parity(make, rng):
    rows = _bits(3)
    cases = rows, rows.prod(axis=1) > 0
    return classify(make(3), 10_000, cases, cases)


def multiplexer(make, rng):
    rows = _bits(6)
    cases = rows, rows[np.arange(64), 2 + 2 * (rows[:, 0] > 0) + (rows[:, 1] > 0)] > 0
    return classify(make(6), 10_000, cases, cases)


def disc(make, rng):
    def cases(count):
        points = rng.uniform(-1, 1, (count, 2))
        return points, np.hypot(*points.T) < math.sqrt(2 / math.pi)

    return classify(make(2), 10_000, cases(100), cases(1000))


def recall(make, rng):
    """Repeat the bit that came two steps ago."""

    def cases(count):
        bits = rng.choice([-1.0, 1.0], (count, 1))
        return bits, np.append([False, False], bits[:-2, 0] > 0)

    return classify(make(1, recurrent=True), 10_000, cases(100), cases(1000))


def cart_pole(make, rng):
    """Gymnasium's, from one random start each, so that fitness is noisy."""
    world, population = gymnasium.make("CartPole-v1").unwrapped, make(4)
    middle = (lowest_output(population) + 1) / 2

    def lasts(network):
        senses, _ = world.reset(seed=int(rng.integers(2**31)))
        for step in range(500):
            senses, _, has_fallen, _, _ = world.step(int(network(senses)[0] > middle))
            if has_fallen:
                return step / 500
        return 1.0

    population.run(lasts, budget=600, progress=False)
    return np.mean([lasts(population.best.network()) for _ in range(20)])


TASKS = {
    "Parity of 3 bits": parity,
    "6-multiplexer": multiplexer,
    "Inside a disc, on fresh points": disc,
    "Recall after two steps, on fresh bits": recall,
    "CartPole-v1, on fresh episodes": cart_pole,
}


def noisy_inputs(start, seed):
    """40 inputs each mix four hidden causes, as neighbouring rangefinders would; 40 are noise."""
    rng = np.random.default_rng(seed)
    mixing = rng.normal(0, 0.3, (4, 40))

    def cases(count):
        causes = rng.normal(0, 1, (count, 4))
        senses = causes @ mixing + rng.normal(0, 0.1, (count, 40))
        rows = np.hstack([senses, rng.normal(0, 0.6, (count, 40))])
        return rows, causes[:, 0] + causes[:, 1] - 0.5 * causes[:, 2] > 0

    population = rtneat.Population(80, 1, seed=seed, settings=rtneat.Settings(start=start))
    score = classify(population, 10_000, cases(200), cases(2000))
    network = population.best.network()
    used = network.inputs_used
    return score, sum(network.genome.enabled), len(used), sum(place >= 40 for place in used)
