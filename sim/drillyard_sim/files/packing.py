"""Teams, weapons and other bulky things, packed into a table at the end of a TOML file."""

import base64
import gzip
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import MAX_FILE_BYTES, text_of
from drillyard_sim.files.folders import find
from drillyard_sim.files.schema import under
from drillyard_sim.files.teams import decode_team, load_team
from drillyard_sim.files.weapons import MOST_BYTES, RIFLE, WEAPON, load_weapon, means_rifle
from drillyard_sim.scenario import Enemy
from drillyard_sim.team import Team


def packed_table(title: str, contents: Mapping[str, bytes]) -> str:
    text = f"\n[{title}]\n" * bool(contents)
    for name, data in contents.items():
        packed = base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()
        # In single quotes, which TOML reads far faster than double ones.
        text += tomli_w.dumps({name: ""}).removesuffix('""\n') + f"'{packed}'\n"
    return text


def unpacked(packed: str, limit: int = MAX_FILE_BYTES) -> str:
    return text_of(base64.b64decode(packed), limit)


def shelve(shelf: dict[str, Any], name: str, content: object) -> str:
    """The name under which it will be packed, which no different thing has."""
    name = name or "Untitled"
    while shelf.setdefault(name, content) != content:
        name += "'"
    return name


class WeaponShelf:
    """The weapons of a file that is being written."""

    def __init__(self) -> None:
        self._weapons: dict[str, Weapon] = {}

    def name_of(self, weapon: Weapon | None) -> str:
        if weapon is None:
            return RIFLE
        return shelve(self._weapons, weapon.name + "'" * means_rifle(weapon.name), weapon)

    def enemy_table(self, enemy: Enemy) -> dict[str, Any]:
        table = msgspec.to_builtins(replace(enemy, weapon=None))
        return table | ({"weapon": self.name_of(enemy.weapon)} if enemy.weapon else {})

    def text(self) -> str:
        return packed_table("weapons", {k: WEAPON.wrap(w) for k, w in self._weapons.items()})


class Source:
    """The teams and weapons that a file names: packed into it, files beside it, or shipped."""

    def __init__(
        self, folder: Path, teams: Mapping[str, str] = {}, weapons: Mapping[str, str] = {}
    ) -> None:
        self.folder, self._teams, self._weapons = folder, teams, weapons
        self._load_team, self._load_weapon = cache(self._read_team), cache(self._read_weapon)

    def team(self, name: str, role: str = "enemy team") -> Team:
        with _naming(role, name):
            return self._load_team(name)

    def weapon(self, name: object) -> Weapon | None:
        """None is the rifle."""
        if not isinstance(name, str):
            raise ValueError('a `weapon` is a name or a file in quotes, such as "mint-serpent"')
        with _naming("weapon", name):
            return self._load_weapon(name)

    def with_weapons(self, table: Any) -> Any:
        """Parsed TOML, in which each enemy has its weapon in place of the weapon's name."""
        if not isinstance(table, dict):
            return table
        table = dict(table)
        for key, items in table.items():
            if key.strip().lower() in ("enemies", "steps") and isinstance(items, list):
                read = self._armed if key.strip().lower() == "enemies" else self.with_weapons
                table[key] = []
                for number, item in enumerate(items):
                    with under(key, number):
                        table[key].append(read(item))
        return table

    def _armed(self, enemy: Any) -> Any:
        for key in enemy if isinstance(enemy, dict) else ():
            if key.strip().lower() == "weapon":
                with under(key, say=False):
                    enemy = enemy | {key: self.weapon(enemy[key])}
        return enemy

    def _read_team(self, name: str) -> Team:
        if name in self._teams:
            return decode_team(unpacked(self._teams[name]))
        return load_team(find(name, "team", beside=self.folder))

    def _read_weapon(self, name: str) -> Weapon | None:
        if name in self._weapons:
            return WEAPON.unwrap(unpacked(self._weapons[name], MOST_BYTES))
        return None if means_rifle(name) else load_weapon(find(name, "weapon", beside=self.folder))


@contextmanager
def _naming(role: str, name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, UserError, OSError) as error:
        cause = str(error).removeprefix(f"{name}: ")
        raise ValueError(f"the {role} `{name}`: {cause}") from None
