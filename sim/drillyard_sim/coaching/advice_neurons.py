"""Advice compiled to neurons, and how to know them again in a genome."""

import hashlib
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from drillyard_sim.coaching.advice import Advice, Comparison
from drillyard_sim.engine.constants import OPENNERO_RULES
from drillyard_sim.rules import Rules
from rtneat.core.functions import Function
from rtneat.core.genomes import Genomes
from rtneat.genome import Genome

FUNCTION: Function = "steep-sigmoid"  # it rests at 0, so a rule that doesn't hold has no effect
_SURE = 1.0  # a sum that takes it to within 1% of 1, or of 0 if negative
_SHARPNESS = 25.0  # a comparison goes from false to true over 2 / 25 of a sense's reading

# The upper bits of an id mark advice. One evolved neuron in a million has them by chance.
_MARK, _HASH_BYTES = 0xAD71C, 4

Source = str | int  # a sense's name, or a neuron's id


class Circuit(NamedTuple):
    feeds: dict[int, dict[Source, float]]  # by neuron, the weights into it
    pushes: dict[tuple[int, str], float]  # by neuron and action, an amount from -1 to 1


def is_advice(neuron_id: int) -> bool:
    return neuron_id >> 8 * _HASH_BYTES == _MARK


def _bias_reading(rules: Rules) -> float:
    return 0.3 if rules.engine == OPENNERO_RULES else 1.0


def compiled(advice: Advice, rules: Rules) -> Circuit:
    feeds: dict[int, dict[Source, float]] = {}

    def neuron(weights: dict[Source, float], offset: float) -> int:
        """Its id comes from what it computes, so it is the same in every brain and every run."""
        weights["bias"] = offset / _bias_reading(rules)
        meaning = repr(sorted((str(source), weight) for source, weight in weights.items()))
        digest = hashlib.blake2s(meaning.encode(), digest_size=_HASH_BYTES).digest()
        feeds[id := _MARK << 8 * _HASH_BYTES | int.from_bytes(digest)] = weights
        return id

    def comparing(test: Comparison) -> int:
        gain = _SHARPNESS if ">" in test.sign else -_SHARPNESS
        at_threshold = _SURE if "=" in test.sign else -_SURE
        return neuron({test.sense: gain}, at_threshold - gain * test.threshold)

    pushes: dict[tuple[int, str], float] = defaultdict(float)
    for rule in advice.rules:
        earlier: list[int] = []
        for branch in rule:
            tests = list(dict.fromkeys(map(comparing, branch.tests)))
            if len(tests) == 1 and not earlier:
                holds = tests[0]  # a second layer would only cost a tick
            else:
                weights: dict[Source, float] = dict.fromkeys(tests, 2 * _SURE)
                for other in earlier:
                    weights[other] = weights.get(other, 0) - 2 * _SURE
                holds = neuron(weights, _SURE * (1 - 2 * len(tests)))
            earlier.append(holds)
            for action, amount in branch.orders:
                pushes[holds, action] = min(max(pushes[holds, action] + amount, -1), 1)
    return Circuit(feeds, dict(pushes))


def advice_nodes(genome: Genome, rules: Rules) -> list[int]:
    first = len(rules.senses) + len(rules.actions)
    return [node for node, id in enumerate(genome.hidden, first) if is_advice(id)]


def advised_members(genomes: Genomes) -> int:
    """How many of a population have a neuron that came from advice."""
    ids = genomes.nodes["id"][:, genomes.inputs + genomes.outputs :]
    hidden = genomes.node_count - genomes.inputs - genomes.outputs
    in_use = np.arange(ids.shape[1]) < hidden[:, None]
    return int((in_use & (ids >> 8 * _HASH_BYTES == _MARK)).any(axis=1).sum())


def comparison_at(genome: Genome, rules: Rules, node: int) -> Comparison | None:
    """What a neuron tests today, if one sense and the bias are all that feed it."""
    names = dict(enumerate(rules.senses))
    feeds = {names.get(start): w for start, end, w in genome.enabled_links() if end == node}
    offset = feeds.pop("bias", 0) * _bias_reading(rules)
    match list(feeds.items()):
        case [(str(sense), gain)] if gain:
            return Comparison(sense, ">" if gain > 0 else "<", (-_SURE - offset) / gain)
    return None
