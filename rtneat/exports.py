"""A network for other programs: Graphviz and neat-python."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from rtneat.genome import Genome

# neat-python's name for each function, and the factor that its argument then needs.
_NEAT_PYTHON_FUNCTIONS = {
    "tanh": ("tanh", 1.0),
    "sigmoid": ("sigmoid", 1 / 5),
    "steep-sigmoid": ("sigmoid", 4.9 / 5),
    "gaussian": ("gauss", 1.0),
    "sine": ("sin", 1.0),
    "clamped": ("clamped", 1.0),
}
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})


def _links(genome: Genome) -> dict[tuple[int, int], float]:
    """Enabled genes by their ends, with parallel ones added up."""
    links: Counter[tuple[int, int]] = Counter()
    for source, target, weight in genome.enabled_links():
        links[source, target] += weight  # type: ignore[assignment]
    return dict(sorted(links.items()))


def dot(genome: Genome, inputs: int, input_names: Sequence[str], names: Sequence[str]) -> str:
    outputs = len(genome.functions) - len(genome.hidden)
    input_names = input_names or [f"input {number}" for number in range(inputs)]
    names = names or [f"output {number}" for number in range(outputs)]
    if (len(input_names), len(names)) != (inputs, outputs):
        raise ValueError(f"the network needs {inputs} names for inputs and {outputs} for outputs")
    labels = [*input_names, "bias", *names, *genome.functions[outputs:]]
    nodes = [
        f'n{node} [label="{str(label).translate(_DOT_ESCAPES)}"];'
        for node, label in enumerate(labels)
    ]
    first_hidden = inputs + 1 + outputs
    sources, sinks = " ".join(nodes[: inputs + 1]), " ".join(nodes[inputs + 1 : first_hidden])
    lines = [
        "rankdir=LR;",
        f"{{ rank=source; node [shape=box]; {sources} }}",
        f"{{ rank=sink; node [shape=box, style=bold]; {sinks} }}",
        *nodes[first_hidden:],
    ]
    for (source, target), weight in _links(genome).items():
        colour, width = "#0072b2" if weight > 0 else "#d55e00", 0.5 + min(abs(weight), 6) / 2
        style = f'label="{weight:.3g}", color="{colour}", penwidth={width:.2f}'
        lines.append(f"n{source} -> n{target} [{style}];")
    return "digraph network {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def neat_python_json(genome: Genome, inputs: int, recurrent: bool) -> str:
    """Links from the bias become biases. Feed-forward neurons are listed in an order that works."""
    outputs, links = len(genome.functions) - len(genome.hidden), _links(genome)

    def key(node: int) -> int:
        return -1 - node if node < inputs else node - inputs - 1

    def described(node: int, kind: str, function: str, bias: float, response: float) -> object:
        return {
            "id": key(node),
            "type": kind,
            "activation": {"name": function, "custom": False},
            "aggregation": {"name": "none" if kind == "input" else "sum", "custom": False},
            "bias": bias,
            "response": response,
        }

    neurons = range(inputs + 1, inputs + 1 + len(genome.functions))
    nodes = [described(node, "input", "identity", 0.0, 1.0) for node in range(inputs)]
    for node in neurons if recurrent else genome.in_order(inputs + 1):
        function, factor = _NEAT_PYTHON_FUNCTIONS[genome.functions[key(node)]]
        kind = "output" if key(node) < outputs else "hidden"
        bias = factor * links.get((inputs, node), 0.0)
        nodes.append(described(node, kind, function, bias, factor))
    document = {
        "format_version": "1.0",
        "network_type": "recurrent" if recurrent else "feedforward",
        "metadata": {"created_timestamp": datetime.now(UTC).isoformat(), "exported_by": "rtneat"},
        "topology": {
            "num_inputs": inputs,
            "num_outputs": outputs,
            "input_keys": [key(node) for node in range(inputs)],
            "output_keys": list(range(outputs)),
        },
        "nodes": nodes,
        "connections": [
            {"from": key(source), "to": key(target), "weight": weight, "enabled": True}
            for (source, target), weight in links.items()
            if source != inputs
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document).decode())
