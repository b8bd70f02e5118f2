"""Mutations. Each leaves the genome valid, and says whether it changed anything."""

from rtneat.core.chance import Stream, below, happens, signed, uniform
from rtneat.core.compiling import Ints, Record, inner, whole
from rtneat.core.functions import FUNCTIONS
from rtneat.core.genomes import (
    MAX_NEURONS,
    Genomes,
    append_neuron,
    insert_gene,
    remove_gene,
    remove_neuron,
)
from rtneat.core.settings import MOST_NEW_NODE_LINKS

MOST_NEW_GENES = 2 + MOST_NEW_NODE_LINKS
_FUNCTION_COUNT = len(FUNCTIONS)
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
def _new_function(choices: int, otherwise: int, stream: Stream) -> int:
    """One of the functions whose bits are set in `choices`, if there are any."""
    while choices:
        function = below(stream, _FUNCTION_COUNT)
        if choices >> function & 1:
            return function
    return otherwise


@inner
def add_node(genomes: Genomes, slot: int, settings: Record, stream: Stream) -> bool:
    """Replace an enabled gene with a neuron and two genes. The last input is the bias."""
    if genomes.gene_count[slot] == 0 or genomes.node_count[slot] - genomes.inputs >= MAX_NEURONS:
        return False
    for _ in range(_ATTEMPTS):
        gene: Record = genomes.genes[slot, below(stream, genomes.gene_count[slot])]
        if gene.enabled and (settings.split_bias or gene.source != genomes.inputs - 1):
            source, target, weight = whole(gene.source), whole(gene.target), gene.weight
            gene.enabled = happens(stream, settings.keep_split_link)
            if gene.enabled:
                weight = settings.new_link_weight * signed(stream)
            inherited = genomes.nodes[slot, target].function
            function = _new_function(whole(settings.hidden_functions), inherited, stream)
            neuron = append_neuron(genomes, slot, gene.innovation, function)
            insert_gene(genomes, slot, source, neuron, settings.split_weight)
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
    genomes: Genomes,
    slot: int,
    first_target: int,
    weight: float,
    acyclic: bool,
    scratch: Ints,
    stream: Stream,
) -> bool:
    """Join two nodes that no gene joins yet. The target is `first_target` or a later one."""
    nodes = genomes.node_count[slot]
    for _ in range(_ATTEMPTS):
        source = below(stream, nodes)
        target = first_target + below(stream, nodes - first_target)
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
    further = whole(settings.new_node_links)
    may_split = genes + 2 + further <= max_genes and uniform(stream) < settings.add_node
    if may_split and add_node(genomes, slot, settings, stream):
        for _ in range(further):
            weight = settings.new_link_weight * signed(stream)
            add_link(genomes, slot, first_hidden + hidden, weight, acyclic, scratch, stream)
        return
    if genes < max_genes and uniform(stream) < settings.add_link:
        weight = settings.new_link_weight * signed(stream)
        if add_link(genomes, slot, genomes.inputs, weight, acyclic, scratch, stream):
            return
    # Deletion grows likelier with size, so genomes settle unless selection pays for more.
    if uniform(stream) < min(settings.delete_per_node * hidden, _MOST_DELETIONS):
        remove_neuron(genomes, slot, first_hidden + below(stream, hidden))
    elif uniform(stream) < min(settings.delete_per_link * genes, _MOST_DELETIONS):
        remove_gene(genomes, slot, below(stream, genes))
    elif genes > 0 and uniform(stream) < settings.toggle_link:
        gene: Record = genomes.genes[slot, below(stream, genes)]
        gene.enabled = not gene.enabled
    elif happens(stream, settings.mutate_weights):
        nudge_weights(genomes, slot, settings, stream)
