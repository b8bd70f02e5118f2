"""Allocating a population's arrays, and enlarging them as its genomes grow."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rtneat.core.chance import Stream
from rtneat.core.compiling import copy_into
from rtneat.core.genomes import GENE, MAX_GENES, MAX_POPULATION_GENES, NODE, Genomes
from rtneat.core.mutation import MOST_NEW_GENES
from rtneat.core.networks import PLANS, Plan, allocate_networks
from rtneat.core.pool import MEMBER, NOBODY, SPECIES, STATE, UNTESTED, Pool, Ranking
from rtneat.core.realtime import enrol
from rtneat.core.settings import MAX_SPECIES, SETTINGS, Settings, settings_record
from rtneat.genome import Genome, write_genome

_PLAIN_ARRAYS = ("members", "species", "state", "settings", "stream")


def empty_pool(size: int, genes: int, nodes: int, inputs: int, outputs: int, plan: Plan) -> Pool:
    """Empty arrays, with room for genomes to grow beyond these sizes."""
    genomes = Genomes(
        genes=np.zeros((size, genes + genes // 4 + 4 * MOST_NEW_GENES), GENE),
        nodes=np.zeros((size, nodes + nodes // 4 + 1), NODE),
        gene_count=np.zeros(size, np.int64),
        node_count=np.zeros(size, np.int64),
        inputs=inputs,
        outputs=outputs,
    )
    return Pool(
        genomes,
        *allocate_networks(genomes, PLANS.index(plan)),
        members=np.zeros(size, MEMBER),
        species=np.zeros(MAX_SPECIES, SPECIES),
        ranking=Ranking(np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size)),
        state=np.zeros(1, STATE),
        settings=np.zeros(1, SETTINGS),
        stream=np.zeros(1, np.uint64),
    )


def create_pool(
    founders: Sequence[Genome],
    inputs: int,
    outputs: int,
    plan: Plan,
    settings: Settings,
    stream: Stream,
    threshold: float | None = None,
) -> Pool:
    """A population of these valid genomes, numbered from 0 and not yet eligible."""
    size = len(founders)
    genes = max(len(genome.weights) for genome in founders)
    nodes = inputs + max(len(genome.functions) for genome in founders)
    pool = empty_pool(size, genes, nodes, inputs, outputs, plan)
    pool.settings[:] = settings_record(settings)
    pool.stream[:] = stream
    pool.members["birth"] = np.arange(size)
    pool.members["mother"] = pool.members["father"] = pool.members["species"] = NOBODY
    pool.members["fitness"] = UNTESTED
    pool.state["next_birth"] = size
    pool.state["threshold"] = settings.first_threshold if threshold is None else threshold
    pool.state["max_genes"] = min(MAX_GENES, MAX_POPULATION_GENES // size)
    for slot, genome in enumerate(founders):
        write_genome(pool.genomes, slot, genome)
        enrol(pool, slot)
    return pool


def with_room(pool: Pool) -> Pool:
    """The same population in arrays that its largest genome can grow in."""
    pool.state["needs_room"] = False
    genomes = pool.genomes
    return restore_pool(
        pool_arrays(pool), genomes.inputs, genomes.outputs, PLANS[pool.networks.plan]
    )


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
    pool = empty_pool(size, genes, arrays["nodes"].shape[1], inputs, outputs, plan)
    for name, array in arrays.items():
        copy_into(getattr(pool if name in _PLAIN_ARRAYS else pool.genomes, name), array)
    for slot in range(size):
        enrol(pool, slot)
    return pool
