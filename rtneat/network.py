"""Networks to call from Python, one at a time or many at once."""

import struct
from collections.abc import Iterable, Sequence, Sized
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rtneat import exports, storage
from rtneat.core.births import enrol
from rtneat.core.compiling import Doubles
from rtneat.core.networks import FEED_FORWARD, Plan
from rtneat.core.parcels import (
    HEADER,
    INPUTS_AT,
    Parcel,
    genes_and_nodes,
    header_of,
    pack,
    parcel_for,
    step_all,
    update,
)
from rtneat.genome import Genome, genome_from, write_genome
from rtneat.pools import empty_pool
lazy from rtneat.candidate import Candidate

_FIELDS: Any = HEADER.fields
_SHAPE_AT, _RESULTS_AT = _FIELDS["inputs"][1], _FIELDS["results_at"][1]
_read_layout = struct.Struct(f"{_SHAPE_AT}xii{_RESULTS_AT - _SHAPE_AT - 8}xi").unpack_from
_UNORDERED = {dict, set, frozenset}
_UNUSABLE = "an input is NaN, infinite or beyond 1e20"


def plan_of(recurrent: bool) -> Plan:
    return "synchronous" if recurrent else "feed-forward"


def pack_genome(genome: Genome, inputs: int, recurrent: bool) -> bytes:
    outputs = len(genome.functions) - len(genome.hidden)
    genome = genome.checked(inputs + 1, outputs, acyclic=not recurrent)
    nodes = inputs + 1 + len(genome.functions)
    pool = empty_pool(1, len(genome.weights), nodes, inputs + 1, outputs, plan_of(recurrent), 1)
    write_genome(pool.genomes, 0, genome)
    pool.members["birth"] = pool.members["species"] = 0
    enrol(pool, 0, 1)
    parcel = parcel_for(pool)
    return parcel[: pack(pool, 0, parcel)].tobytes()


@cache
def _codecs(inputs: int, outputs: int) -> tuple[Any, Any]:
    """For a few numbers, `struct` is several times quicker than numpy."""
    return struct.Struct(f"={inputs}f").pack_into, struct.Struct(f"={outputs}f").unpack_from


