"""Weapon files: small, versioned JSON."""

from pathlib import Path

from msgspec.structs import replace

from drillyard_sim.armoury.weapon import MAX_NAME, Weapon
from drillyard_sim.files.disk import read_text, reading, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.names import composed

WEAPON_SUFFIX = ".weapon"
WEAPON = Envelope("weapon", 1, Weapon)
MOST_BYTES = 2**20  # a hundred times the largest weapon
RIFLE = "rifle"  # what to write for no custom weapon


def means_rifle(name: str) -> bool:
    return name.strip().lower() == RIFLE


def shipped_weapons() -> list[Weapon]:
    return [load_weapon(path) for path in shipped("weapon").values()]


def load_weapon(path: Path) -> Weapon:
    with reading(path, "weapon"):
        weapon = WEAPON.unwrap(read_text(path, MOST_BYTES))
        return replace(weapon, name=composed(weapon.name)[:MAX_NAME])


def save_weapon(weapon: Weapon, path: Path) -> None:
    write_atomically(path, WEAPON.wrap(weapon))
