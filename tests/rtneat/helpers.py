import math

import numpy as np

from rtneat.core.chance import new_stream
from rtneat.core.realtime import replace_worst
from rtneat.core.settings import Settings
from rtneat.genome import wired_genome
from rtneat.pools import create_pool, with_room

INPUTS, OUTPUTS = 4, 2
WILD = Settings(
    add_node=0.3,
    add_link=0.6,
    toggle_link=0.2,
    delete_per_node=0.005,
    delete_per_link=0.002,
    mate_across_species=0.3,
    survival=1.0,
)


def random_pool(size=20, plan="synchronous", settings=WILD, seed=0):
    rng = np.random.default_rng(seed)
    founders = [wired_genome(rng.uniform(-2, 2, (INPUTS, OUTPUTS)), "tanh") for _ in range(size)]
    return create_pool(founders, INPUTS, OUTPUTS, plan, settings, new_stream(seed))


def breed(pool, fitness, births=1):
    """Judge everyone, replace the worst, and return the pool with the newborns' slots."""
    pool.members["eligible"], pool.members["fitness"] = True, fitness
    born = np.zeros(births, np.int64)
    count = replace_worst(pool, born, -1)
    return (with_room(pool) if pool.state[0].needs_room else pool), born[:count].tolist()


def drift(pool, rounds, births=4, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(rounds):
        pool, _ = breed(pool, rng.random(len(pool.members)), births)
    return pool


class SlowNetwork:
    """The obvious reading of a genome, to check the tiled kernel against."""

    FUNCTIONS = {  # noqa: RUF012
        "tanh": lambda x: math.tanh(2.5 * x),
        "sigmoid": lambda x: 0.5 + 0.5 * math.tanh(x / 2),
    }

    def __init__(self, genome, inputs):
        self.genome, self.inputs = genome, inputs

    def neuron(self, node, value_of):
        genome = self.genome
        genes = zip(genome.sources, genome.targets, genome.weights, genome.enabled, strict=True)
        total = sum(w * value_of(source) for source, to, w, on in genes if on and to == node)
        return self.FUNCTIONS[genome.functions[node - self.inputs]](total)

    def synchronous(self, values):
        return [self.neuron(node, values.__getitem__) for node in range(self.inputs, len(values))]

    def feed_forward(self, values):
        known = dict(enumerate(values[: self.inputs]))

        def value_of(node):
            if node not in known:
                known[node] = self.neuron(node, value_of)
            return known[node]

        return [value_of(node) for node in range(self.inputs, len(values))]
