"""Advice as neurons, added to the living team."""

import math
from itertools import compress

import numpy as np

from drillyard_sim.coaching.advice import parse_advice
from drillyard_sim.coaching.advice_neurons import (
    FUNCTION,
    Circuit,
    Source,
    advice_nodes,
    compiled,
    is_advice,
)
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.interventions import best_first, check_brain, check_genes, seat_children
from drillyard_sim.rules import Rules
from drillyard_sim.world import World
from rtneat.genome import MAX_WEIGHT, Genome, read_genome

_LEAST_PUSH = 6.0
_OUTWEIGHS = 2.0  # a full order, over the root of the summed squares of an action's own weights
_ONE_SCEPTIC_IN = 8


def advise(world: World, text: str) -> None:
    """Everyone is replaced by a child that has the advice's neurons.

    Mutation alone would take long to undo a strong push. So in a few sceptics the advice starts
    with no say, and selection can choose between the two from the first life.
    """
    advice = parse_advice(text, world.rules)
    circuit, pool = compiled(advice, world.rules), world.pools[BLUE]
    sceptics = set(best_first(world)[1::_ONE_SCEPTIC_IN])
    children = []
    for slot in range(len(pool.members)):
        genome = read_genome(pool.genomes, slot)
        if advice.forgets:
            genome = without_advice(genome, world.rules)
        children.append(grafted(genome, circuit, world.rules, heeds=slot not in sceptics))
        check_brain(children[-1])
    check_genes(sum(len(child.weights) for child in children))
    # Each species is compared by its last member, so its example stays the same while the rest go.
    np.maximum.at(pool.species["example"], pool.members["species"], np.arange(len(children)))
    seat_children(world, enumerate(children))


def grafted(genome: Genome, circuit: Circuit, rules: Rules, heeds: bool = True) -> Genome:
    """Neurons and links that the genome has from the same advice are renewed, and not doubled."""
    inputs = len(rules.senses)
    new = [id for id in circuit.feeds if id not in genome.hidden]
    nodes: dict[Source, int] = {name: node for node, name in enumerate(rules.senses)}
    nodes |= {id: node for node, id in enumerate(genome.hidden + new, inputs + len(rules.actions))}
    links = {
        (nodes[source], nodes[id]): weight
        for id, weights in circuit.feeds.items()
        for source, weight in weights.items()
    }
    ends = list(zip(genome.sources, genome.targets, strict=True))
    full_pushes = _full_pushes(genome, rules)
    for (id, action), amount in circuit.pushes.items():
        output = rules.actions.index(action)
        if heeds or (nodes[id], inputs + output) not in ends:
            links[nodes[id], inputs + output] = amount * full_pushes[output] if heeds else 0.0
    kept = [each not in links for each in ends]
    return Genome(
        genome.hidden + new,
        genome.functions + [FUNCTION] * len(new),
        [*compress(genome.sources, kept), *(source for source, _ in links)],
        [*compress(genome.targets, kept), *(target for _, target in links)],
        [*compress(genome.weights, kept), *links.values()],
        [*compress(genome.enabled, kept), *[True] * len(links)],
    )


def _full_pushes(genome: Genome, rules: Rules) -> list[float]:
    """For each action, a weight that is heard above the brain's own, however large those are."""
    inputs, outputs = len(rules.senses), len(rules.actions)
    advised, squares = set(advice_nodes(genome, rules)), [0.0] * outputs
    for source, target, weight in genome.enabled_links():
        if target < inputs + outputs and source not in advised:
            squares[target - inputs] += weight**2
    return [min(max(_OUTWEIGHS * math.sqrt(each), _LEAST_PUSH), MAX_WEIGHT) for each in squares]


def without_advice(genome: Genome, rules: Rules) -> Genome:
    inputs, doomed = len(rules.senses), set(advice_nodes(genome, rules))
    kept = [node for node in range(inputs + len(genome.functions)) if node not in doomed]
    places = {node: place for place, node in enumerate(kept)}
    ends = zip(genome.sources, genome.targets, strict=True)
    stays = [source in places and target in places for source, target in ends]
    return Genome(
        [id for id in genome.hidden if not is_advice(id)],
        [genome.functions[node - inputs] for node in kept[inputs:]],
        [places[node] for node in compress(genome.sources, stays)],
        [places[node] for node in compress(genome.targets, stays)],
        list(compress(genome.weights, stays)),
        list(compress(genome.enabled, stays)),
    )
