import numpy as np
from msgspec.structs import replace

from rtneat import Population
from rtneat.core.chance import new_stream
from rtneat.core.genomes import innovation_of
from rtneat.core.realtime import replace_worst
from rtneat.core.settings import Settings
from rtneat.genome import read_genome, wired_genome
from rtneat.pools import create_pool, with_room

INPUTS, OUTPUTS = 4, 2
SCHEDULERS = ["real-time", "generational"]
# Built on the paper's settings, so that tuning the defaults changes no test.
STILL = Settings.paper(
    scheduler="real-time",
    function="tanh",
    scaling="range",
    fitness_floor=0.02,
    two_parents=0,
    add_node=0,
    add_link=0,
    nudge=0,
    replace_weight=0,
    mutate_weights=1,
    deletion=True,
    delete_per_node=0,
    delete_per_link=0,
)
WILD = replace(
    STILL,
    two_parents=0.75,
    nudge=0.5,
    add_node=0.3,
    add_link=0.6,
    toggle_link=0.2,
    delete_per_node=0.005,
    delete_per_link=0.002,
    mate_across_species=0.3,
    survival=1.0,
    threshold_step=0.1,
)


def flat(weight):
    return wired_genome(np.full((INPUTS, OUTPUTS), weight), "tanh")


def population_of(size=10, base=WILD, founders=(), recurrent=False, seed=0, **changes):
    """Its last input, as the core counts them, is the bias."""
    settings = replace(base, **changes)
    return Population(
        INPUTS - 1,
        OUTPUTS,
        size,
        recurrent=recurrent,
        seed=seed,
        settings=settings,
        founders=founders,
    )


def score(network):
    return network([0.3, -0.2, 0.1])[0]


def evolve(population, evaluations, evaluate=score):
    """Ask and tell, and return the candidates."""
    candidates = []
    for _ in range(evaluations):
        candidates.append(population.ask())
        population.tell(candidates[-1], evaluate(candidates[-1].network()))
    return candidates


def facts(candidates):
    return [(each.birth, each.fitness, each.genome) for each in candidates]


def assert_consistent(pool, acyclic, parallel_genes=False):
    """Evolution makes no parallel genes, but a file may hold some."""
    living = np.flatnonzero(pool.members["birth"] >= 0)
    for slot in living:
        genome = read_genome(pool.genomes, slot)
        genome.validate(INPUTS, OUTPUTS, acyclic)
        genes, ids = pool.genomes.genes[slot, : len(genome.weights)], pool.genomes.nodes[slot]["id"]
        derived = innovation_of(ids[genes["source"]], ids[genes["target"]])
        assert genes["innovation"].tolist() == sorted(derived.tolist())
        assert parallel_genes or len(set(derived.tolist())) == len(genes)
    assert len(set(pool.members["birth"][living])) == len(living)
    sizes = np.bincount(pool.members["species"][living], minlength=len(pool.species))
    assert sizes.tolist() == pool.species["headcount"].tolist()
    for row in np.flatnonzero(sizes):
        assert pool.members[pool.species[row].example].species == row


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
