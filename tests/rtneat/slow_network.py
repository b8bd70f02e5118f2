"""The obvious reading of a genome, to check the tiled kernel against, and genomes to try."""

import math

import numpy as np

from rtneat import Genome

FUNCTIONS = {
    "tanh": lambda x: math.tanh(2.5 * x),
    "sigmoid": lambda x: 0.5 + 0.5 * math.tanh(x / 2),
    "steep-sigmoid": lambda x: 0.5 + 0.5 * math.tanh(4.9 * x / 2),
    "gaussian": lambda x: math.exp(-5 * x * x),
    "sine": lambda x: math.sin(5 * x),
    "clamped": lambda x: min(max(x, -1), 1),
}


class SlowNetwork:
    def __init__(self, genome, recurrent):
        self.genome, self.recurrent = genome, recurrent
        self.neurons = [0.0] * len(genome.functions)

    def __call__(self, inputs):
        genome, first = self.genome, len(inputs) + 1
        known = dict(enumerate([*inputs, 1.0, *(self.neurons if self.recurrent else [])]))
        genes = list(
            zip(genome.sources, genome.targets, genome.weights, genome.enabled, strict=True)
        )

        def fire(node):
            total = sum(w * value_of(source) for source, to, w, on in genes if on and to == node)
            return FUNCTIONS[genome.functions[node - first]](total)

        def value_of(node):
            if node not in known:
                known[node] = fire(node)
            return known[node]

        self.neurons = [fire(first + neuron) for neuron in range(len(self.neurons))]
        return self.neurons[: len(self.neurons) - len(genome.hidden)]


def random_genome(rng, inputs, outputs, recurrent, functions=tuple(FUNCTIONS)):
    """It may have parallel and disabled genes, and neurons that nothing feeds."""
    hidden = int(rng.integers(20))
    order = [*range(inputs + 1), *(inputs + 1 + rng.permutation(outputs + hidden)).tolist()]
    targets = rng.integers(inputs + 1, len(order), rng.integers(4 * len(order)))
    sources = rng.integers(np.full_like(targets, len(order)) if recurrent else targets)
    return Genome(
        hidden=list(range(hidden)),
        functions=rng.choice(functions, outputs + hidden).tolist(),
        sources=[order[place] for place in sources],
        targets=[order[place] for place in targets],
        weights=rng.uniform(-0.5, 0.5, len(targets)).tolist(),
        enabled=(rng.random(len(targets)) < 0.9).tolist(),
    )
