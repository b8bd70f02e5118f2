"""A run's snapshots as the parts of a file. Only the engine that wrote them may read them."""

import hashlib
import math
import platform
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec.structs import replace

import drillyard_sim
import rtneat
from drillyard_sim.engine.state import ARENA, ARMY
from drillyard_sim.files.memoirs import Memoir
from drillyard_sim.files.soundness import check_snapshot, validated
from drillyard_sim.scenario import Scenario
from drillyard_sim.snapshots import Arrays, fields_in_use
from drillyard_sim.team import Team
from drillyard_sim.timeline import Moment, Past, Snapshot, Timeline
from drillyard_sim.training import SNAPSHOT_TICKS
from rtneat.core.genomes import GENE, NODE
from rtneat.core.pool import MEMBER, SPECIES, STATE
from rtneat.core.settings import MAX_SPECIES, SETTINGS

_INDEX = "past/index.json"

# Called between small pieces of work, so that a background thread can make way for the window.
Breather = Callable[[], None]

_Size = Annotated[int, msgspec.Meta(ge=0, le=2**20)]
_Layout = dict[str, tuple[np.dtype[Any], tuple[int, ...]]]


class _Side(msgspec.Struct):
    """All that the layout of a snapshot needs besides its scenario."""

    brains: _Size
    genes: _Size
    nodes: _Size
    activation_rows: _Size


class _Index(msgspec.Struct):
    seed: Annotated[int, msgspec.Meta(ge=0)]
    first_team: Team
    tick: int
    snapshots: Annotated[list[tuple[Moment, tuple[_Side, _Side]]], msgspec.Meta(min_length=1)]


def _engine_fingerprint() -> str:
    """Of all that decides how a log plays on from a snapshot."""
    sim, neat = (Path(package.__path__[0]) for package in (drillyard_sim, rtneat))
    facts = [platform.system(), platform.machine(), *map(version, ("numba", "pymunk"))]
    digest = hashlib.sha256(" ".join(facts).encode())
    for folder in (sim, sim / "engine", sim / "coaching", neat, neat / "core"):
        for path in sorted(folder.glob("*.py")):
            digest.update(path.read_bytes())
    digest.update(Path(__file__).read_bytes())
    return digest.hexdigest()[:32]


ENGINE = _engine_fingerprint()  # taken now, as an upgrade may replace the sources while we run

# A command may carry one of numpy's numbers.
encode = msgspec.json.Encoder(enc_hook=lambda number: number.item()).encode


def encoded_in_turn(items: Iterable[object], breathe: Breather) -> Any:
    """A stand-in for the items that `encode` then only has to copy."""
    pieces = []
    for item in items:
        pieces.append(msgspec.Raw(encode(item)))
        breathe()
    return pieces


def encode_past(past: Past, breathe: Breather) -> dict[str, bytes]:
    """Without the log and the chronicle, which are in the memoir."""
    team, parts, snapshots = past.first_team, {}, []
    for moment, arrays in past.timeline.snapshots:
        sides = [
            _Side(
                len(arrays[f"pool{side}.genes"]),
                arrays[f"pool{side}.genes"].shape[1],
                arrays[f"pool{side}.nodes"].shape[1],
                len(arrays[f"activations.{side}"]),
            )
            for side in range(2)
        ]
        snapshots.append((moment, sides))
        plain = [
            np.ascontiguousarray(arrays[name]).ravel().view(np.uint8) for name in sorted(arrays)
        ]
        parts[_part_of(moment)] = np.concatenate(plain).tobytes()
        breathe()
    team = replace(team, brains=encoded_in_turn(team.brains, breathe))
    index = _Index(past.seed, team, past.tick, encoded_in_turn(snapshots, breathe))
    return {_INDEX: encode(index)} | parts


def decode_past(read: Callable[[str], bytes], memoir: Memoir) -> Past:
    """Raises ValueError unless it is safe to play on from each snapshot."""
    index = msgspec.json.decode(read(_INDEX), type=_Index)
    team, snapshots = index.first_team.validated(), []
    ticks = [moment.tick for moment, _ in index.snapshots]
    if ticks != sorted(set(ticks)) or not 0 <= ticks[0] <= index.tick <= memoir.end:
        raise ValueError("their times don't add up")
    if index.tick > ticks[-1] + SNAPSHOT_TICKS:
        raise ValueError("the last one is missing")
    for moment, sides in index.snapshots:
        if not 0 <= moment.applied <= len(memoir.log):
            raise ValueError("they don't fit the command log")
        replace(team, brains=(), milestones=moment.milestones).validated()
        arrays = _arrays(read(_part_of(moment)), _layout(moment.scenario, sides))
        check_snapshot(moment, arrays, team)
        snapshots.append(Snapshot(validated(moment), arrays))
    timeline = Timeline(memoir.log, snapshots, memoir.end)
    return Past(index.seed, team, index.tick, timeline, memoir.chronicle)


def _part_of(moment: Moment) -> str:
    return f"past/{moment.tick}.arrays"


def _layout(scenario: Scenario, sides: Iterable[_Side]) -> _Layout:
    """The engine says what the arrays are, so a file can't."""
    counts = scenario.population, sum(enemy.count for enemy in scenario.enemies)
    fields = fields_in_use(np.empty(1, ARENA), np.empty(2, ARMY), counts)
    layout = {name: (field.dtype, field.shape) for name, field in fields.items()}
    for number, side in enumerate(sides):
        layout[f"activations.{number}"] = np.dtype(np.float32), (side.activation_rows, side.nodes)
        for name, kind, *shape in (
            ("genes", GENE, side.brains, side.genes),
            ("nodes", NODE, side.brains, side.nodes),
            ("gene_count", np.dtype(np.int64), side.brains),
            ("node_count", np.dtype(np.int64), side.brains),
            ("members", MEMBER, side.brains),
            ("species", SPECIES, MAX_SPECIES),
            ("state", STATE, 1),
            ("settings", SETTINGS, 1),
            ("stream", np.dtype(np.uint64), 1),
        ):
            layout[f"pool{number}.{name}"] = kind, tuple(shape)
    return layout


def _arrays(data: bytes, layout: _Layout) -> Arrays:
    if len(data) != sum(kind.itemsize * math.prod(shape) for kind, shape in layout.values()):
        raise ValueError("their sizes don't add up")
    arrays, start = {}, 0
    for name, (kind, shape) in sorted(layout.items()):
        arrays[name] = np.frombuffer(data, kind, math.prod(shape), start).reshape(shape).copy()
        start += arrays[name].nbytes
    return arrays
