"""Example files: versioned JSON, in gzip."""

import gzip
from pathlib import Path
from typing import Any

import msgspec

from drillyard_sim.coaching.example import Example
from drillyard_sim.files.disk import blaming, check_version, read_text, write_atomically
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.schema import plainly

EXAMPLE_SUFFIX = ".example"
FORMAT = "drillyard-example"
VERSION = 1

_FOREIGN = "this isn't a Drillyard example"


class _Envelope(msgspec.Struct):
    """Read first, so that a newer file is refused for its version and not for its content."""

    format: Any = None
    version: Any = None
    example: msgspec.Raw = msgspec.Raw(b"null")


def shipped_examples() -> dict[str, Path]:
    return shipped("example")


def load_example(path: Path) -> Example:
    with blaming(path):
        text = read_text(path)
        if not text.lstrip().startswith("{"):
            raise ValueError(_FOREIGN)
        try:
            envelope = msgspec.json.decode(text, type=_Envelope)
            if envelope.format != FORMAT:
                raise ValueError(_FOREIGN)
            check_version(envelope.version, VERSION)
            return msgspec.json.decode(envelope.example, type=Example)
        except msgspec.ValidationError as error:
            raise ValueError(f"the example is damaged: {plainly(error)}") from None
        except msgspec.DecodeError as error:
            raise ValueError(f"the example is damaged or cut short: {error}") from None


def save_example(example: Example, path: Path) -> None:
    data = msgspec.json.encode({"format": FORMAT, "version": VERSION, "example": example})
    write_atomically(path, gzip.compress(data, compresslevel=4, mtime=0))
