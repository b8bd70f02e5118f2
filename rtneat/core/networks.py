"""Genomes laid out for speed, and the one kernel that runs them.

Neurons are grouped into tiles of up to eight that share a function and update together. A tile has
a row for each node that feeds it: the source's column, and a weight for each of the eight. So one
SIMD multiply-add serves up to eight genes. The tiles of a stage all read the values from before it.

Under OpenNERO's wake-up plan a neuron stays at 0 until a signal has reached it, and an update
repeats synchronous passes until all outputs are awake. Structure alone decides on which pass a
neuron wakes, so that is worked out when the network is built.
"""

from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from rtneat.core.compiling import Doubles, Floats, Ints, Record, Records, inner, record_type, whole
from rtneat.core.functions import FUNCTIONS, activate
from rtneat.core.genomes import MAX_NEURONS, Genomes
from rtneat.core.lanes import WIDTH, aligned_zeros, load, padded, prefetch, spread, store, where
from rtneat.core.sorting import sort_by_key

Plan = Literal["feed-forward", "synchronous", "wake-up"]
PLANS = get_args(Plan)
FEED_FORWARD, SYNCHRONOUS, WAKE_UP = range(len(PLANS))
MOST_PASSES = 19  # of the wake-up plan, in one update
_ASLEEP = 2**40

TILE = record_type(
    row_end=np.uint32, column=np.uint32, neurons=np.int16, function=np.uint8, ends_stage=np.bool_
)
_FUNCTION_COUNT = len(FUNCTIONS)
_LOOK_AHEAD = 3  # bodies; a large population's networks don't fit in the processor's cache


class Networks(NamedTuple):
    weights: Floats  # (slots, row capacity * WIDTH)
    sources: NDArray[np.uint16]  # (slots, row capacity); a column of the activations
    tiles: Records  # (slots, neuron capacity)
    tile_count: Ints  # (slots,)
    columns: NDArray[np.uint16]  # (slots, node capacity); where each node's activation is kept
    wakes_at: Floats  # (slots, node capacity + WIDTH); by column, the pass on which it wakes
    ready_at: Ints  # (slots,); the pass on which the last output wakes
    plan: int


class Workspace(NamedTuple):
    """Scratch rows, each as long as the node capacity."""

    depth: Ints
    order: Ints
    row_of: Ints
    keys: Doubles


def allocate_networks(genomes: Genomes, plan: int) -> tuple[Networks, Workspace]:
    slots, rows = genomes.genes.shape
    nodes = genomes.nodes.shape[1]
    networks = Networks(
        weights=aligned_zeros(slots, rows * WIDTH),
        sources=np.zeros((slots, rows), np.uint16),
        tiles=np.zeros((slots, nodes - genomes.inputs), TILE),
        tile_count=np.zeros(slots, np.int64),
        columns=np.zeros((slots, nodes), np.uint16),
        wakes_at=np.zeros((slots, nodes + WIDTH), np.float32),
        ready_at=np.zeros(slots, np.int64),
        plan=plan,
    )
    depth, order, row_of = np.zeros((3, nodes), np.int64)
    return networks, Workspace(depth, order, row_of, np.zeros(nodes))


def allocate_activations(genomes: Genomes, bodies: int) -> Floats:
    """A row of state for each body: its inputs, then its neurons. One more row is scratch."""
    return aligned_zeros(bodies + 1, padded(genomes.nodes.shape[1] + WIDTH))


@inner
def _find_depths(genomes: Genomes, slot: int, depth: Ints) -> None:
    """The longest path to each node of an acyclic genome."""
    changed = True
    while changed:
        changed = False
        for index in range(genomes.gene_count[slot]):
            gene: Record = genomes.genes[slot, index]
            if gene.enabled and gene.source >= genomes.inputs:
                deeper = depth[gene.source] + 1
                if depth[gene.target] < deeper:
                    depth[gene.target] = deeper
                    changed = True


@inner
def _assign_tiles(genomes: Genomes, networks: Networks, work: Workspace, slot: int) -> None:
    nodes, inputs = genomes.nodes[slot], genomes.inputs
    for node in range(genomes.node_count[slot]):
        work.depth[node] = 0
        networks.columns[slot, node] = node
    if networks.plan == FEED_FORWARD:
        _find_depths(genomes, slot, work.depth)
    neurons = genomes.node_count[slot] - inputs
    for node in range(inputs, inputs + neurons):
        work.order[node - inputs] = node
        group = work.depth[node] * _FUNCTION_COUNT + nodes[node].function
        work.keys[node] = group * MAX_NEURONS + node - inputs
    sort_by_key(work.order, work.keys, neurons)

    count = 0
    tile: Record = networks.tiles[slot, 0]
    for place in range(neurons):
        node = work.order[place]
        networks.columns[slot, node] = inputs + place
        new_stage = place == 0 or work.depth[node] != work.depth[work.order[place - 1]]
        if new_stage or tile.neurons == WIDTH or tile.function != nodes[node].function:
            tile.ends_stage = new_stage
            tile = networks.tiles[slot, count]
            tile.column = inputs + place
            tile.function = nodes[node].function
            tile.neurons = 0
            count += 1
        tile.neurons += 1
    tile.ends_stage = True
    networks.tile_count[slot] = count


