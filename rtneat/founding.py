"""The first members of a population."""

from collections.abc import Sequence

import numpy as np

from rtneat.core.chance import new_stream
from rtneat.core.compiling import Doubles
from rtneat.core.genomes import MAX_GENES, Genomes
from rtneat.core.networks import PLANS, Plan
from rtneat.core.pool import Pool
from rtneat.core.settings import Breeding, Settings, Start
from rtneat.genome import Genome, wired_genome, write_genome
from rtneat.pools import empty_pool, found

_MOST_FIRST_GENES = 20_000_000  # about 3 GB


def first_pool(
    inputs: int,
    outputs: int,
    size: int,
    plan: Plan,
    settings: Settings,
    founders: Sequence[Genome],
    rng: np.random.Generator,
) -> Pool:
    """It has two slots for each member, so that children can be bred beside their parents."""
    wired = inputs * outputs if settings.start == "full" else 1
    genes = max((len(genome.weights) for genome in founders), default=wired)
    if genes > MAX_GENES or genes * size > _MOST_FIRST_GENES:
        raise ValueError(
            f"each of {size:,} genomes would start with {genes:,} links. The limits are "
            f"{MAX_GENES:,} each and {_MOST_FIRST_GENES:,} in all; try start='one-link'"
        )
    nodes = inputs + max((len(genome.functions) for genome in founders), default=outputs)
    pool = empty_pool(2 * size, genes, nodes, inputs, outputs, plan, settings.most_species(size))
    if founders:
        _write_heirs(pool.genomes, size, founders, settings, rng)
    else:
        _write_recruits(pool.genomes, size, settings, rng)
    found(pool, size, settings, new_stream(int(rng.integers(2**63))))
    return pool


def restarted(old: Pool, settings: Settings) -> Pool:
    """Random members, whose birth numbers and species ids follow on from the old ones."""
    genomes, size, plan = old.genomes, len(old.members) // 2, PLANS[old.networks.plan]
    rng = np.random.default_rng(int(old.stream[0]))
    pool = first_pool(genomes.inputs, genomes.outputs, size, plan, settings, (), rng)
    pool.members["birth"][:size] += old.state[0].next_birth
    pool.species["id"] += old.state[0].next_species
    for counter in ("next_birth", "next_species"):
        pool.state[counter] += old.state[counter]
    return pool


def first_weights(rng: np.random.Generator, size: int, limits: Doubles, start: Start) -> Doubles:
    """For each founder a weight within `limits[input, output]`, or 0 where it has no link."""
    if start == "full":
        return limits * rng.uniform(-1, 1, (size, *limits.shape))
    weights, links = np.zeros((size, limits.size)), rng.integers(limits.size, size=size)
    weights[np.arange(size), links] = limits.ravel()[links] * rng.uniform(-1, 1, size)
    return weights.reshape(size, *limits.shape)


def _write_recruits(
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


def _write_heirs(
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
