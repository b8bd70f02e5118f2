"""What a child has that neither parent gave it."""

import math
from collections import Counter
from typing import NamedTuple

from drillyard_sim.insight.names import node_names
from drillyard_sim.rules import Rules
from rtneat.genome import Genome

_Key = tuple[int, int, int]  # the ids of a gene's ends, and its place among parallel genes


class Mutation(NamedTuple):
    words: str
    genes: tuple[int, ...] = ()  # of the child, those that show it best


def _genes(genome: Genome, fixed: int) -> dict[_Key, int]:
    ids = [*range(-fixed, 0), *genome.hidden]
    seen: Counter[tuple[int, int]] = Counter()
    genes = {}
    for gene, (source, target) in enumerate(zip(genome.sources, genome.targets, strict=True)):
        ends = ids[source], ids[target]
        genes[*ends, seen[ends]] = gene
        seen[ends] += 1
    return genes


def _split_link(child: Genome, added: tuple[int, ...], neuron: int) -> tuple[int, int]:
    """The ends of the link that a new neuron grew on. Further new links may feed the neuron."""
    target = next(child.targets[gene] for gene in added if child.targets[gene] != neuron)
    feeders = {child.sources[gene] for gene in added if child.targets[gene] == neuron} - {neuron}
    links = zip(child.enabled, child.sources, child.targets, strict=True)
    _, source = min((on, start) for on, start, end in links if start in feeders and end == target)
    return source, target


def mutation_of(child: Genome, mother: Genome, father: Genome, rules: Rules) -> Mutation:
    """The mother is the fitter parent, whose structure the child takes. She may be the father."""
    fixed = len(rules.senses) + len(rules.actions)
    own, hers, his = (_genes(genome, fixed) for genome in (child, mother, father))

    def name(genome: Genome, node: int) -> str:
        return node_names(rules, len(genome.hidden))[node]

    def link(genome: Genome, gene: int) -> str:
        source, target = (name(genome, ends[gene]) for ends in (genome.sources, genome.targets))
        return f"from “{source}” to “{target}”"

    added = tuple(gene for key, gene in own.items() if key not in hers)
    if len(child.hidden) > len(mother.hidden):
        ends = (name(child, node) for node in _split_link(child, added, fixed + len(mother.hidden)))
        return Mutation("A new neuron grew between “{}” and “{}”.".format(*ends), added)
    if added:
        return Mutation(f"A new link grew {link(child, added[0])}.", added)
    lost = [gene for key, gene in hers.items() if key not in own]
    if len(child.hidden) < len(mother.hidden):
        return Mutation(f"A hidden neuron was lost, and {len(lost)} of the links with it.")
    if lost:
        return Mutation(f"The link {link(mother, lost[0])} was lost.")

    nudges = {}
    for key, gene in own.items():
        mate, theirs = (father, his[key]) if key in his else (mother, hers[key])
        if child.enabled[gene] not in (mother.enabled[hers[key]], mate.enabled[theirs]):
            state = "on" if child.enabled[gene] else "off"
            return Mutation(f"The link {link(child, gene)} was switched {state}.", (gene,))
        weight, first, second = child.weights[gene], mother.weights[hers[key]], mate.weights[theirs]
        gap = min(abs(weight - each) for each in (first, second, (first + second) / 2))
        if not math.isclose(gap, 0, abs_tol=1e-12):
            nudges[gene] = gap
    if not nudges:
        return Mutation("Nothing: every link and weight is inherited.")
    most = max(nudges, key=nudges.__getitem__)
    return Mutation(
        f"{len(nudges)} of its {len(own)} weights shifted, most of all {link(child, most)}.",
        (most,),
    )
