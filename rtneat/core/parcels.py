"""One network with its state and its genome, in a single array of bytes.

A parcel outlives the slot that it came from, and handing it to a kernel costs a twentieth of what a
pool costs. In order it holds a header, activations, the network's arrays, then the genome.
"""

from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from rtneat.core.compiling import (
    Doubles,
    Floats,
    Record,
    Records,
    inner,
    kernel,
    record_type,
    whole,
)
from rtneat.core.genomes import GENE, NODE
from rtneat.core.lanes import WIDTH, bits, load, spread, store
from rtneat.core.networks import TILE, Networks, think
from rtneat.core.pool import Pool

type Parcel = NDArray[np.uint8]

HEADER = record_type(
    # `think` reads the first two as arrays: the slot, which is 0, and the number of tiles.
    slot=np.int64,
    tiles=np.int64,
    **dict.fromkeys(("inputs", "outputs", "plan", "width", "rows", "nodes", "genes"), np.int32),
    **dict.fromkeys(("weights_at", "tiles_at", "sources_at", "columns_at"), np.int32),
    **dict.fromkeys(("results_at", "genes_at", "nodes_at", "end"), np.int32),
    spare=(np.int32, 5),
)
INPUTS_AT = HEADER.itemsize  # the last input is the bias, which stays at 1
LARGEST_INPUT = 1e20  # times any weight, it is still a float32
_TILE_BYTES, _GENE_BYTES, _NODE_BYTES = TILE.itemsize, GENE.itemsize, NODE.itemsize


def _section(parcel: Parcel, start: int, shape: Any, kind: Any) -> Any:
    return np.ndarray(shape, kind, parcel.data, start)


@type_callable(_section)
def _type_section(context: Any) -> Any:
    return lambda parcel, start, shape, kind: types.Array(kind.dtype, len(shape), "C")


