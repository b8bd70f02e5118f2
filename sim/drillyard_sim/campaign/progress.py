"""How far the player has come, and the file that keeps it."""

from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w
from msgspec import Meta, field

from drillyard_sim.files.disk import write_atomically
from drillyard_sim.files.schema import convert, toml_file
from drillyard_sim.scenario import Table

VERSION = 1


class Progress(Table, frozen=True, kw_only=True):
    scores: dict[str, Annotated[float, Meta(ge=0, le=1)]] = field(
        default_factory=dict
    )  # the best pass of each mission
    beaten: tuple[str, ...] = ()  # rivals, by their team's name
    mission: str = ""  # the one under way
    mission_run: str = ""  # the name of its run's file
    own_run: str = ""  # and of the run that the player left for it


def load_progress(path: Path) -> Progress:
    with toml_file(path, "a campaign's progress", VERSION) as tables:
        return convert(tables, Progress)


def save_progress(progress: Progress, path: Path) -> None:
    tables = {"version": VERSION} | msgspec.to_builtins(progress)
    write_atomically(path, tomli_w.dumps(tables).encode())
