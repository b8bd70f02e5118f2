"""The text files in which OpenNERO saved teams in 2011."""

import hashlib
import math
import re
from collections.abc import Iterator

from drillyard_sim.engine.constants import MAX_POPULATION
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.team import Brain, Team
from rtneat.core.genomes import ID_BITS, MAX_GENES, MAX_NEURONS, MAX_POPULATION_GENES
from rtneat.genome import MAX_WEIGHT, Genome

_HIDDEN, _INPUT, _OUTPUT, _BIAS = range(4)
_SENSES, _ACTIONS = len(OPENNERO_2011.senses), len(OPENNERO_2011.actions)
# A real file has `genomeend 80genomestart 6550` on one line, so a start may follow an end.
_LINE = re.compile(
    r"(?:^[ \t]*|(?<=\d)(?=genomestart))(genomestart|genomeend|node|gene)\b(.*?)(?=genomestart|$)",
    re.MULTILINE | re.IGNORECASE,
)
_Q_LEARNER = re.compile(r"^(?=.*OpenNero).*Approximator", re.MULTILINE)


class _Block:
    """The lines between `genomestart` and `genomeend`."""

    def __init__(self) -> None:
        self.nodes: list[tuple[int, int]] = []  # id and role
        self.genes: list[tuple[int, int, float, bool]] = []

    def add(self, keyword: str, fields: list[str]) -> None:
        try:
            if keyword == "node":
                self.nodes.append((int(fields[0]), int(fields[3])))
            else:
                enabled = bool(int(fields[7]))
                self.genes.append((int(fields[1]), int(fields[2]), float(fields[3]), enabled))
        except (IndexError, ValueError):
            raise ValueError(f"this {keyword} lacks a field, or one isn't a number") from None
        if keyword == "node" and self.nodes[-1][1] not in range(4):
            raise ValueError("a node's role must be 0, 1, 2 or 3")
        if keyword == "gene" and not math.fabs(self.genes[-1][2]) <= MAX_WEIGHT:
            raise ValueError(f"a weight must be a number within {MAX_WEIGHT:g} of zero")
        if len(self.genes) > MAX_GENES or len(self.nodes) > _SENSES + MAX_NEURONS:
            raise ValueError(f"a genome may have {MAX_NEURONS:,} neurons and {MAX_GENES:,} genes")

    def genome(self, salt: int) -> Genome:
        inputs, outputs, hidden = (
            [place for place, (_, role) in enumerate(self.nodes) if role in roles]
            for roles in ((_INPUT, _BIAS), (_OUTPUT,), (_HIDDEN,))
        )
        if (len(inputs), len(outputs)) != (_SENSES, _ACTIONS):
            raise ValueError(
                f"this genome has {len(inputs)} inputs and {len(outputs)} outputs, and those of "
                f"OpenNERO's 2011 tournament have {_SENSES} and {_ACTIONS}"
            )
        number_at = {place: number for number, place in enumerate(inputs + outputs + hidden)}
        first_place: dict[int, int] = {}  # genes attach to the first node that has an id
        for place, (node_id, _) in enumerate(self.nodes):
            first_place.setdefault(node_id, place)
        try:
            sources = [number_at[first_place[gene[0]]] for gene in self.genes]
            targets = [number_at[first_place[gene[1]]] for gene in self.genes]
        except KeyError as error:
            raise ValueError(f"a gene of this genome names node {error}, which it lacks") from None
        ids: dict[int, None] = {}
        for place in hidden:
            neuron_id = (salt + self.nodes[place][0]) % 2**ID_BITS
            while neuron_id in ids:
                neuron_id = (neuron_id + 2**32) % 2**ID_BITS
            ids[neuron_id] = None
        return Genome(
            hidden=list(ids),
            functions=[OPENNERO_2011.function] * (len(outputs) + len(hidden)),
            sources=sources,
            targets=targets,
            weights=[gene[2] for gene in self.genes],
            enabled=[gene[3] for gene in self.genes],
        )


def _genomes(text: str) -> Iterator[Genome]:
    block: _Block | None = None
    genomes = genes = salt = 0
    for line in _LINE.finditer(text):
        keyword = line[1].lower()
        try:
            if keyword == "genomestart":
                if block is not None:
                    raise ValueError("a genome starts before the last one has ended")
                block = _Block()
            elif block is not None and keyword == "genomeend":
                genomes, genes = genomes + 1, genes + len(block.genes)
                if genomes > MAX_POPULATION or genes > MAX_POPULATION_GENES:
                    limits = f"{MAX_POPULATION:,} genomes and {MAX_POPULATION_GENES:,} genes"
                    raise ValueError(f"a team may have {limits}")
                # Separate runs gave unrelated neurons the same numbers. A salt keeps them apart.
                salt = salt or int.from_bytes(hashlib.sha256(repr(block.genes).encode()).digest())
                yield block.genome(salt)
                block = None
            elif block is not None:
                block.add(keyword, line[2].split(maxsplit=8))
        except ValueError as error:
            number = 1 + text.count("\n", 0, line.start())
            raise ValueError(f"line {number}: {error}") from None
    if block is not None:
        raise ValueError("it is cut short: its last genome has no end")


def parse_opennero(text: str, name: str) -> Team | None:
    """The team in this text, or None if it has no genome. Raises ValueError, naming the cause."""
    if "Approximator" in text and _Q_LEARNER.search(text):
        raise ValueError(
            "it holds a Q-learning soldier, which has a table and no network. Only OpenNERO's "
            "rtNEAT soldiers can play here."
        )
    brains = tuple(Brain(genome, birth) for birth, genome in enumerate(_genomes(text)))
    if not brains:
        return None
    rules = OPENNERO_2011
    senses = tuple(rules.senses)
    return Team(name=name, rules=rules.name, senses=senses, actions=rules.actions, brains=brains)
