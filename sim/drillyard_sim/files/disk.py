"""Bytes to and from the disk: bounded reads, atomic writes, and errors that name the file."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from drillyard_sim.errors import UserError
from drillyard_sim.files.signs import real_kind
from drillyard_sim.files.wording import one, printable
from rtneat.atomic import replace_content

MAX_FILE_BYTES = 256 * 2**20
_LONGEST_CAUSE = 1000  # it may quote the file


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn what a bad file raises into a UserError that names it."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror or error}") from None
    except MemoryError:
        raise UserError(f"{path}: there isn't enough memory for it") from None
    except RecursionError:
        raise UserError(f"{path}: it is nested too deeply") from None
    except ValueError as error:
        raise UserError(f"{path}: {printable(str(error), _LONGEST_CAUSE)}") from None


@contextmanager
def reading(path: Path, kind: str, *alike: str) -> Iterator[None]:
    """Like `blaming`. If the file is plainly of none of these kinds, that is the cause."""
    with blaming(path):
        try:
            yield
        except ValueError:
            if (real := real_kind(path)) is None or real in (kind, *alike):
                raise
            ours = kind if kind == "advice" else f"a Drillyard {kind}"
            raise ValueError(f"this isn't {ours} but {one(real)}") from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """Call this within `blaming`."""
    with path.open("rb") as file:
        return text_of(file.read(limit + 1), limit)


def text_of(data: bytes, limit: int = MAX_FILE_BYTES) -> str:
    """UTF-8 text, which may be gzipped. Its lines end in `\\n`, whatever they ended in."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except EOFError, zlib.error, gzip.BadGzipFile:
            raise ValueError("its packed data is damaged or cut short") from None
    if len(data) > limit:
        raise ValueError(f"it is larger than the limit of {limit // 2**20} MB")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        raise ValueError(
            f"line {line} isn't UTF-8 text; if you typed it, save it again with that encoding"
        ) from None
    if not text or text.isspace():
        raise ValueError("it is empty")
    return text


def write_atomically(path: Path, data: bytes) -> None:
    with blaming(path):
        replace_content(path, data)


def check_version(version: object, newest: int) -> None:
    if isinstance(version, float) and version.is_integer():
        version = int(version)
    if type(version) is not int or version < 1:
        raise ValueError(f"its version must be a whole number from 1, not {version!r:.40}")
    if version > newest:
        raise ValueError(f"it is of format version {version}, which needs a newer Drillyard")
