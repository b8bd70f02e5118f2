"""Teams, weapons and other bulky things, packed into a table at the end of a TOML file."""

import base64
import binascii
import gzip
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.coaching.example import Example
from drillyard_sim.errors import UserError
from drillyard_sim.files import examples, weapons
from drillyard_sim.files.disk import MAX_FILE_BYTES, text_of
from drillyard_sim.files.folders import Kind, find
from drillyard_sim.files.names import shelve
from drillyard_sim.files.schema import plainly, under
from drillyard_sim.files.teams import decode_team, load_team
from drillyard_sim.files.weapons import RIFLE, WEAPON, load_weapon, means_rifle
from drillyard_sim.scenario import Enemy
from drillyard_sim.team import Team

_MOST_MB = MAX_FILE_BYTES // 2**20


def packed_table(title: str, contents: Mapping[str, bytes]) -> str:
    if sum(map(len, contents.values())) > MAX_FILE_BYTES:
        raise UserError(f"That can't be saved: its {title} are larger than {_MOST_MB} MB.")
    text = f"\n[{title}]\n" * bool(contents)
    for name, data in contents.items():
        packed = base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()
        # In single quotes, which TOML reads far faster than double ones.
        text += tomli_w.dumps({name: ""}).removesuffix('""\n') + f"'{packed}'\n"
    return text


class _Packed:
    """A table that `packed_table` wrote. However many things it holds, they share one limit."""

    def __init__(self, table: Mapping[str, str], most_each: int) -> None:
        self.table, self._most_each, self._room = table, most_each, MAX_FILE_BYTES

    def text(self, name: str) -> str:
        try:
            text = text_of(base64.b64decode(self.table[name]), self._most_each)
        except binascii.Error:
            raise ValueError("its packed data is damaged or cut short") from None
        self._room -= len(text)
        if self._room < 0:
            raise ValueError(f"unpacked with those before it, it is larger than {_MOST_MB} MB")
        return text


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
    """What a file names: packed into it, in files beside it, or shipped. Each is read once."""

    def __init__(self, folder: Path, **packed: Mapping[str, str]) -> None:
        """`packed` are the tables `teams`, `weapons` and `examples`."""
        self.folder = folder
        self._teams = _Packed(packed.get("teams", {}), MAX_FILE_BYTES)
        self._weapons = _Packed(packed.get("weapons", {}), weapons.MOST_BYTES)
        self._examples = _Packed(packed.get("examples", {}), examples.MOST_BYTES)
        self._read: dict[tuple[object, ...], Any] = {}

    def file[T](self, name: str, kind: Kind, load: Callable[..., T], *more: Any) -> T:
        """`load(path, *more)`, for a file beside this one or a shipped one."""
        path = self._once((kind, name), lambda: find(name, kind, beside=self.folder))
        return self._once((load, path.resolve(), *map(id, more)), lambda: load(path, *more))

    def team(self, name: str, role: str = "enemy team") -> Team:
        with _naming(role, name):
            if name in self._teams.table:
                return self._unpacked(self._teams, name, decode_team)
            return self.file(name, "team", load_team)

    def weapon(self, name: object) -> Weapon | None:
        """None is the rifle."""
        if not isinstance(name, str):
            raise ValueError('a `weapon` is a name or a file in quotes, such as "mint-serpent"')
        with _naming("weapon", name):
            if name in self._weapons.table:
                return self._unpacked(self._weapons, name, WEAPON.unwrap)
            return None if means_rifle(name) else self.file(name, "weapon", load_weapon)

    def example(self, name: str) -> Example:
        if name in self._examples.table:
            return self._unpacked(self._examples, name, _decode_example)
        return self.file(name, "example", examples.load_example)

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

    def _unpacked[T](self, packed: _Packed, name: str, decode: Callable[[str], T]) -> T:
        return self._once((packed, name), lambda: decode(packed.text(name)))

    def _once[T](self, key: tuple[object, ...], read: Callable[[], T]) -> T:
        if key not in self._read:
            self._read[key] = read()
        return self._read[key]


def _decode_example(text: str) -> Example:
    try:
        return msgspec.json.decode(text, type=Example)
    except msgspec.DecodeError as error:
        raise ValueError(f"the example is damaged: {plainly(error)}") from None


@contextmanager
def _naming(role: str, name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, UserError, OSError) as error:
        cause = str(error).removeprefix(f"{name}: ")
        raise ValueError(f"the {role} `{name}`: {cause}") from None
