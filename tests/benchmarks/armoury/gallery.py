"""Evolves the shipped weapons and the sheet in the manual.

python -m tests.benchmarks.armoury.gallery
"""

from pathlib import Path

from drillyard_sim.armoury.rack import Rack
from drillyard_sim.files.weapons import WEAPON_SUFFIX, save_weapon
from tests.benchmarks.armoury.players import play, traits
from tests.benchmarks.armoury.sheet import sheet_of

ROOT = Path(__file__).parents[3]
# Each is the favourite of a player with this taste and seed, after this many drops.
SHIPPED = [("spread", 3, 6), ("weave", 1, 15), ("focus", 2, 15), ("sweep", 4, 10)]
SHIPPED += [("weave", 5, 6), ("reach", 6, 6)]
TASTES = ("spread", "weave", "sweep", "focus", None, None)


def favourite(trait, seed, drops):
    rack = Rack(seed)
    list(play(rack, drops, seed, trait))
    return max(rack.weapons, key=lambda weapon: getattr(traits(weapon), trait))


def main():
    for recipe in SHIPPED:
        weapon = favourite(*recipe)
        stem = weapon.name.lower().replace(" ", "-")
        save_weapon(weapon, ROOT / "assets" / "weapons" / f"{stem}{WEAPON_SUFFIX}")
    # Nobody chose these: each is the twentieth drop of one game.
    games = [play(Rack(seed), 20, seed, TASTES[seed % len(TASTES)]) for seed in range(24)]
    sheet = sheet_of([list(game)[-1] for game in games])
    sheet.save(ROOT / "docs" / "images" / "weapons.webp", quality=88)


if __name__ == "__main__":
    main()
