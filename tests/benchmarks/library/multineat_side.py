"""What `speed_multineat.py` runs in MultiNEAT's own Python, so it keeps to that one's syntax.

Only MultiNEAT's text files can hold arbitrary genomes.
"""

import json
import pickle
import random
import sys
import tempfile
from pathlib import Path
from statistics import median
from timeit import repeat, timeit

import multineat

from tests.benchmarks.library.workload import GENERATIONS, INPUTS, NEURONS, OUTPUT_NODES, PAIRS

REPLACEMENTS = 100
_INNOVATIONS = {pair: number for number, pair in enumerate(PAIRS, 1)}


def _text(number, links):
    kinds = [(multineat.INPUT, 0)] * INPUTS + [(multineat.BIAS, 0)]
    kinds += [
        (multineat.OUTPUT, 1) if n in OUTPUT_NODES else (multineat.HIDDEN, 0.5) for n in NEURONS
    ]
    sigmoid = int(multineat.UNSIGNED_SIGMOID)
    lines = [f"GenomeStart {number}"]
    for node, (kind, depth) in enumerate(kinds, 1):
        lines.append(f"Neuron {node} {int(kind)} {depth} {sigmoid} 1 0 0 0")
    for (source, target), weight in sorted(links.items()):
        innovation, looks_back = (
            _INNOVATIONS[source, target],
            source in OUTPUT_NODES or source == target,
        )
        lines.append(f"Link {source + 1} {target + 1} {innovation} {int(looks_back)} {weight}")
    return "\n".join([*lines, "GenomeEnd\n"])


def _loaded(kind, text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "multineat.txt")
        path.write_text(text)
        return kind(str(path))


def _network(genome):
    network = multineat.NeuralNetwork()
    genome.BuildPhenotype(network)
    return network


def tick_seconds(genomes, rows):
    """The bare `Activate`: inputs are loaded once beforehand, and outputs aren't read."""
    networks = [_network(_loaded(multineat.Genome, _text(0, links))) for links in genomes]
    for network, row in zip(networks, rows, strict=True):
        network.Input([*row, 1.0])
    calls = [network.Activate for network in networks]

    def one_by_one():
        for activate in calls:
            activate()

    ticks = 1 + 30_000 // len(calls)
    return median(repeat(one_by_one, number=ticks, repeat=7)) / ticks


def _population(genomes, seed):
    """Its default settings, but with distances that count genes, so that families stay apart."""
    lines = [
        "NEAT_ParametersStart",
        f"PopulationSize {len(genomes)}",
        "NormalizeGenomeSize false",
        "NEAT_ParametersEnd",
        "InnovationDatabaseStart",
        f"NextInnovNum: {len(PAIRS) + 1}",
        f"NextNeuronID: {NEURONS[-1] + 2}",
        *(f"Innovation {n} 1 {a + 1} {b + 1} 0 -1" for (a, b), n in _INNOVATIONS.items()),
        "InnovationDatabaseEnd",
        *(_text(number, links) for number, links in enumerate(genomes)),
    ]
    population = _loaded(multineat.Population, "\n".join(lines))
    population.RNG.Seed(seed)
    random.seed(seed)
    for genome in multineat.GetGenomeList(population):
        _judge(genome)
    return population


def _judge(genome):
    _network(genome)
    genome.SetFitness(random.random())
    genome.SetEvaluated()


def offspring_by_epoch(genomes, seed):
    """Seconds for each genome, and the number of species at the end."""
    population = _population(genomes, seed)

    def evolve():
        for _ in range(GENERATIONS):
            population.Epoch()
            for genome in multineat.GetGenomeList(population):
                _judge(genome)

    seconds = timeit(evolve, "gc.enable()", number=1)
    return seconds / (GENERATIONS * len(genomes)), len(population.Species)


def offspring_by_tick(genomes, seed):
    population, removed = _population(genomes, seed), multineat.Genome()

    def evolve():
        for _ in range(REPLACEMENTS):
            _judge(population.Tick(removed))

    return timeit(evolve, "gc.enable()", number=1) / REPLACEMENTS, len(population.Species)


if __name__ == "__main__":
    name, arguments = pickle.load(sys.stdin.buffer)
    print(json.dumps(globals()[name](*arguments)))
