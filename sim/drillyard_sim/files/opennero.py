"""The text files in which OpenNERO saved teams in 2011."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

from drillyard_sim.engine.constants import MAX_POPULATION
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.team import Brain, Team
from rtneat.core.genomes import ID_BITS, MAX_GENES, MAX_NEURONS, MAX_POPULATION_GENES
from rtneat.genome import MAX_WEIGHT, Genome

_HIDDEN, _INPUT, _OUTPUT, _BIAS = range(4)
_SENSES, _ACTIONS = len(OPENNERO_2011.senses), len(OPENNERO_2011.actions)
_INDENT = r"^[^\S\n]*+\ufeff?"  # files that were joined may each bring a byte-order mark
# A real file has `genomeend 80genomestart 6550` on one line, so a start may follow an end.
_EDGE = re.compile(
    rf"{_INDENT}genome(?:(start)|end\b[^\S\n]*+[\d.]*+(\ufeff?genomestart)?)", re.I | re.M
)
_NODE_OR_GENE = re.compile(rf"{_INDENT}(?:(node)|gene)\b(.*)", re.IGNORECASE | re.MULTILINE)
_Q_LEARNER = re.compile(r"^(?=.*OpenNero).*Approximator", re.MULTILINE)

_MOST_LINES = 10_000_000

_Gene = tuple[int, int, float, bool]  # source, target, weight and whether it is enabled


class _LineError(ValueError):
    def __init__(self, text: str, offset: int, cause: object) -> None:
        super().__init__(f"line {1 + text.count(chr(10), 0, offset)}: {cause}")


def _whole(field: str) -> int:
    """`19.0` is 19 too."""
    if not ((number := float(field)).is_integer() and -(2**31) <= number < 2**31):
        raise ValueError
    return int(number)


class _Block:
    """The lines between `genomestart` and `genomeend`."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text, self._end = text, end
        self._nodes: list[tuple[int, int]] = []  # id and role
        self._offsets: list[int] = []  # of the genes
        self.genes: list[_Gene] = []
        for line in _NODE_OR_GENE.finditer(text, start, end):
            if cause := self._add(line):
                raise _LineError(text, line.start(), cause)

    def _add(self, line: re.Match[str]) -> str | None:
        """Or say what is wrong with it."""
        fields = line[2].split(maxsplit=8)
        try:
            if line[1]:
                self._nodes.append((_whole(fields[0]), role := _whole(fields[3])))
                if role not in range(4):
                    return "a node's role must be 0, 1, 2 or 3"
            else:
                weight, enabled = float(fields[3]), bool(_whole(fields[7]))
                self.genes.append((_whole(fields[1]), _whole(fields[2]), weight, enabled))
                self._offsets.append(line.start())
                if not abs(weight) <= MAX_WEIGHT:
                    return f"a weight must be a number within {MAX_WEIGHT:g} of zero"
        except IndexError, ValueError:
            return f"this {'node' if line[1] else 'gene'} lacks a field, or has a bad number"
        if len(self.genes) > MAX_GENES or len(self._nodes) > _SENSES + MAX_NEURONS:
            return f"a genome may have {MAX_NEURONS:,} neurons and {MAX_GENES:,} genes"
        return None

    def genome(self, salt: int) -> Genome:
        inputs, outputs, hidden = (
            [place for place, (_, role) in enumerate(self._nodes) if role in roles]
            for roles in ((_INPUT, _BIAS), (_OUTPUT,), (_HIDDEN,))
        )
        if (len(inputs), len(outputs)) != (_SENSES, _ACTIONS):
            cause = (
                f"this genome has {len(inputs)} inputs and {len(outputs)} outputs, and those of "
                f"OpenNERO's 2011 tournament have {_SENSES} and {_ACTIONS}"
            )
            raise _LineError(self._text, self._end, cause)
        numbers: dict[int, int] = {}  # genes attach to the first node that has an id
        for place, number in sorted((p, n) for n, p in enumerate(inputs + outputs + hidden)):
            numbers.setdefault(self._nodes[place][0], number)
        for (source, target, _, _), offset in zip(self.genes, self._offsets, strict=True):
            if source not in numbers or target not in numbers:
                lacking = target if source in numbers else source
                cause = f"this gene names node {lacking}, which its genome lacks"
                raise _LineError(self._text, offset, cause)
            if numbers[target] < _SENSES:
                cause = f"this gene leads into node {target}, which is an input"
                raise _LineError(self._text, offset, cause)
        ids, repeats = [], Counter[int]()
        for node_id, _ in (self._nodes[place] for place in hidden):
            ids.append((salt + node_id + repeats[node_id] * 2**32) % 2**ID_BITS)
            repeats[node_id] += 1
        return Genome(
            hidden=ids,
            functions=[OPENNERO_2011.function] * (len(outputs) + len(hidden)),
            sources=[numbers[gene[0]] for gene in self.genes],
            targets=[numbers[gene[1]] for gene in self.genes],
            weights=[gene[2] for gene in self.genes],
            enabled=[gene[3] for gene in self.genes],
        )


def _blocks(text: str) -> Iterator[_Block]:
    start: int | None = None
    for edge in _EDGE.finditer(text):
        if edge[1] and start is not None:
            raise _LineError(text, edge.start(), "a genome starts before the last one has ended")
        if not edge[1]:
            if start is None:
                raise _LineError(text, edge.start(), "a genome ends that has no `genomestart`")
            yield _Block(text, start, edge.start())
        start = edge.end() if edge[1] or edge[2] else None
    if start is not None:
        raise ValueError("it is cut short: its last genome has no end")


def _genomes(text: str) -> Iterator[Genome]:
    genes = salt = 0
    for count, block in enumerate(_blocks(text), 1):
        genes += len(block.genes)
        if count > MAX_POPULATION or genes > MAX_POPULATION_GENES:
            limits = f"{MAX_POPULATION:,} genomes and {MAX_POPULATION_GENES:,} genes"
            raise ValueError(f"a team may have {limits}")
        # Separate runs gave unrelated neurons the same numbers. A salt keeps them apart.
        salt = salt or int.from_bytes(hashlib.sha256(repr(block.genes).encode()).digest())
        yield block.genome(salt)


def parse_opennero(text: str, name: str) -> Team | None:
    """The valid team in this text, or None if it has no genome. Raises ValueError."""
    if text.count("\n") > _MOST_LINES:
        raise ValueError("it has more lines than a team at every limit would")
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