@lower_builtin(_section, types.Array, types.Integer, types.BaseTuple, types.Any)
def _lower_section(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """numba's own `view` and `reshape` would cost as much as running the network."""
    parcel = context.make_array(signature.args[0])(context, builder, values[0])
    numbers = [values[1], *cgutils.unpack_tuple(builder, values[2])]
    kinds = [signature.args[1], *signature.args[2]]
    start, *shape = (
        context.cast(builder, *pair, types.intp) for pair in zip(numbers, kinds, strict=True)
    )
    section = context.make_array(signature.return_type)(context, builder)
    item = context.get_data_type(signature.return_type.dtype)
    size = start.type(context.get_abi_sizeof(item))
    strides = [builder.mul(size, length) for length in shape[1:]] + [size]  # at most two axes
    data = builder.bitcast(builder.gep(parcel.data, [start]), item.as_pointer())
    context.populate_array(
        section, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
    )
    return section._getvalue()


@inner
def header_of(parcel: Parcel) -> Record:
    return _section(parcel, 0, (1,), HEADER)[0]


@inner
def _state_of(parcel: Parcel) -> tuple[Floats, Floats]:
    """The activations, and the latest outputs."""
    head = header_of(parcel)
    activations = _section(parcel, INPUTS_AT, (2, head.width), np.float32)
    return activations, _section(parcel, head.results_at, (head.outputs,), np.float32)


@inner
def _network_of(parcel: Parcel) -> Networks:
    head, counts = header_of(parcel), _section(parcel, 0, (2,), np.int64)
    return Networks(
        _section(parcel, head.weights_at, (1, head.rows * WIDTH), np.float32),
        _section(parcel, head.sources_at, (1, head.rows), np.uint16),
        _section(parcel, head.tiles_at, (1, head.tiles), TILE),
        counts[1:],
        _section(parcel, head.columns_at, (1, head.outputs), np.uint16),
        _state_of(parcel)[0],  # only the wake-up plan reads these two
        counts[:1],
        whole(head.plan),
    )


@inner
def genes_and_nodes(parcel: Parcel) -> tuple[Records, Records]:
    head = header_of(parcel)
    genes = _section(parcel, head.genes_at, (head.genes,), GENE)
    return genes, _section(parcel, head.nodes_at, (head.nodes,), NODE)


def parcel_for(pool: Pool) -> Parcel:
    """Room for any member that fits in this pool's arrays."""
    genes, nodes = pool.genomes.genes.shape[1], pool.genomes.nodes.shape[1]
    for_genes = genes * (4 * WIDTH + 2 + _GENE_BYTES)
    return np.zeros(512 + for_genes + nodes * (14 + _TILE_BYTES + _NODE_BYTES), np.uint8)


@inner
def reset(parcel: Parcel) -> None:
    """Make a network forget what it has seen."""
    activations = _state_of(parcel)[0]
    for column in range(0, activations.shape[1], WIDTH):
        store(activations[0], column, spread(0.0))
    activations[0, header_of(parcel).inputs] = 1.0


@kernel
def pack(pool: Pool, slot: int, parcel: Parcel) -> int:
    """Copy a member, whose last input is the bias, and return how many bytes that took."""
    genomes, networks, head = pool.genomes, pool.networks, header_of(parcel)
    head.inputs, head.outputs, head.plan = genomes.inputs - 1, genomes.outputs, networks.plan
    head.nodes, head.genes = genomes.node_count[slot], genomes.gene_count[slot]
    head.tiles = networks.tile_count[slot]
    head.rows = max(1, networks.tiles[slot, head.tiles - 1].row_end)
    head.width = (head.nodes // WIDTH + 2) * WIDTH
    head.weights_at = INPUTS_AT + 8 * head.width
    head.results_at = head.weights_at + 4 * WIDTH * head.rows
    head.tiles_at = head.results_at + 4 * head.outputs
    head.sources_at = head.tiles_at + _TILE_BYTES * head.tiles
    head.columns_at = head.sources_at + 2 * head.rows
    head.genes_at = (head.columns_at + 2 * head.outputs + 31) // 32 * 32
    head.nodes_at = head.genes_at + _GENE_BYTES * head.genes
    head.end = head.nodes_at + _NODE_BYTES * head.nodes

    reset(parcel)
    copy, (genes, nodes) = _network_of(parcel), genes_and_nodes(parcel)
    for row in range(head.rows):
        store(copy.weights[0], row * WIDTH, load(networks.weights[slot], row * WIDTH))
        copy.sources[0, row] = networks.sources[slot, row]
    for tile in range(head.tiles):
        copy.tiles[0, tile] = networks.tiles[slot, tile]
    for output in range(head.outputs):
        copy.columns[0, output] = networks.columns[slot, genomes.inputs + output]
    for index in range(head.genes):
        genes[index] = genomes.genes[slot, index]
    for index in range(head.nodes):
        nodes[index] = genomes.nodes[slot, index]
    return head.end


@kernel
def update(parcel: Parcel) -> bool:
    """Run the network once on the inputs that it holds, unless one of them is no usable number."""
    head, networks = header_of(parcel), _network_of(parcel)
    activations, results = _state_of(parcel)
    values = activations[0]
    usable = True
    for column in range(0, head.inputs, WIDTH):
        usable &= bits(abs(load(values, column)) <= LARGEST_INPUT) == 2**WIDTH - 1
    if usable:
        think(networks, networks.ready_at, activations, values)
        for output in range(head.outputs):
            results[output] = values[networks.columns[0, output]]
    return usable


@inner
def step(parcel: Parcel, inputs: Any, outputs: Any) -> None:
    """Run a network once, and write its outputs into an array. numba code can call this."""
    head, (activations, results) = header_of(parcel), _state_of(parcel)
    if len(inputs) != head.inputs or len(outputs) != head.outputs:
        raise ValueError("the inputs or the outputs are not as many as the network has")
    for index in range(len(inputs)):
        activations[0, index] = inputs[index]
    if not update(parcel):
        raise ValueError("an input is NaN, infinite or beyond 1e20")
    for index in range(len(outputs)):
        outputs[index] = results[index]


@kernel
def step_all(parcels: Parcel, inputs: Doubles, outputs: Doubles) -> None:
    """Step networks that lie end to end, without their genomes."""
    start = 0
    for row in range(len(inputs)):
        parcel = parcels[start:]
        step(parcel, inputs[row], outputs[row])
        start += header_of(parcel).genes_at