@inner
def _schedule_waking(genomes: Genomes, networks: Networks, wakes_at: Ints, slot: int) -> None:
    """A pass visits neurons in order, so a signal runs on to later ones within the same pass."""
    for node in range(genomes.node_count[slot]):
        wakes_at[node] = 1 if node < genomes.inputs else _ASLEEP
    changed = True
    while changed:
        changed = False
        for index in range(genomes.gene_count[slot]):
            gene: Record = genomes.genes[slot, index]
            arrives = wakes_at[gene.source] + (gene.source > gene.target)
            if gene.enabled and arrives < wakes_at[gene.target]:
                wakes_at[gene.target] = arrives
                changed = True
    networks.ready_at[slot] = 1
    for node in range(genomes.inputs, genomes.node_count[slot]):
        networks.wakes_at[slot, networks.columns[slot, node]] = wakes_at[node]
        if node < genomes.inputs + genomes.outputs:
            networks.ready_at[slot] = max(networks.ready_at[slot], wakes_at[node])


@inner
def _passes_made(ready_at: int, updates: int) -> int:
    updates_to_wake = (ready_at + MOST_PASSES - 1) // MOST_PASSES
    return (
        MOST_PASSES * updates if updates < updates_to_wake else ready_at + updates - updates_to_wake
    )


@inner
def build_network(genomes: Genomes, networks: Networks, work: Workspace, slot: int) -> None:
    _assign_tiles(genomes, networks, work, slot)
    if networks.plan == WAKE_UP:
        _schedule_waking(genomes, networks, work.depth, slot)
    columns, weights = networks.columns[slot], networks.weights[slot]
    for node in range(genomes.node_count[slot]):
        work.row_of[node] = -1
    rows = 0
    for number in range(networks.tile_count[slot]):
        tile: Record = networks.tiles[slot, number]
        first_row = rows
        for index in range(genomes.gene_count[slot]):
            gene: Record = genomes.genes[slot, index]
            lane = np.int64(columns[gene.target]) - np.int64(tile.column)
            if gene.enabled and 0 <= lane < tile.neurons:
                if work.row_of[gene.source] < first_row:
                    work.row_of[gene.source] = rows
                    networks.sources[slot, rows] = columns[gene.source]
                    store(weights, rows * WIDTH, spread(0.0))
                    rows += 1
                weights[work.row_of[gene.source] * WIDTH + lane] += gene.weight
        tile.row_end = rows


@inner
def think(networks: Networks, brains: Ints, activations: Floats, ages: Floats) -> None:
    """Update each body once, with the network in slot `brains[body]`; a negative slot is none.

    `ages` holds how often each body has been updated since its activations were last zero.
    """
    waking = networks.plan == WAKE_UP
    pending = activations[len(activations) - 1]
    one, two = np.uint64(1), np.uint64(2)  # unsigned indices need no check for a negative
    for body in range(len(brains)):
        if brains[body] < 0:
            continue
        slot = np.uint64(brains[body])
        values, tiles = activations[body], networks.tiles[slot]
        weights, sources = networks.weights[slot], networks.sources[slot]
        upcoming = max(brains[min(body + _LOOK_AHEAD, len(brains) - 1)], 0)
        prefetch(networks.tiles, upcoming, 0)
        prefetch(networks.sources, upcoming, 0)
        first_pass = last_pass = 1
        if waking:
            first_pass = 1 + _passes_made(networks.ready_at[slot], int(ages[body]))
            last_pass = _passes_made(networks.ready_at[slot], int(ages[body]) + 1)
        for this_pass in range(first_pass, last_pass + 1):
            row = np.uint64(0)
            stage_start = 0
            for number in range(networks.tile_count[slot]):
                tile: Record = tiles[number]
                end = np.uint64(tile.row_end)
                even, odd = (
                    spread(0.0),
                    spread(0.0),
                )  # so that one addition needn't wait for the last
                while row + one < end:
                    prefetch(networks.weights, upcoming, whole(row) * WIDTH)
                    even += load(weights, whole(row) * WIDTH) * values[sources[row]]
                    odd += load(weights, whole(row + one) * WIDTH) * values[sources[row + one]]
                    row += two
                if row < end:
                    even += load(weights, whole(row) * WIDTH) * values[sources[row]]
                    row += one
                result = activate(tile.function, even + odd)
                if waking:
                    awake = load(networks.wakes_at[slot], tile.column) <= this_pass
                    result = where(awake, result, 0.0)
                # Spare lanes spill into later columns, which are written before they are next read.
                if tile.ends_stage:
                    for earlier in range(stage_start, number):
                        store(values, tiles[earlier].column, load(pending, tiles[earlier].column))
                    store(values, tile.column, result)
                    stage_start = number + 1
                else:
                    store(pending, tile.column, result)
