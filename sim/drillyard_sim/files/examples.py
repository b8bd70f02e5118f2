"""Example files: versioned JSON, in gzip."""

import gzip
from pathlib import Path

from drillyard_sim.coaching.example import Example
from drillyard_sim.files.disk import read_text, reading, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.teams import respelt

EXAMPLE_SUFFIX = ".example"
EXAMPLE = Envelope("example", 1, Example)
MOST_BYTES = 8 * 2**20  # twice the largest example


def shipped_examples() -> dict[str, Path]:
    return shipped("example")


def load_example(path: Path) -> Example:
    with reading(path, "example"):
        return respelt(EXAMPLE.unwrap(read_text(path, MOST_BYTES)))


def save_example(example: Example, path: Path) -> None:
    write_atomically(path, gzip.compress(EXAMPLE.wrap(example), compresslevel=4, mtime=0))
