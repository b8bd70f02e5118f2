"""Mutations. Each leaves the genome valid, and says whether it changed anything."""

from rtneat.core.chance import Stream, below, signed, uniform
from rtneat.core.compiling import Ints, Record, inner, whole
from rtneat.core.genomes import (
    MAX_NEURONS,
    Genomes,
    append_neuron,
    insert_gene,
    remove_gene,
    remove_neuron,
)

MOST_NEW_GENES = 2
_ATTEMPTS = 20
_MOST_DELETIONS = 0.15  # so that a huge genome's children still get other mutations


@inner
def nudge_weights(genomes: Genomes, slot: int, settings: Record, stream: Stream) -> None:
    # Each child draws its own step size, so that some explore while others refine.
    nudge = settings.nudge * uniform(stream) ** settings.nudge_variety
    for index in range(genomes.gene_count[slot]):
        gene: Record = genomes.genes[slot, index]
        draw = uniform(stream)
        if draw < settings.nudge_share * settings.replace_weight:
            gene.weight = settings.first_weight * signed(stream)
        elif draw < settings.nudge_share:
            # A weight that came from outside may exceed the limit. It may not grow, but isn't cut.
            limit = max(settings.weight_limit, abs(gene.weight))
            gene.weight = min(max(gene.weight + nudge * signed(stream), -limit), limit)


@inner
def add_node(genomes: Genomes, slot: int, split_weight: float, stream: Stream) -> bool:
    """Replace an enabled gene with a neuron and two genes."""
    if genomes.gene_count[slot] == 0 or genomes.node_count[slot] - genomes.inputs >= MAX_NEURONS:
        return False
    for _ in range(_ATTEMPTS):
        gene: Record = genomes.genes[slot, below(stream, genomes.gene_count[slot])]
        if gene.enabled:
            gene.enabled = False
            source, target, weight = whole(gene.source), whole(gene.target), gene.weight
            neuron = append_neuron(
                genomes, slot, gene.innovation, genomes.nodes[slot, target].function
            )
            insert_gene(genomes, slot, source, neuron, split_weight)
            insert_gene(genomes, slot, neuron, target, weight)
            return True
    return False


@inner
def _leads_to(genomes: Genomes, slot: int, start: int, goal: int, reached: Ints) -> bool:
    """Whether a path runs from start to goal. Disabled genes count, as they may come back."""
    for node in range(genomes.node_count[slot]):
        reached[node] = node == start
    changed = True
    while changed:
        changed = False
        for index in range(genomes.gene_count[slot]):
            gene: Record = genomes.genes[slot, index]
            if reached[gene.source] > reached[gene.target]:
                reached[gene.target] = 1
                changed = True
    return reached[goal] == 1


@inner
def add_link(
    genomes: Genomes, slot: int, weight: float, acyclic: bool, scratch: Ints, stream: Stream
) -> bool:
    """Join two nodes that no gene joins yet."""
    neurons = genomes.node_count[slot] - genomes.inputs
    for _ in range(_ATTEMPTS):
        source = below(stream, genomes.inputs + neurons)
        target = genomes.inputs + below(stream, neurons)
        joined = False
        for index in range(genomes.gene_count[slot]):
            gene: Record = genomes.genes[slot, index]
            joined = joined or (gene.source == source and gene.target == target)
        if not joined and not (acyclic and _leads_to(genomes, slot, target, source, scratch)):
            insert_gene(genomes, slot, source, target, weight)
            return True
    return False


@inner
def mutate(
    genomes: Genomes,
    slot: int,
    settings: Record,
    max_genes: int,
    acyclic: bool,
    scratch: Ints,
    stream: Stream,
) -> None:
    """Change the structure in one way or, failing that, the weights."""
    genes = genomes.gene_count[slot]
    first_hidden = genomes.inputs + genomes.outputs
    hidden = genomes.node_count[slot] - first_hidden
    may_split = genes + MOST_NEW_GENES <= max_genes and uniform(stream) < settings.add_node
    if may_split and add_node(genomes, slot, settings.split_weight, stream):
        return
    if genes < max_genes and uniform(stream) < settings.add_link:
        weight = settings.new_link_weight * signed(stream)
        if add_link(genomes, slot, weight, acyclic, scratch, stream):
            return
    # Deletion grows likelier with size, so genomes settle unless selection pays for more.
    if uniform(stream) < min(settings.delete_per_node * hidden, _MOST_DELETIONS):
        remove_neuron(genomes, slot, first_hidden + below(stream, hidden))
    elif uniform(stream) < min(settings.delete_per_link * genes, _MOST_DELETIONS):
        remove_gene(genomes, slot, below(stream, genes))
    elif genes > 0 and uniform(stream) < settings.toggle_link:
        gene: Record = genomes.genes[slot, below(stream, genes)]
        gene.enabled = not gene.enabled
    else:
        nudge_weights(genomes, slot, settings, stream)
