import json

import neat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from neat.export.json_format import validate_json

from rtneat import Genome, Network
from tests.rtneat.slow_network import random_genome

SMALL = Genome(
    hidden=[9],
    functions=["tanh", "sine"],
    sources=[0, 4, 2, 1],
    targets=[4, 3, 3, 3],
    weights=[0.5, -2.0, 1.0, 3.0],
    enabled=[True, True, True, False],
)


def neat_python_network(document):
    """neat-python has no importer, so this hands its classes what the document says."""
    functions = neat.activations.ActivationFunctionSet()
    aggregations = neat.aggregations.AggregationFunctionSet()
    links = [link for link in document["connections"] if link["enabled"]]
    neurons = [
        (
            node["id"],
            functions.get(node["activation"]["name"]),
            aggregations.get(node["aggregation"]["name"]),
            node["bias"],
            node["response"],
            [(link["from"], link["weight"]) for link in links if link["to"] == node["id"]],
        )
        for node in document["nodes"]
        if node["type"] != "input"
    ]
    kinds = {"feedforward": neat.nn.FeedForwardNetwork, "recurrent": neat.nn.RecurrentNetwork}
    topology = document["topology"]
    return kinds[document["network_type"]](topology["input_keys"], topology["output_keys"], neurons)


@pytest.mark.parametrize("recurrent", [False, True])
@given(seed=st.integers(0, 10**6))
def test_neat_python_accepts_the_export_and_gives_the_same_outputs(recurrent, seed):
    rng = np.random.default_rng(seed)
    network = Network(random_genome(rng, 3, 4, recurrent), 3, recurrent)
    document = json.loads(network.to_neat_python())
    assert validate_json(document)
    theirs = neat_python_network(document)
    for inputs in rng.uniform(-1, 1, (3, 3)).tolist():
        assert theirs.activate(inputs) == pytest.approx(network(inputs), abs=2e-4)


def test_dot_draws_each_node_and_the_enabled_links():
    text = Network(SMALL, 2).to_dot()
    assert text.startswith("digraph") and text.count("{") == text.count("}")
    for node, label in enumerate(["input 0", "input 1", "bias", "output 0", "sine"]):
        assert f'n{node} [label="{label}"]' in text
    links = [line.strip().split(",")[0] for line in text.splitlines() if "->" in line]
    assert links == ['n0 -> n4 [label="0.5"', 'n2 -> n3 [label="1"', 'n4 -> n3 [label="-2"']


def test_dot_escapes_names_and_counts_them():
    network = Network(SMALL, 2)
    text = network.to_dot(['say "hi"', "a\\"], ["two\nlines"])
    assert all(f'[label="{name}"]' in text for name in (r"say \"hi\"", r"a\\", r"two\nlines"))
    with pytest.raises(ValueError, match="2 names for inputs"):
        network.to_dot(["one"])
