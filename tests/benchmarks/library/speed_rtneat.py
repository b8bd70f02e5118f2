"""Our side of the speed benchmark."""

import random
import time

import numpy as np

import rtneat
from tests.benchmarks.library import workload
from tests.benchmarks.library.workload import GENERATIONS, HIDDEN, INPUTS, OUTPUTS
from tests.benchmarks.timing import seconds

FIRST_RESULT = """
import rtneat
population = rtneat.Population(inputs=2, outputs=1, size=150, seed=1)
candidate = population.ask()
population.tell(candidate, candidate.network()((0.0, 1.0))[0])
"""


def _genome(links):
    sources, targets = map(list, zip(*links, strict=True))
    functions, enabled = ["sigmoid"] * (OUTPUTS + HIDDEN), [True] * len(links)
    weights = list(links.values())
    return rtneat.Genome(list(range(HIDDEN)), functions, sources, targets, weights, enabled)


def ticks(genomes, rows):
    """Two ways to step every network once: as a batch, and one by one."""
    networks = [rtneat.Network(_genome(links), INPUTS, recurrent=True) for links in genomes]
    batch, table, pairs = (
        rtneat.Batch(networks),
        np.array(rows),
        list(zip(networks, rows, strict=True)),
    )

    def one_by_one():
        for network, row in pairs:
            network(row)

    return lambda: batch(table), one_by_one


class _Clocked(rtneat.Population):
    """Adds up the time that its compiled breeding takes."""

    breeding = 0.0

    def _breed(self):
        started = time.perf_counter()
        super()._breed()
        self.breeding += time.perf_counter() - started


def offspring(genomes, seed, scheduler, held, compiled_only=False):
    """Seconds for each new genome, and the number of species at the end.

    The settings are the defaults. If species are `held`, as the peers' are, the threshold starts
    just under the distance between two families.
    """
    settings = rtneat.Settings(scheduler=scheduler)
    if held:
        apart = 1.6 * (workload.LINKS - workload.SHARED_LINKS) * settings.structure_distance
        settings = rtneat.Settings(scheduler=scheduler, first_threshold=apart)
    size, draw = len(genomes), random.Random(seed).random
    population = (_Clocked if compiled_only else rtneat.Population)(
        INPUTS,
        OUTPUTS,
        size,
        recurrent=True,
        seed=seed,
        settings=settings,
        founders=map(_genome, genomes),
    )

    def evolve(evaluations):
        for _ in range(evaluations):
            candidate = population.ask()
            candidate.network()
            population.tell(candidate, draw())

    evolve(size)
    elapsed = seconds(lambda: evolve(GENERATIONS * size))
    births = int(population._pool.state[0].next_birth) - size
    return (population.breeding if compiled_only else elapsed) / births, len(population.species)


def solve_xor(seed):
    """The evaluations that it took, or None."""
    cases = [(x, 1.0 if answer else -1.0) for x, answer in workload.XOR]
    population = rtneat.Population(inputs=2, outputs=1, size=workload.XOR_SIZE, seed=seed)
    for evaluation in range(1, workload.XOR_SIZE * workload.XOR_GENERATIONS + 1):
        candidate = population.ask()
        network = candidate.network()
        errors = [abs(network(x)[0] - y) for x, y in cases]
        if max(errors) < 1:
            return evaluation
        population.tell(candidate, -sum(errors))
    return None
