"""Changing team files: editing, duplicating, and deleting with undo."""

import shutil
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from drillyard_app.places import home_folder
from drillyard_app.window import busy
from drillyard_app.window.gui.file_picker import FileKind
from drillyard_app.window.library import file_stem, read_team, write_team
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.names import free_path, numbered
from drillyard_sim.files.teams import encode_team
from drillyard_sim.files.versions import move_versions
from drillyard_sim.team import Team

_GZIP_MAGIC = b"\x1f\x8b"


class Details(NamedTuple):
    name: str
    author: str
    colour: str | None
    notes: str


class Deleted(NamedTuple):
    origin: Path
    kept_at: Path


class Keeper:
    def __init__(self, kind: FileKind) -> None:
        self._kind = kind
        self.trash = home_folder() / "trash"
        self.deleted: list[Deleted] = []

    def protection(self, path: Path) -> str:
        """Why this file is never changed, or nothing if it may be."""
        if self._kind.is_shipped(path):
            return "It comes with Drillyard"
        is_ours = self._kind.is_native(path.name) and not _holds_opennero(path)
        return "" if is_ours else "It isn't in Drillyard's own format"

    def edit(self, path: Path, details: Details) -> Path:
        """Returns where the team is now: a new name moves it, and a protected one is copied."""
        team = read_team(path)
        edited = replace(team, **details._asdict())
        if self.protection(path):
            return self._add(edited)
        write_atomically(path, _encoded(edited))  # the same brains are no new version
        stem = file_stem(edited.name)
        if edited.name == team.name or stem == path.stem:
            return path
        return _move(path, path.parent, stem)

    def arm(self, path: Path, weapon: Weapon | None) -> Path:
        """Returns where the team is now: a protected one is copied."""
        armed = read_team(path).armed_with(weapon)
        if self.protection(path):
            name = f"{armed.name[:50]} with {weapon.name if weapon else 'rifles'}"
            return self._add(replace(armed, name=name))
        write_atomically(path, _encoded(armed))
        return path

    def duplicate(self, path: Path) -> Path:
        team = read_team(path)
        taken = {each.stem.casefold() for each in self._kind.own_files()}
        name = numbered(f"{team.name[:70]} copy", lambda name: file_stem(name).casefold() in taken)
        return self._add(replace(team, name=name))

    def delete(self, path: Path) -> None:
        if reason := self.protection(path):
            raise UserError(f"{path}: {reason}, so it can't be deleted here.")
        self.deleted.append(Deleted(path, _move(path, self.trash, path.stem)))

    def undo_delete(self) -> Path:
        origin, kept_at = self.deleted.pop()
        return _move(kept_at, origin.parent, origin.stem)

    def _add(self, team: Team) -> Path:
        path = free_path(self._kind.own_folder, file_stem(team.name), self._kind.suffix)
        write_team(team, path)
        return path


def _encoded(team: Team) -> bytes:
    return busy.cancellable("Saving the team", encode_team, team)


def _holds_opennero(path: Path) -> bool:
    """Whatever it is called."""
    try:
        with path.open("rb") as file:
            start = file.read(4096).lstrip()
    except OSError:
        return False
    return start.startswith(_GZIP_MAGIC) or (b"genomestart" in start and start[:1] != b"{")


def _move(path: Path, folder: Path, stem: str) -> Path:
    with blaming(path):
        target = free_path(folder, stem, path.suffix, ignoring=path)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
    move_versions(path, target)
    return target
