"""The whole state of a world at a tick where pymunk's space is rebuilt."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.engine.constants import BLUE, RECENT_LIVES, RED
from drillyard_sim.engine.state import CAPACITY, SCRATCH_ROWS
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.world import World
from rtneat.core.chance import new_stream
from rtneat.core.compiling import Records, copy_into
from rtneat.core.genomes import Genomes
from rtneat.pools import pool_arrays, restore_pool

Arrays = dict[str, NDArray[Any]]


# The rules alone decide these, and a new world has them already.
_FROM_RULES = {
    *("rules", "shows_senses", "thrust", "reverse_share", "action_outputs"),
    *("ray_cos", "ray_sin", "ray_range", "ray_at_touch", "output_gain", "output_offset"),
}


def fields_in_use(arenas: Records, armies: Records, counts: Sequence[int]) -> Arrays:
    """Views of what armies of these sizes use."""
    bodies, columns = sum(counts), max(RECENT_LIVES, *counts)
    arrays = {}
    for name in arenas.dtype.names or ():
        if name not in _FROM_RULES:
            field = arenas[name]
            arrays[f"arena.{name}"] = field[:, :bodies] if name in ("motion", "forces") else field
    for name in armies.dtype.names or ():
        field = armies[name]
        arrays[f"armies.{name}"] = field[..., :columns] if field.shape[-1] == CAPACITY else field
    return arrays


def world_arrays(world: World) -> Arrays:
    """Copies of the parts of every array that are in use."""
    arrays = fields_in_use(world.arenas, world.armies, world.armies["count"].tolist())
    for side, pool in enumerate(world.pools):
        nodes = pool.genomes.node_count.max()
        arrays[f"activations.{side}"] = world.minds[side].activations[:-SCRATCH_ROWS, :nodes]
    arrays = {name: array.copy() for name, array in arrays.items()}
    for side, pool in enumerate(world.pools):
        arrays |= {f"pool{side}.{name}": array for name, array in pool_arrays(pool).items()}
    return arrays


def copied_genomes(genomes: Genomes) -> Genomes:
    def copied(array: NDArray[Any]) -> NDArray[Any]:
        # As plain bytes: numpy would copy records field by field, which is many times slower.
        return np.asarray(array).view(np.uint8).copy().view(array.dtype).view(type(array))

    parts: list[Any] = [copied(part) if isinstance(part, np.ndarray) else part for part in genomes]
    return Genomes(*parts)


def group_of(arrays: Mapping[str, NDArray[Any]], prefix: str) -> Arrays:
    start = f"{prefix}."
    return {key.removeprefix(start): arrays[key] for key in arrays if key.startswith(start)}


def restored_world(arrays: Mapping[str, NDArray[Any]], scenario: Scenario, rules: Rules) -> World:
    world = World(scenario, rules, new_stream(0))
    for prefix, records in (("arena", world.arenas), ("armies", world.armies)):
        for name, array in group_of(arrays, prefix).items():
            copy_into(records[name], array)
    for side in (BLUE, RED):
        shape = len(rules.senses), len(rules.actions)
        world.set_pool(side, restore_pool(group_of(arrays, f"pool{side}"), *shape, rules.plan))
        activations = world.minds[side].activations
        copy_into(activations, arrays[f"activations.{side}"][: len(activations) - SCRATCH_ROWS])
    world.settle(rebuild=True)
    return world


def state_hash(world: World) -> str:
    """A fingerprint of the bodies, tallies, genomes and random streams."""
    digest = hashlib.sha256(world.arena.stream.tobytes() + str(world.tick).encode())
    for army, pool in zip((world.blue, world.red), world.pools, strict=True):
        for name in ("x", "y", "facing_x", "facing_y", "total", "tally", "shot_left"):
            digest.update(army[name][..., : army.count].tobytes())
        genes = pool.genomes.genes
        in_use = np.arange(genes.shape[1]) < pool.genomes.gene_count[:, None]
        for name in ("innovation", "weight", "enabled"):
            digest.update(genes[name][in_use].tobytes())
        digest.update(pool.stream.tobytes())
    return digest.hexdigest()[:16]