class Network:
    """Call it with its inputs to get its outputs. A recurrent one remembers between calls."""

    __slots__ = ("_bytes", "_fresh", "_read", "_results_at", "_write", "compiled")
    compiled: Parcel  # what `rtneat.step` takes

    def __init__(self, genome: Genome, inputs: int, recurrent: bool = False) -> None:
        """The genome's node number `inputs` is the bias."""
        self._open(pack_genome(genome, inputs, recurrent))

    @classmethod
    def unpacked(cls, parcel: bytes) -> Self:
        network = cls.__new__(cls)
        network._open(parcel)
        return network

    def _open(self, parcel: bytes) -> None:
        self._fresh, self._bytes = parcel, bytearray(parcel)
        self.compiled = np.frombuffer(self._bytes, np.uint8)
        inputs, outputs, self._results_at = _read_layout(parcel)
        self._write, self._read = _codecs(inputs, outputs)

    def __call__(self, inputs: Iterable[float]) -> tuple[float, ...]:
        values: Any = inputs
        if type(inputs) is np.ndarray:
            values = inputs.tolist()
        elif type(inputs) in _UNORDERED:
            values = None
        try:
            self._write(self._bytes, INPUTS_AT, *values)
        except struct.error, TypeError, OverflowError:
            raise ValueError(self._fault_in(inputs)) from None
        if not update(self.compiled):
            raise ValueError(_UNUSABLE)
        return self._read(self._bytes, self._results_at)

    def _fault_in(self, inputs: Any) -> str:
        wanted = f"the network takes a flat sequence of {self.inputs} numbers"
        if isinstance(inputs, np.ndarray) and inputs.ndim != 1:
            return f"{wanted}, and was given an array of shape {inputs.shape}"
        if isinstance(inputs, Sized) and len(inputs) != self.inputs:
            return f"{wanted}, and was given {len(inputs)}"
        return f"{wanted}, each within 1e20, and was given {inputs!r:.80}"

    def reset(self) -> None:
        """Forget all earlier calls."""
        self._bytes[:] = self._fresh

    @property
    def inputs(self) -> int:
        return int(header_of(self.compiled).inputs)

    @property
    def outputs(self) -> int:
        return int(header_of(self.compiled).outputs)

    @property
    def recurrent(self) -> bool:
        return bool(header_of(self.compiled).plan != FEED_FORWARD)

    @property
    def genome(self) -> Genome:
        genes, nodes = genes_and_nodes(self.compiled)
        return genome_from(genes, nodes[self.inputs + 1 :], self.outputs)

    @property
    def inputs_used(self) -> list[int]:
        """The inputs from which enabled links lead to an output."""
        reached = self.genome.useful_nodes(self.inputs + 1)
        return sorted(node for node in reached if node < self.inputs)

    def to_dot(self, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> str:
        """A drawing for Graphviz, with these names for the inputs and outputs."""
        return exports.dot(self.genome, self.inputs, inputs, outputs)

    def to_neat_python(self) -> str:
        """JSON in the network format of neat-python 2."""
        return exports.neat_python_json(self.genome, self.inputs, self.recurrent)

    def save(self, path: str | Path) -> None:
        storage.write(path, storage.StoredNetwork(self.inputs, self.recurrent, self.genome))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with storage.reading(path, storage.StoredNetwork) as stored:
            return cls(stored.genome, stored.inputs, stored.recurrent)

    def __getstate__(self) -> tuple[bytes, bytes]:
        return self._fresh, bytes(self._bytes)

    def __setstate__(self, state: tuple[bytes, bytes]) -> None:
        self._open(state[0])
        self._bytes[:] = state[1]

    def __repr__(self) -> str:
        genome = self.genome
        return (
            f"<Network: {self.inputs} inputs, {self.outputs} outputs, "
            f"{len(genome.hidden)} hidden neurons, {sum(genome.enabled)} links>"
        )


class Batch:
    """Networks of one shape that all step in one call. Each has a state of its own."""

    def __init__(self, members: Iterable[Candidate | Network]) -> None:
        networks: list[Any] = [
            each.network() if hasattr(each, "network") else each for each in members
        ]
        if not all(isinstance(each, Network) for each in networks):
            raise TypeError("a batch is made of candidates or networks")
        headers = np.frombuffer(b"".join(each._fresh[:INPUTS_AT] for each in networks), HEADER)
        shapes = set(headers[["inputs", "outputs"]].tolist())
        if len(shapes) != 1:
            raise ValueError("a batch needs networks, all with the same inputs and outputs")
        [(inputs, outputs)] = shapes
        self._inputs, self._outputs = (len(networks), inputs), (len(networks), outputs)
        self._sizes = headers["genes_at"]
        parts = zip(networks, self._sizes.tolist(), strict=True)
        self._fresh = np.frombuffer(b"".join(each._fresh[:size] for each, size in parts), np.uint8)
        self._parcels = self._fresh.copy()

    def __len__(self) -> int:
        return len(self._sizes)

    def __call__(self, inputs: ArrayLike) -> Doubles:
        """A row of outputs for each network, from a row of inputs for each or one row for all."""
        rows = np.ascontiguousarray(inputs, np.float64)
        if rows.shape != self._inputs:
            if rows.shape != self._inputs[1:]:
                wanted = f"{self._inputs} or {self._inputs[1:]}"
                raise ValueError(f"the batch takes inputs of shape {wanted}, not {rows.shape}")
            rows = np.tile(rows, (len(self), 1))
        outputs = np.empty(self._outputs)
        step_all(self._parcels, rows, outputs)
        return outputs

    def reset(self, which: Any = slice(None)) -> None:
        """Make all networks forget, or those that an index or a mask picks."""
        chosen = np.zeros(len(self), bool)
        chosen[which] = True
        np.copyto(self._parcels, self._fresh, where=chosen.repeat(self._sizes))
