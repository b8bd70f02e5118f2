"""Tables and pictures that each run writes anew, though their reader may have changed them."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.names import free_path

# The checksums of what we wrote. It can be lost without harm: every file then counts as edited.
_LEDGER, _HEADING = ".written", b"drillyard-written 1\n"
_log = logging.getLogger(__name__)


def write_outputs(folder: Path, files: Mapping[str, bytes]) -> None:
    """A file that someone has changed since it was written is kept, under another name."""
    new = b"".join(map(_checksum, files.values()))
    known = _ledger(folder) + new
    for name in files:
        _keep_if_edited(folder / name, known)
    # The ledger goes first, so that it holds for the old files and the new wherever a kill comes.
    write_atomically(folder / _LEDGER, b"".join(dict.fromkeys(known.splitlines(keepends=True))))
    for name, data in files.items():
        write_atomically(folder / name, data)


def remove_outputs(folder: Path, names: Iterable[str]) -> None:
    known = _ledger(folder)
    for name in names:
        _keep_if_edited(path := folder / name, known)
        with blaming(path):
            path.unlink(missing_ok=True)


def _checksum(data: bytes) -> bytes:
    return f"{hashlib.sha256(data).hexdigest()}\n".encode()


def _ledger(folder: Path) -> bytes:
    with blaming(path := folder / _LEDGER):
        return path.read_bytes() if path.is_file() else _HEADING


def _keep_if_edited(path: Path, known: bytes) -> None:
    with blaming(path):
        if path.is_file() and _checksum(path.read_bytes()) not in known:
            kept = path.rename(free_path(path.parent, f"{path.stem} (edited)", path.suffix))
            _log.warning("%s had been changed, so it is kept as %s.", path, kept.name)
