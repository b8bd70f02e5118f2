"""One genome as plain data, and its way into and out of a population's arrays."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import compress
from typing import Annotated

import msgspec
import numpy as np

from rtneat.checks import whole_number, within_schema
from rtneat.core.compiling import Records
from rtneat.core.functions import FUNCTIONS, Function
from rtneat.core.genomes import (
    GENE,
    ID_BITS,
    MAX_GENES,
    MAX_INPUTS,
    MAX_NEURONS,
    Genomes,
    innovation_of,
)

MAX_WEIGHT = 1e9  # far beyond any real network, and far from overflowing a float32 sum

NeuronId = Annotated[int, msgspec.Meta(ge=0, lt=2**ID_BITS)]
Node = Annotated[int, msgspec.Meta(ge=0, lt=2**15)]


class Genome(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Nodes are numbered: inputs, outputs, then hidden. Gene i is item i of the last four lists."""

    hidden: list[NeuronId]
    functions: list[Function]  # of the outputs, then of the hidden neurons
    sources: list[Node]
    targets: list[Node]
    weights: list[float]
    enabled: list[bool]

    def validate(self, inputs: int, outputs: int, acyclic: bool = False) -> None:
        """Raise ValueError, naming the cause, unless this is a genome of that shape."""
        neurons, genes = outputs + len(self.hidden), len(self.weights)
        if neurons > MAX_NEURONS:
            raise ValueError(f"it has {neurons:,} neurons, and the limit is {MAX_NEURONS:,}")
        if genes > MAX_GENES:
            raise ValueError(f"it has {genes:,} genes, and the limit is {MAX_GENES:,}")
        if len(self.functions) != neurons:
            raise ValueError(f"it has {neurons} neurons but {len(self.functions)} functions")
        if len(set(self.hidden)) != len(self.hidden):
            raise ValueError("two hidden neurons share an id")
        if not len(self.sources) == len(self.targets) == len(self.enabled) == genes:
            raise ValueError("sources, targets, weights and enabled differ in length")
        if not sum(map(abs, self.weights)) <= MAX_WEIGHT:  # which is quick, and seldom so
            for gene, weight in enumerate(self.weights, 1):
                if not abs(weight) <= MAX_WEIGHT:
                    limit = f"a number within {MAX_WEIGHT:g} of zero"
                    raise ValueError(
                        f"the weight of gene {gene} is {weight:g}, and must be {limit}"
                    )
        if (last := max(self.sources + self.targets, default=0)) >= inputs + neurons:
            raise ValueError(f"a gene names node {last}, which doesn't exist")
        if (first := min(self.targets, default=inputs)) < inputs:
            raise ValueError(f"a gene leads into node {first}, which is an input")
        if acyclic:
            self.in_order(inputs)

    def checked(self, inputs: int, outputs: int, acyclic: bool) -> Genome:
        """A valid copy of a genome that was made by hand."""
        genome = within_schema("genome", self, Genome)
        try:
            whole_number("its inputs", inputs - 1, 0, MAX_INPUTS)
            genome.validate(inputs, whole_number("its outputs", outputs, 1), acyclic)
        except ValueError as error:
            raise ValueError(f"the genome isn't valid: {error}") from None
        return genome

    def in_order(self, inputs: int) -> list[int]:
        """The neurons, each after all that feed it, counting disabled genes too."""
        sorter = TopologicalSorter({inputs + neuron: () for neuron in range(len(self.functions))})
        for source, target in zip(self.sources, self.targets, strict=True):
            if source >= inputs:
                sorter.add(target, source)
        try:
            return list(sorter.static_order())
        except CycleError:
            raise ValueError("its genes form a loop in a feed-forward network") from None

    def enabled_links(self) -> list[tuple[int, int, float]]:
        """Each as source, target and weight."""
        genes = zip(self.sources, self.targets, self.weights, strict=True)
        return list(compress(genes, self.enabled))

    def useful_nodes(self, inputs: int) -> set[int]:
        """The outputs, and the nodes from which enabled genes lead to one."""
        links = self.enabled_links()
        useful = set(range(inputs, inputs + len(self.functions) - len(self.hidden)))
        while more := {source for source, target, _ in links if target in useful} - useful:
            useful |= more
        return useful

    def rebound(self, new_places: Sequence[int], inputs: int) -> Genome:
        """This genome for a network of `inputs` inputs, with old input i at `new_places[i]`."""
        renumber = [*new_places, *range(inputs, inputs + len(self.functions))]
        return msgspec.structs.replace(
            self,
            sources=[renumber[node] for node in self.sources],
            targets=[renumber[node] for node in self.targets],
        )


def wired_genome(weights: np.ndarray, function: Function) -> Genome:
    """A genome with no hidden neuron, and a gene for each nonzero `weights[input, output]`."""
    inputs, outputs = weights.shape
    sources, targets = np.nonzero(weights)
    return Genome(
        hidden=[],
        functions=[function] * outputs,
        sources=sources.tolist(),
        targets=(targets + inputs).tolist(),
        weights=weights[sources, targets].tolist(),
        enabled=[True] * len(sources),
    )


def write_genome(genomes: Genomes, slot: int, genome: Genome) -> None:
    fixed = genomes.inputs + genomes.outputs
    nodes = genomes.nodes[slot, : fixed + len(genome.hidden)]
    nodes["id"][:fixed] = np.arange(fixed) + 2**ID_BITS  # beyond every hidden neuron's id
    nodes["id"][fixed:] = genome.hidden
    nodes["function"][genomes.inputs :] = [FUNCTIONS.index(name) for name in genome.functions]
    genes = np.zeros(len(genome.weights), GENE)
    genes["source"], genes["target"] = genome.sources, genome.targets
    genes["weight"], genes["enabled"] = genome.weights, genome.enabled
    genes["innovation"] = innovation_of(nodes["id"][genes["source"]], nodes["id"][genes["target"]])
    genomes.genes[slot, : len(genes)] = genes[np.argsort(genes["innovation"], kind="stable")]
    genomes.node_count[slot], genomes.gene_count[slot] = len(nodes), len(genes)


def read_genome(genomes: Genomes, slot: int) -> Genome:
    neurons = genomes.nodes[slot, genomes.inputs : genomes.node_count[slot]]
    return genome_from(genomes.genes[slot, : genomes.gene_count[slot]], neurons, genomes.outputs)


def genome_from(genes: Records, neurons: Records, outputs: int) -> Genome:
    return Genome(
        hidden=neurons["id"][outputs:].tolist(),
        functions=[FUNCTIONS[code] for code in neurons["function"]],
        sources=genes["source"].tolist(),
        targets=genes["target"].tolist(),
        weights=genes["weight"].tolist(),
        enabled=genes["enabled"].tolist(),
    )
