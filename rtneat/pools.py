"""Allocating a population's arrays, and enlarging them as its genomes grow."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rtneat.core.births import enrol
from rtneat.core.chance import Stream
from rtneat.core.compiling import copy_into
from rtneat.core.genomes import GENE, MAX_GENES, MAX_POPULATION_GENES, NODE, Genomes
from rtneat.core.mutation import MOST_NEW_GENES
from rtneat.core.networks import PLANS, Plan, allocate_networks
from rtneat.core.pool import MEMBER, NOBODY, SPECIES, STATE, UNTESTED, Pool, Ranking
from rtneat.core.settings import MAX_SPECIES, SETTINGS, Breeding, settings_record
from rtneat.core.species import leave_species
from rtneat.genome import Genome, write_genome

_PLAIN_ARRAYS = ("members", "species", "state", "settings", "stream")


def empty_ranking(slots: int) -> Ranking:
    return Ranking(*np.zeros((2, slots), np.int64), *np.zeros((2, slots)))


def empty_pool(
    slots: int,
    genes: int,
    nodes: int,
    inputs: int,
    outputs: int,
    plan: Plan,
    species: int = MAX_SPECIES,
) -> Pool:
    """Vacant slots, with room for genomes to grow beyond these sizes."""
    genomes = Genomes(
        genes=np.zeros((slots, genes + genes // 4 + 2 * MOST_NEW_GENES), GENE),
        nodes=np.zeros((slots, nodes + nodes // 4 + 2), NODE),
        gene_count=np.zeros(slots, np.int64),
        node_count=np.zeros(slots, np.int64),
        inputs=inputs,
        outputs=outputs,
    )
    members = np.zeros(slots, MEMBER)
    members["birth"] = members["mother"] = members["father"] = members["species"] = NOBODY
    members["fitness"] = UNTESTED
    return Pool(
        genomes,
        *allocate_networks(genomes, PLANS.index(plan)),
        members=members,
        species=np.zeros(species, SPECIES),
        ranking=empty_ranking(slots),
        state=np.zeros(1, STATE),
        settings=np.zeros(1, SETTINGS),
        stream=np.zeros(1, np.uint64),
    )


def found(
    pool: Pool, size: int, settings: Breeding, stream: Stream, threshold: float | None = None
) -> None:
    """Make members of the genomes in an empty pool's first slots, numbered from 0."""
    pool.settings[:] = settings_record(settings)
    pool.stream[:] = stream
    pool.members["birth"][:size] = np.arange(size)
    pool.state["next_birth"] = size
    pool.state["threshold"] = settings.first_threshold if threshold is None else threshold
    pool.state["max_genes"] = MAX_GENES
    enrol(pool, 0, size)


def create_pool(
    founders: Sequence[Genome],
    inputs: int,
    outputs: int,
    plan: Plan,
    settings: Breeding,
    stream: Stream,
    threshold: float | None = None,
) -> Pool:
    """A population of these valid genomes, with no vacancy and within a team's gene budget."""
    size = len(founders)
    genes = max(len(genome.weights) for genome in founders)
    nodes = inputs + max(len(genome.functions) for genome in founders)
    pool = empty_pool(size, genes, nodes, inputs, outputs, plan)
    for slot, genome in enumerate(founders):
        write_genome(pool.genomes, slot, genome)
    found(pool, size, settings, stream, threshold)
    pool.state["max_genes"] = _most_genes(size)
    return pool


def with_room(pool: Pool, genes: int = 0, nodes: int = 0) -> Pool:
    """The same population in arrays that its largest genome, or one of this size, can grow in."""
    arrays, genomes = pool_arrays(pool), pool.genomes
    arrays["state"]["needs_room"] = False
    for name, least in (("genes", genes), ("nodes", nodes)):
        size, columns = arrays[name].shape
        wider = np.zeros((size, max(columns, least)), arrays[name].dtype)
        arrays[name] = copy_into(wider, arrays[name])
    return restore_pool(arrays, genomes.inputs, genomes.outputs, PLANS[pool.networks.plan])


