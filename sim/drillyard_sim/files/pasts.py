"""A run's past as the parts of a file. Only the engine that wrote them may read them."""

import ast
import hashlib
import math
import platform
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.lib.format import descr_to_dtype, dtype_to_descr

import drillyard_sim
import rtneat
from drillyard_sim.chronicle import Chronicle
from drillyard_sim.snapshots import Arrays
from drillyard_sim.team import Team
from drillyard_sim.timeline import Entry, Moment, Past, Snapshot, Timeline

FOLDER = "past/"
_INDEX = f"{FOLDER}index.json"

# Called between small pieces of work, so that a background thread can make way for the window.
Breather = Callable[[], None]

_Layout = list[tuple[str, str, tuple[int, ...]]]  # each array's name, type and shape


class _Index(msgspec.Struct):
    seed: int
    first_team: Team
    tick: int
    end: int
    log: list[Entry]
    chronicle: Chronicle
    snapshots: list[tuple[Moment, _Layout]]


def _engine_fingerprint() -> str:
    """Kernels index without bounds checks, so they must never meet arrays of another layout."""
    sim, neat = (Path(package.__path__[0]) for package in (drillyard_sim, rtneat))
    facts = [platform.machine(), *map(version, ("numba", "pymunk"))]
    digest = hashlib.sha256(" ".join(facts).encode())
    for folder in (sim, sim / "engine", neat, neat / "core"):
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
    timeline, team = past.timeline, past.first_team
    index = _Index(
        past.seed,
        replace(team, brains=encoded_in_turn(team.brains, breathe)),
        past.tick,
        timeline.end,
        encoded_in_turn(timeline.log, breathe),
        past.chronicle,
        encoded_in_turn(
            ((each.moment, _layout(each.arrays)) for each in timeline.snapshots), breathe
        ),
    )
    parts = {_INDEX: encode(index)}
    for moment, arrays in timeline.snapshots:
        plain = [
            np.ascontiguousarray(array).reshape(-1).view(np.uint8) for array in arrays.values()
        ]
        parts[_part_of(moment)] = np.concatenate(plain).tobytes()
        breathe()
    return parts


def decode_past(parts: Mapping[str, bytes]) -> Past:
    """Compare the parts' `seal` first."""
    index = msgspec.json.decode(parts[_INDEX], type=_Index)
    snapshots = [
        Snapshot(moment, _arrays(parts[_part_of(moment)], layout))
        for moment, layout in index.snapshots
    ]
    timeline = Timeline(index.log, snapshots, index.end)
    return Past(index.seed, index.first_team, index.tick, timeline, index.chronicle)


def seal(parts: Mapping[str, bytes]) -> str:
    """It differs if any byte of the parts does, or the engine."""
    digest = hashlib.sha256(ENGINE.encode())
    for name in sorted(parts):
        digest.update(f"{name} {len(parts[name])}".encode())
        digest.update(parts[name])
    return digest.hexdigest()


def _part_of(moment: Moment) -> str:
    return f"{FOLDER}{moment.tick}.arrays"


def _layout(arrays: Arrays) -> _Layout:
    return [(name, _type_name(array.dtype), array.shape) for name, array in arrays.items()]


def _arrays(data: bytes, layout: _Layout) -> Arrays:
    arrays, start = {}, 0
    for name, type_name, shape in layout:
        array = np.frombuffer(data, _type_named(type_name), math.prod(shape), start)
        arrays[name] = array.reshape(shape).copy()
        start += array.nbytes
    return arrays


@cache
def _type_name(kind: np.dtype[Any]) -> str:
    return repr(dtype_to_descr(kind))


@cache
def _type_named(name: str) -> np.dtype[Any]:
    return descr_to_dtype(ast.literal_eval(name))
