"""The first members of a population."""

from collections.abc import Sequence

import numpy as np

from rtneat.core.compiling import Doubles
from rtneat.core.genomes import Genomes
from rtneat.core.settings import Breeding, Settings, Start
from rtneat.genome import Genome, wired_genome, write_genome


def first_weights(rng: np.random.Generator, size: int, limits: Doubles, start: Start) -> Doubles:
    """For each founder a weight within `limits[input, output]`, or 0 where it has no link."""
    if start == "full":
        return limits * rng.uniform(-1, 1, (size, *limits.shape))
    weights, links = np.zeros((size, limits.size)), rng.integers(limits.size, size=size)
    weights[np.arange(size), links] = limits.ravel()[links] * rng.uniform(-1, 1, size)
    return weights.reshape(size, *limits.shape)


def write_recruits(
    genomes: Genomes, size: int, settings: Settings, rng: np.random.Generator
) -> None:
    """Fill the first slots with random genomes that have no hidden neuron."""
    shape = genomes.inputs, genomes.outputs
    if settings.start == "one-link":
        for slot in range(size):  # one by one, as the inputs may be many
            [weights] = first_weights(rng, 1, np.full(shape, settings.first_weight), "one-link")
            write_genome(genomes, slot, wired_genome(weights, settings.function))
        return
    write_genome(genomes, 0, wired_genome(np.ones(shape), settings.function))
    for array in (genomes.genes, genomes.nodes, genomes.gene_count, genomes.node_count):
        array[1:size] = array[0]
    limits = np.full(genomes.gene_count[0], settings.first_weight)
    genomes.genes["weight"][:size, : len(limits)] = first_weights(rng, size, limits, "full")


def write_heirs(
    genomes: Genomes,
    size: int,
    founders: Sequence[Genome],
    settings: Settings,
    rng: np.random.Generator,
) -> None:
    """Fill the first slots with these genomes, then with copies whose weights are nudged."""
    for slot in range(size):
        write_genome(genomes, slot, founders[slot % len(founders)])
        if slot >= len(founders):
            weights = genomes.genes["weight"][slot, : genomes.gene_count[slot]]
            weights[:] = nudged(weights, settings, rng)


def nudged(weights: Doubles, settings: Breeding, rng: np.random.Generator) -> Doubles:
    """A near copy. A weight that is beyond the limit may not grow, but isn't cut."""
    step, limits = settings.nudge / 4, np.maximum(abs(weights), settings.weight_limit)
    return (weights + rng.uniform(-step, step, len(weights))).clip(-limits, limits)
