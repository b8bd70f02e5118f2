"""The genomes of a whole population, a row each, and the edits that keep them well formed.

A genome's nodes are its inputs, then its outputs, then its hidden neurons. Innovation numbers are
hashes of structure: a gene's comes from the ids of its ends, and a hidden neuron's id from the
gene that it split. So the same invention has the same number in every run, with no record kept.
"""

from typing import Any, NamedTuple

import numpy as np

from rtneat.core.chance import scramble
from rtneat.core.compiling import Ints, Record, Records, inner, record_type

MAX_INPUTS = 30_000
MAX_NEURONS = 1_000
MAX_GENES = 10_000
MAX_POPULATION_GENES = 2_000_000
ID_BITS = 52  # so that any JSON reader keeps ids exact

GENE = record_type(
    innovation=np.uint64, weight=np.float64, source=np.int16, target=np.int16, enabled=np.bool_
)
NODE = record_type(id=np.uint64, function=np.int64)


class Genomes(NamedTuple):
    genes: Records  # (slots, gene capacity); each row sorted by innovation
    nodes: Records  # (slots, node capacity)
    gene_count: Ints  # (slots,); columns from here on are spare
    node_count: Ints  # (slots,)
    inputs: int
    outputs: int


@inner
def innovation_of(source_id: Any, target_id: Any) -> Any:
    return scramble(scramble(source_id + np.uint64(1)) ^ target_id)


@inner
def copy_genome(genomes: Genomes, parent: int, child: int) -> None:
    genomes.gene_count[child] = genomes.gene_count[parent]
    genomes.node_count[child] = genomes.node_count[parent]
    for index in range(genomes.gene_count[parent]):
        genomes.genes[child, index] = genomes.genes[parent, index]
    for index in range(genomes.node_count[parent]):
        genomes.nodes[child, index] = genomes.nodes[parent, index]


@inner
def insert_gene(genomes: Genomes, slot: int, source: int, target: int, weight: float) -> None:
    genes, nodes = genomes.genes[slot], genomes.nodes[slot]
    innovation = innovation_of(nodes[source].id, nodes[target].id)
    place = genomes.gene_count[slot]
    while place > 0 and genes[place - 1].innovation > innovation:
        genes[place] = genes[place - 1]
        place -= 1
    gene: Record = genes[place]
    gene.innovation = innovation
    gene.weight = weight
    gene.source = source
    gene.target = target
    gene.enabled = True
    genomes.gene_count[slot] += 1


@inner
def append_neuron(genomes: Genomes, slot: int, origin: np.uint64, function: int) -> int:
    """Add a hidden neuron whose id derives from `origin`, and return its node number."""
    nodes, count = genomes.nodes[slot], genomes.node_count[slot]
    taken = True
    while taken:  # a gene can be enabled again and split a second time
        origin = scramble(origin + np.uint64(1)) >> np.uint64(64 - ID_BITS)
        taken = False
        for index in range(count):
            taken = taken or nodes[index].id == origin
    nodes[count].id = origin
    nodes[count].function = function
    genomes.node_count[slot] += 1
    return count


@inner
def remove_gene(genomes: Genomes, slot: int, doomed: int) -> None:
    genomes.gene_count[slot] -= 1
    for index in range(doomed, genomes.gene_count[slot]):
        genomes.genes[slot, index] = genomes.genes[slot, index + 1]


@inner
def remove_neuron(genomes: Genomes, slot: int, doomed: int) -> None:
    genes = genomes.genes[slot]
    kept = 0
    for index in range(genomes.gene_count[slot]):
        gene: Record = genes[index]
        if gene.source != doomed and gene.target != doomed:
            gene.source -= gene.source > doomed
            gene.target -= gene.target > doomed
            genes[kept] = gene
            kept += 1
    genomes.gene_count[slot] = kept
    genomes.node_count[slot] -= 1
    for index in range(doomed, genomes.node_count[slot]):
        genomes.nodes[slot, index] = genomes.nodes[slot, index + 1]
