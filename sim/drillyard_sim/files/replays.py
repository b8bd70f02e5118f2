"""Replay files: a line of JSON and then arrays of whole numbers, all in gzip."""

import gzip
import math
import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from drillyard_sim.battle import Winner
from drillyard_sim.engine.constants import PATTERN_TRACKS, PELLETS
from drillyard_sim.files.disk import MAX_FILE_BYTES, blaming, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.schema import plainly
from drillyard_sim.replays.replay import SHOT_TRACKS, TRACKS, Billing, Replay, Tally, Ticks
from drillyard_sim.replays.volleys import MUZZLE_TRACKS, Volleys

REPLAY_SUFFIX = ".replay"
FORMAT = "drillyard-replay"
VERSION = 2

_RIFLES_VERSION = 1  # a battle without custom weapons stays open to older releases
_GZIP_MAGIC = b"\x1f\x8b"
_LONGEST_HEADER = 16 * 2**20
_MARK = Envelope("replay", VERSION, msgspec.Raw)  # the header's other keys lie beside these


class _VolleySizes(msgspec.Struct):
    count: Annotated[int, msgspec.Meta(ge=0)]
    patterns: Annotated[int, msgspec.Meta(ge=1, le=1024)]
    ages: Annotated[int, msgspec.Meta(ge=2, le=256)]


class _Header(msgspec.Struct, omit_defaults=True):
    format: str
    version: int
    billing: Billing
    ticks: Ticks
    winner: Winner
    shots: Annotated[int, msgspec.Meta(ge=0)]
    volleys: _VolleySizes | None = None


def save_replay(replay: Replay, path: Path) -> None:
    header = _Header(
        FORMAT, _RIFLES_VERSION, replay.billing, replay.ticks, replay.winner, len(replay.shots)
    )
    arrays = [_changes(replay.poses), replay.tallies, replay.shot_counts, replay.shots]
    if volleys := replay.volleys:
        header.version = VERSION
        header.volleys = _VolleySizes(len(volleys.fired_at), *volleys.paths.shape[:2])
        paths = _changes(volleys.paths.swapaxes(0, 1))
        arrays += [_changes(volleys.fired_at), volleys.muzzles, volleys.lasted, paths]
    data = b"".join([msgspec.json.encode(header), b"\n", *map(_packed, arrays)])
    write_atomically(path, gzip.compress(data, compresslevel=4, mtime=0))


def load_replay(path: Path) -> Replay:
    with blaming(path), path.open("rb") as raw:
        if (magic := raw.read(2)) != _GZIP_MAGIC:
            raise ValueError("this isn't a Drillyard replay" if magic else "it is empty")
        raw.seek(0)
        try:
            with gzip.GzipFile(fileobj=raw) as file:
                return _read(file)
        except msgspec.ValidationError as error:
            raise ValueError(f"the replay is damaged: {plainly(error)}") from None
        except EOFError, zlib.error, gzip.BadGzipFile:
            raise ValueError("the replay is damaged or cut short") from None


def _read(file: gzip.GzipFile) -> Replay:
    line = file.readline(_LONGEST_HEADER)
    _MARK.unwrap(line.decode(errors="replace"))
    header = msgspec.json.decode(line, type=_Header)
    billing = header.billing
    billing.ground.as_scenario()  # which checks that everything is inside the arena
    samples = billing.samples(header.ticks)
    layout: list[tuple[np.dtype[Any], tuple[int, ...]]] = [
        (np.dtype("<u2"), (samples, TRACKS, billing.soldiers)),
        (np.dtype("<i4"), (samples, 2, len(Tally._fields))),
        (np.dtype("<i4"), (samples,)),
        (np.dtype("<u2"), (header.shots, SHOT_TRACKS)),
    ]
    if sizes := header.volleys:
        layout += [
            (np.dtype("<i4"), (sizes.count,)),
            (np.dtype("<u2"), (sizes.count, MUZZLE_TRACKS)),
            (np.dtype("u1"), (sizes.count, PELLETS)),
            (np.dtype("<i2"), (sizes.ages, sizes.patterns, len(PATTERN_TRACKS), PELLETS)),
        ]
    if sum(kind.itemsize * math.prod(shape) for kind, shape in layout) > MAX_FILE_BYTES:
        raise ValueError(f"unpacked, it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
    changes, tallies, counts, shots, *more = (_unpacked(file, *entry) for entry in layout)
    # Reading to the end is also what makes gzip compare its checksum.
    if file.read(1) or counts.min() < 0 or counts.sum() != header.shots or tallies.min() < 0:
        raise ValueError("the replay is damaged: its parts don't add up")
    poses, volleys = changes.cumsum(axis=0, dtype=np.uint16), _volleys_of(*more) if more else None
    return Replay(billing, header.ticks, header.winner, poses, tallies, counts, shots, volleys)


def _volleys_of(
    waits: NDArray[Any], muzzles: NDArray[Any], lasted: NDArray[Any], steps: NDArray[Any]
) -> Volleys:
    paths = steps.cumsum(axis=0, dtype=np.int16).swapaxes(0, 1)
    volleys = Volleys(waits.cumsum(dtype=np.int32), muzzles, lasted, paths)
    if not volleys.is_sound:
        raise ValueError("the replay is damaged: its volleys don't fit their patterns")
    return volleys


def _changes(array: NDArray[Any]) -> NDArray[Any]:
    """Little changes from one row to the next, and that is what makes the file small."""
    return np.diff(array, axis=0, prepend=np.zeros_like(array[:1]))


def _packed(array: NDArray[Any]) -> bytes:
    """Little-endian, with the axes reversed: each byte of each track runs along time."""
    ordered = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    return ordered[..., None].view(np.uint8).tobytes(order="F")


def _unpacked(file: gzip.GzipFile, kind: np.dtype[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    size = kind.itemsize * math.prod(shape)
    if len(data := file.read(size)) < size:
        raise EOFError
    planes = np.frombuffer(data, np.uint8).reshape((*shape, kind.itemsize), order="F")
    return np.ascontiguousarray(planes).view(kind)[..., 0]
