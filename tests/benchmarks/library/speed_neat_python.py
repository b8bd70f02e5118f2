"""neat-python's side of the speed benchmark, with the settings of its XOR example."""

import configparser
import math
import random
import tempfile
from pathlib import Path

import neat

from tests.benchmarks.library import workload
from tests.benchmarks.library.workload import GENERATIONS, INPUTS, NEURONS, OUTPUTS, PAIRS
from tests.benchmarks.timing import seconds

FIRST_RESULT = """
import sys, neat
kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
config = neat.Config(*kinds, sys.argv[1])
genome = neat.Population(config, seed=1).population[1]
genome.fitness = neat.nn.FeedForwardNetwork.create(genome, config).activate((0.0, 1.0))[0]
"""
_INNOVATIONS = {pair: number for number, pair in enumerate(PAIRS, 1)}


def _number(name, mean, deviation, power, mutated, replaced):
    values = {
        "init_type": "gaussian",
        "init_mean": mean,
        "init_stdev": deviation,
        "min_value": -30,
        "max_value": 30,
        "mutate_power": power,
        "mutate_rate": mutated,
        "replace_rate": replaced,
    }
    return {f"{name}_{key}": value for key, value in values.items()}


def _only(name, choice):
    return {f"{name}_default": choice, f"{name}_options": choice, f"{name}_mutate_rate": 0}


def write_settings(path, inputs=2, outputs=1, size=workload.XOR_SIZE, recurrent=False):
    sections = {
        "NEAT": {
            "pop_size": size,
            "fitness_criterion": "max",
            "fitness_threshold": "inf",
            "no_fitness_termination": False,
            "reset_on_extinction": False,
        },
        "DefaultGenome": {
            "num_inputs": inputs,
            "num_outputs": outputs,
            "num_hidden": 0,
            "feed_forward": not recurrent,
            "initial_connection": "full_direct",
            "compatibility_disjoint_coefficient": 1,
            "compatibility_weight_coefficient": 0.5,
            "conn_add_prob": 0.5,
            "conn_delete_prob": 0.5,
            "node_add_prob": 0.2,
            "node_delete_prob": 0.2,
            "single_structural_mutation": False,
            "structural_mutation_surer": "default",
            "enabled_default": True,
            "enabled_mutate_rate": 0.01,
            "enabled_rate_to_true_add": 0,
            "enabled_rate_to_false_add": 0,
            **_only("activation", "sigmoid"),
            **_only("aggregation", "sum"),
            **_number("bias", 0, 1, 0.5, 0.7, 0.1),
            **_number("response", 1, 0, 0, 0, 0),
            **_number("weight", 0, 1, 0.5, 0.8, 0.1),
        },
        "DefaultSpeciesSet": {"compatibility_threshold": 3},
        "DefaultStagnation": {
            "species_fitness_func": "max",
            "max_stagnation": 20,
            "species_elitism": 2,
        },
        "DefaultReproduction": {"elitism": 2, "survival_threshold": 0.2, "min_species_size": 2},
    }
    parser = configparser.ConfigParser()
    parser.read_dict(sections)
    with path.open("w") as file:
        parser.write(file)
    return path


def _config(*shape):
    with tempfile.TemporaryDirectory() as folder:
        return neat.Config(
            neat.DefaultGenome,
            neat.DefaultReproduction,
            neat.DefaultSpeciesSet,
            neat.DefaultStagnation,
            str(write_settings(Path(folder, "settings.ini"), *shape)),
        )


def _key(node):
    return -1 - node if node < INPUTS else node - INPUTS - 1


def _genome(number, links, config):
    genome, settings = neat.DefaultGenome(number), config.genome_config
    for key in map(_key, NEURONS):
        genome.nodes[key] = genome.create_node(settings, key)
        genome.nodes[key].bias = 0.0
    for pair, weight in links.items():
        genome.add_connection(settings, *map(_key, pair), weight, True, _INNOVATIONS[pair])
    return genome


def tick(genomes, rows):
    config = _config(INPUTS, OUTPUTS, len(genomes), True)
    networks = [neat.nn.RecurrentNetwork.create(_genome(0, g, config), config) for g in genomes]
    pairs = list(zip(networks, rows, strict=True))

    def one_by_one():
        for network, row in pairs:
            network.activate(row)

    return one_by_one


def offspring(genomes, seed):
    """Seconds for each new genome, and the number of species at the end."""
    config = _config(INPUTS, OUTPUTS, len(genomes), True)
    members = {n: _genome(n, links, config) for n, links in enumerate(genomes, 1)}
    species = neat.DefaultSpeciesSet(config.species_set_config, neat.reporting.ReporterSet())
    config.species_set_config.compatibility_threshold = 0.2  # parts the families
    species.speciate(config, members, 0)
    config.species_set_config.compatibility_threshold = math.inf  # each child joins the nearest
    population = neat.Population(config, (members, species, 0), seed=seed)
    population.reproduction.innovation_tracker.global_counter = len(PAIRS)
    seen = set(members)

    def judge(members, config):
        for _, genome in members:
            genome.fitness = random.random()

    def evolve():
        for _ in range(GENERATIONS):
            population.run(judge, 1)
            for genome in population.population.values():
                neat.nn.RecurrentNetwork.create(genome, config)
            seen.update(population.population)

    return seconds(evolve) / (len(seen) - len(members)), len(species.species)


class _SolvedError(Exception):
    """Ends a run in mid-generation, as our loop ends."""


def solve_xor(seed):
    """The evaluations that it took, or None."""
    cases, evaluations = [(x, float(answer)) for x, answer in workload.XOR], 0

    def judge(members, config):
        nonlocal evaluations
        for _, genome in members:
            network = neat.nn.FeedForwardNetwork.create(genome, config)
            errors = [abs(network.activate(x)[0] - y) for x, y in cases]
            evaluations += 1
            if max(errors) < 0.5:
                raise _SolvedError
            genome.fitness = 4 - sum(error * error for error in errors)

    try:
        neat.Population(_config(), seed=seed).run(judge, workload.XOR_GENERATIONS)
    except _SolvedError:
        return evaluations
    return None
