"""The networks and cases that every library in the speed benchmark is given."""

import random

INPUTS, OUTPUTS, HIDDEN, LINKS = 20, 3, 5, 80
FAMILIES, SHARED_LINKS = 8, 70
GENERATIONS = 3

# A genome here is {(source, target): weight}. Node INPUTS is the bias, which no link uses.
OUTPUT_NODES = range(INPUTS + 1, INPUTS + 1 + OUTPUTS)
HIDDEN_NODES = range(OUTPUT_NODES.stop, OUTPUT_NODES.stop + HIDDEN)
NEURONS = [*OUTPUT_NODES, *HIDDEN_NODES]
PAIRS = [(source, target) for source in [*range(INPUTS), *NEURONS] for target in NEURONS]

XOR = [((0.0, 0.0), False), ((0.0, 1.0), True), ((1.0, 0.0), True), ((1.0, 1.0), False)]
XOR_SIZE, XOR_GENERATIONS = 150, 300


def _filled(pairs, count, rng):
    return pairs + rng.sample([pair for pair in PAIRS if pair not in pairs], count - len(pairs))


def _wiring(count, rng):
    """Every hidden neuron is fed and feeds an output, so no library can prune one."""
    pairs = [(rng.randrange(INPUTS), node) for node in HIDDEN_NODES]
    pairs += [(node, OUTPUT_NODES[node % OUTPUTS]) for node in HIDDEN_NODES]
    return _filled(pairs, count, rng)


def strangers(size):
    """Genomes that each have a recurrent topology of their own."""
    rng = random.Random(size)
    return [{pair: rng.uniform(-1, 1) for pair in _wiring(LINKS, rng)} for _ in range(size)]


def families(size):
    """Genomes that differ from their kin only a little, in their weights."""
    rng = random.Random(size)
    shared = _wiring(SHARED_LINKS, rng)
    heads = [
        {pair: rng.uniform(-1, 1) for pair in _filled(shared, LINKS, rng)} for _ in range(FAMILIES)
    ]
    return [
        {pair: weight + rng.uniform(-0.1, 0.1) for pair, weight in heads[n % FAMILIES].items()}
        for n in range(size)
    ]
