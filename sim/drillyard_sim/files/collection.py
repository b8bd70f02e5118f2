"""The player's weapons: a folder with a file for each, and a subfolder of their ancestors.

There is no index, so two games can share the folder, and a bad file costs only its own weapon.
"""

import contextlib
import os
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from msgspec.structs import replace

from drillyard_sim.armoury.family import ancestry
from drillyard_sim.armoury.weapon import MAX_NAME, Weapon
from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming
from drillyard_sim.files.names import file_stem, numbered
from drillyard_sim.files.weapons import WEAPON_SUFFIX, load_weapon, save_weapon, shipped_weapons

MOST_WEAPONS = 1000
_LOCK_SECONDS = 5
_ROOM_FOR_NUMBER = len(" (1000)")


class _File(NamedTuple):
    stamp: tuple[int, int, int]  # when it was written, its size and its inode
    content: Weapon | str  # or why it can't be read
    fingerprint: str = ""


class Collection:
    """Nothing is read until it is needed. Whatever changes the folder may raise a UserError."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._ancestors_folder = folder, folder / "ancestors"
        self._files: dict[str, _File] = {}
        self._listed: dict[str, Weapon] | None = None
        self._ancestors: dict[str, Weapon | None] = {}
        self._reading_ahead = self._read_changes()
        self.problems: list[str] = []  # of the files that aren't listed, and are left as they are

    @property
    def weapons(self) -> list[Weapon]:
        """The player's own, newest first. No two have one name or one fingerprint."""
        return list(self._kept.values())

    @property
    def shipped(self) -> list[Weapon]:
        return list(self._shipped.values())

    def is_own(self, weapon: Weapon) -> bool:
        return weapon.fingerprint in self._kept

    def holds(self, weapon: Weapon) -> bool:
        """Whether it is the player's own or shipped, under any name."""
        return self._held(weapon.fingerprint) is not None

    def find(self, fingerprint: str) -> Weapon | None:
        """Among the player's own, the shipped ones and the ancestors."""
        if held := self._held(fingerprint):
            return held
        if fingerprint not in self._ancestors:
            self._ancestors[fingerprint] = None
            with contextlib.suppress(UserError):
                ancestor = load_weapon(self._ancestor_path(fingerprint))
                if ancestor.fingerprint == fingerprint:
                    self._ancestors[fingerprint] = ancestor
        return self._ancestors[fingerprint]

    def children_of(self, weapon: Weapon) -> list[Weapon]:
        """Those held, and the ancestors that have been looked up."""
        parent, known = weapon.fingerprint, self._ancestors | self._shipped | self._kept
        return [each for each in known.values() if each and parent in each.parents]

    def keep(self, weapon: Weapon, ancestors: Iterable[Weapon] = ()) -> Weapon:
        """Returns it as it is held: its name may have gained a number, or it was here already."""
        self.refresh()
        fingerprint = weapon.fingerprint
        if not self._held(fingerprint):
            if len(self._kept) >= MOST_WEAPONS:
                raise UserError(
                    f"The collection is full: it holds {MOST_WEAPONS:,} weapons. "
                    "Delete one in the armoury to make room."
                )
            self._add_file(replace(weapon, name=_told_apart(weapon.name, self._names())))
            self.refresh()
        # These come second, or another game's tidying might find that nobody needs them.
        offered = {each.fingerprint: each for each in ancestors}
        family = ancestry([weapon], lambda each: self.find(each) or offered.get(each))
        for each, ancestor in family.items():
            if not self._held(each):
                self._add_ancestor(ancestor)
        return self._held(fingerprint) or weapon

    def rename(self, weapon: Weapon, name: str) -> Weapon:
        name = " ".join(name.split())
        if not 0 < len(name) <= MAX_NAME:
            raise UserError(f"A weapon's name has from 1 to {MAX_NAME} characters.")
        path, *copies = self._paths_of(weapon)
        held = self._kept[weapon.fingerprint]
        if _folded(name) in self._names() - {_folded(held.name)}:
            raise UserError(f"Another weapon is called {name}.")
        renamed = replace(held, name=name)
        with blaming(path):
            written = path.stat()
            if _folded(file_stem(name)) == _folded(path.stem):
                save_weapon(renamed, path)
            else:
                copies.append(path)
                path = self._add_file(renamed)
            os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))  # its place in the list
            for copy in copies:
                copy.unlink(missing_ok=True)
        self.refresh()
        return renamed

    def delete(self, weapon: Weapon) -> None:
        """It stays in the trees of its descendants."""
        paths = self._paths_of(weapon)
        self._add_ancestor(weapon)
        for path in paths:
            with blaming(path):
                path.unlink(missing_ok=True)
        self._drop_needless_ancestors()

    def read_ahead(self) -> None:
        """Read a few files, so that a large collection is ready by the time it is needed."""
        for _ in range(8):
            next(self._reading_ahead, None)

    def refresh(self) -> None:
        """Catch up with the folder, which another game or the player may have changed."""
        self._reading_ahead = iter(())
        self._files = {name: self._files[name] for name in self._read_changes()}
        self._listed, self._ancestors, self.problems = {}, {}, []
        names = {_folded(weapon.name) for weapon in self.shipped}
        for name, file in sorted(self._files.items(), key=lambda each: (each[1].stamp[0], each[0])):
            if isinstance(weapon := file.content, str):
                self.problems.append(weapon)
            elif self._held(file.fingerprint):
                continue
            elif len(self._listed) >= MOST_WEAPONS:
                self.problems.append(f"{name}: the collection is full, at {MOST_WEAPONS:,} weapons")
            else:
                if _folded(weapon.name) in names:
                    weapon = replace(weapon, name=_told_apart(weapon.name, names))
                self._listed[file.fingerprint] = weapon
                names.add(_folded(weapon.name))
        self._listed = dict(reversed(self._listed.items()))

    @property
    def _kept(self) -> dict[str, Weapon]:
        if self._listed is None:
            self.refresh()
        return self._listed or {}

    @cached_property
    def _shipped(self) -> dict[str, Weapon]:
        return {weapon.fingerprint: weapon for weapon in shipped_weapons()}

    def _held(self, fingerprint: str) -> Weapon | None:
        return self._kept.get(fingerprint) or self._shipped.get(fingerprint)

    def _names(self) -> set[str]:
        return {_folded(weapon.name) for weapon in (*self.weapons, *self.shipped)}

    def _read_changes(self) -> Iterator[str]:
        """Yields each file's name, once what is known of it is up to date."""
        for entry in _weapon_files(self.folder):
            try:
                stamp = _stamp(entry.stat())
            except OSError:
                continue
            if entry.name not in self._files or self._files[entry.name].stamp != stamp:
                try:
                    weapon = load_weapon(Path(entry.path))
                    self._files[entry.name] = _File(stamp, weapon, weapon.fingerprint)
                except UserError as error:
                    self._files[entry.name] = _File(stamp, str(error))
            yield entry.name

    def _paths_of(self, weapon: Weapon) -> list[Path]:
        """There are several if the player has copied its file."""
        self.refresh()
        if (wanted := weapon.fingerprint) not in self._kept:
            raise UserError(f"{weapon.name} isn't among your own weapons.")
        return [self.folder / name for name, f in self._files.items() if f.fingerprint == wanted]

    def _add_file(self, weapon: Weapon) -> Path:
        """Under a lock, so that no other game takes the same name."""

        def is_taken(stem: str) -> bool:
            return os.path.lexists(self.folder / f"{stem}{WEAPON_SUFFIX}")

        with blaming(self.folder), FileLock(self.folder / ".lock", timeout=_LOCK_SECONDS):
            path = self.folder / f"{numbered(file_stem(weapon.name), is_taken)}{WEAPON_SUFFIX}"
            save_weapon(weapon, path)
        with contextlib.suppress(OSError):
            self._files[path.name] = _File(_stamp(path.stat()), weapon, weapon.fingerprint)
        return path

    def _ancestor_path(self, fingerprint: str) -> Path:
        return self._ancestors_folder / f"{fingerprint}{WEAPON_SUFFIX}"

    def _add_ancestor(self, weapon: Weapon) -> None:
        if not os.path.lexists(path := self._ancestor_path(weapon.fingerprint)):
            save_weapon(weapon, path)
        self._ancestors.pop(weapon.fingerprint, None)

    def _drop_needless_ancestors(self) -> None:
        stored = [Path(entry.path) for entry in _weapon_files(self._ancestors_folder)]
        looked_up = {each: weapon for each, weapon in self._ancestors.items() if weapon}
        self.refresh()
        if self.problems:  # a weapon that can't be read today may need them
            return
        self._ancestors.update(looked_up)
        needed = ancestry(self.weapons, self.find)
        for path in stored:
            if path.stem not in needed:
                with contextlib.suppress(UserError, OSError):
                    if load_weapon(path).fingerprint == path.stem:
                        path.unlink()
                self._ancestors.pop(path.stem, None)


def _weapon_files(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return [
                entry
                for entry in entries
                if entry.name.lower().endswith(WEAPON_SUFFIX)
                and not entry.name.startswith(".")
                and os.path.isfile(entry)  # noqa: PTH113 (never raises)
            ]
    except OSError:
        return []


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_mtime_ns, status.st_size, status.st_ino


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()


def _told_apart(name: str, taken: set[str]) -> str:
    if _folded(name) not in taken:
        return name
    return numbered(name[: MAX_NAME - _ROOM_FOR_NUMBER], lambda each: _folded(each) in taken)
