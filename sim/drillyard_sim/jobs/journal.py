"""Finished jobs, a line of JSON each, so that a killed run loses only those in progress."""

import contextlib
from pathlib import Path
from typing import Any

import msgspec

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming, check_version, write_atomically

FORMAT = "drillyard-journal"
VERSION = 1


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


class Journal[Result]:
    def __init__(self, path: Path, result_type: type[Result]) -> None:
        self._path = path
        self.results: dict[str, Result] = {}  # by job key
        with blaming(path):
            if not path.exists():
                write_atomically(path, msgspec.json.encode(_Header(FORMAT, VERSION)))
            with path.open("rb") as file:
                _check_header(file.readline(1000))
                for line in file:
                    # A kill may have cut a line short. That job is simply done again.
                    with contextlib.suppress(ValueError, TypeError):
                        key, result = msgspec.json.decode(line)
                        self.results[key] = msgspec.convert(result, result_type)

    def record(self, key: str, result: Result) -> None:
        self.results[key] = result
        try:
            with self._path.open("ab") as file:
                # The line break comes first, to part this line from a torn one.
                file.write(b"\n" + msgspec.json.encode([key, result]))
        except OSError as error:
            kept = "What it holds is kept, and the work can go on from there."
            raise UserError(f"{self._path}: {error.strerror}. {kept}") from None


def _check_header(line: bytes) -> None:
    header = _Header()
    with contextlib.suppress(ValueError):
        header = msgspec.json.decode(line, type=_Header)
    if header.format != FORMAT:
        raise ValueError("this isn't a Drillyard journal; move it away, or choose another folder")
    check_version(header.version, VERSION)