def pool_arrays(pool: Pool) -> dict[str, NDArray[Any]]:
    """Copies of all that `restore_pool` needs to go on exactly as this population would."""
    genomes = pool.genomes
    arrays = {
        "genes": genomes.genes[:, : genomes.gene_count.max()],
        "nodes": genomes.nodes[:, : genomes.node_count.max()],
        "gene_count": genomes.gene_count,
        "node_count": genomes.node_count,
    } | {name: getattr(pool, name) for name in _PLAIN_ARRAYS}
    return {name: array.copy() for name, array in arrays.items()}


def restore_pool(arrays: Mapping[str, NDArray[Any]], inputs: int, outputs: int, plan: Plan) -> Pool:
    size, genes = arrays["genes"].shape
    nodes, species = arrays["nodes"].shape[1], len(arrays["species"])
    pool = empty_pool(size, genes, nodes, inputs, outputs, plan, species)
    for name, array in arrays.items():
        copy_into(getattr(pool if name in _PLAIN_ARRAYS else pool.genomes, name), array)
    enrol(pool, 0, size)
    return pool


def _newborn(pool: Pool, slot: int, mother: int) -> None:
    births = pool.state["next_birth"]
    facts = {"birth": births[0], "mother": mother, "father": NOBODY, "fitness": UNTESTED}
    for name, value in (facts | {"eligible": False}).items():
        pool.members[name][slot] = value  # by column, as a record's attributes are slow
    births += 1


def implant(pool: Pool, slot: int, genome: Genome, mother: int = NOBODY) -> Pool:
    """Replace a member by a newborn with this valid genome. The pool may move to larger arrays."""
    pool = overwrite(pool, slot, genome)
    _newborn(pool, slot, mother)
    return pool


def overwrite(pool: Pool, slot: int, genome: Genome) -> Pool:
    """Give a member this valid genome. The pool may move to larger arrays."""
    genes, nodes = len(genome.weights), pool.genomes.inputs + len(genome.functions)
    if genes + MOST_NEW_GENES > pool.genomes.genes.shape[1] or nodes >= pool.genomes.nodes.shape[1]:
        pool = with_room(pool, genes, nodes)
    _hand_over_example(pool, slot)
    leave_species(pool.members, pool.species, slot)
    write_genome(pool.genomes, slot, genome)
    enrol(pool, slot, slot + 1)
    return pool


def _hand_over_example(pool: Pool, slot: int) -> None:
    """To the member that `leave_species` would pick, whose own search is slow outside a kernel."""
    rows, examples = pool.members["species"], pool.species["example"]
    row = rows[slot]
    if examples[row] == slot and pool.species["headcount"][row] > 1:
        is_kin = rows == row
        is_kin[slot] = False
        examples[row] = is_kin.argmax()


def reseated(pool: Pool, origins: Sequence[int]) -> Pool:
    """A population of the members in these slots. One that is listed again is a newborn copy."""
    arrays = pool_arrays(pool)
    for name in ("genes", "nodes", "gene_count", "node_count", "members"):
        arrays[name] = arrays[name][list(origins)]
    rows, firsts, sizes = np.unique(arrays["members"]["species"], True, return_counts=True)
    arrays["species"]["headcount"] = 0
    arrays["species"]["headcount"][rows], arrays["species"]["example"][rows] = sizes, firsts
    arrays["state"]["max_genes"] = _most_genes(len(origins))
    genomes = pool.genomes
    result = restore_pool(arrays, genomes.inputs, genomes.outputs, PLANS[pool.networks.plan])
    for slot in np.setdiff1d(range(len(origins)), np.unique(origins, True)[1]).tolist():
        _newborn(result, slot, result.members[slot].birth)
    return result


def _most_genes(size: int) -> int:
    return min(MAX_GENES, MAX_POPULATION_GENES // size)
