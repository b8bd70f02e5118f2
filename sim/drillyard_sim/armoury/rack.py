"""cgNEAT: the weapons that a player holds are the population, and using one is its fitness."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from drillyard_sim.armoury.breeding import founder, offspring
from drillyard_sim.armoury.weapon import Weapon

SLOTS = 3
LEAST_FITNESS, FIRST_FITNESS, MOST_FITNESS = 1.0, 20.0, 60.0  # a volley is worth 1

Origin = Literal["offspring", "stock", "random"]
_ODDS: dict[Origin, float] = {"offspring": 0.8, "stock": 0.1, "random": 0.1}


class Drop(NamedTuple):
    weapon: Weapon
    origin: Origin


class Rack:
    def __init__(
        self, seed: int, weapons: Sequence[Weapon] = (), stock: Sequence[Weapon] = ()
    ) -> None:
        """Slots that `weapons` leaves get random ones. Children of `stock` turn up now and then."""
        self._rng, self._stock = np.random.default_rng(seed), stock
        self.weapons = [*weapons[:SLOTS], *(founder(self._rng) for _ in range(len(weapons), SLOTS))]
        self.fitness = np.full(SLOTS, FIRST_FITNESS)

    @property
    def shares(self) -> list[float]:
        """Each slot's chance to be a parent."""
        return list((self.fitness / self.fitness.sum()).tolist())

    def fired(self, slot: int, volleys: int = 1) -> None:
        change = np.where(np.arange(SLOTS) == slot, volleys, -volleys)
        self.fitness = (self.fitness + change).clip(LEAST_FITNESS, MOST_FITNESS)

    def take(self, slot: int, weapon: Weapon) -> None:
        self.weapons[slot], self.fitness[slot] = weapon, FIRST_FITNESS

    def drop(self) -> Drop:
        """A new weapon. It joins the population only if it is taken."""
        rng = self._rng
        origin = list(_ODDS)[rng.choice(len(_ODDS), p=list(_ODDS.values()))]
        if origin == "offspring":
            return Drop(offspring(self.weapons, self.fitness.tolist(), rng), origin)
        if origin == "stock" and self._stock:
            parent = self._stock[int(rng.integers(len(self._stock)))]
            return Drop(offspring([parent], [1], rng), origin)
        return Drop(founder(rng), "random")
