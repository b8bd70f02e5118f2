"""Bringing a shared file into the player's own folders."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from drillyard_app.window.gui.file_picker import FileKind
from drillyard_app.window.library import Library, file_stem
from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.kinds import Content, load_any
from drillyard_sim.files.names import free_path
from drillyard_sim.files.teams import encode_team
from drillyard_sim.replays.replay import Replay
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team


class Imported(NamedTuple):
    path: Path  # where the player has it now
    content: Content
    is_new: bool


def import_file(library: Library, path: Path) -> Imported:
    """Copy a valid file, unless the player has it already. Nothing is ever overwritten.

    What coaches a team stays where it is, as a course may need the files beside it. So does a
    weapon, which is for the armoury to keep.
    """
    content = load_any(path)
    if not isinstance(content, Team | Scenario | Replay):
        return Imported(path, content, False)
    kinds: dict[type, FileKind] = {Team: library.teams, Scenario: library.scenarios}
    kind = kinds.get(type(content), library.replays)
    known = [*kind.own_files(), *kind.shipped]
    with blaming(path):
        if same := next((each for each in known if each.resolve() == path.resolve()), None):
            return Imported(same, content, False)
        if isinstance(content, Team) and not kind.is_native(path.name):
            stem, data = content.name, encode_team(content)
        else:
            stem, data = path.stem, path.read_bytes()
        if same := _file_holding(data, known):
            return Imported(same, content, False)
    target = free_path(kind.own_folder, file_stem(stem), kind.suffix)
    write_atomically(target, data)
    return Imported(target, content, True)


def _file_holding(data: bytes, paths: Iterable[Path]) -> Path | None:
    for path in paths:
        with contextlib.suppress(OSError):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return path
    return None
