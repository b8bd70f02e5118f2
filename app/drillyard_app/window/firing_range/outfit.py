"""The range's dealings with what lasts: the player's collection, last weapons and best score."""

from contextlib import suppress

from drillyard_app.places import home_folder
from drillyard_app.window.services import Services
from drillyard_sim.armoury.firing_range import FiringRange
from drillyard_sim.armoury.range_record import RangeRecord, load_record, save_record
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.errors import UserError
from drillyard_sim.files.weapons import shipped_weapons


class Outfit:
    def __init__(self, services: Services) -> None:
        self._services, self._path = services, home_folder() / "range.json"
        self._shipped = shipped_weapons()
        self._record = RangeRecord()
        with suppress(UserError):  # the collection's newest do as well
            self._record = load_record(self._path)
        held = self._record.held or services.armoury.weapons[::-1]
        self.field = FiringRange(services.next_seed(), held, self._stock())

    @property
    def best_score(self) -> int:
        return max(self._record.best_score, self.field.score)

    def restock(self) -> None:
        self.field.restock(self._stock())

    def is_kept(self, weapon: Weapon) -> bool:
        return any(kept.genome is weapon.genome for kept in self._services.armoury.weapons)

    def keep(self, weapon: Weapon) -> None:
        self._services.armoury.keep(weapon, self.field.ancestors_of(weapon))
        self.restock()

    def take(self, slot: int) -> None:
        self.keep(self.field.offers[0])
        self.field.take(slot)
        self.save()

    def keep_offer(self) -> None:
        self.keep(self.field.offers[0])
        self._services.announce(f"{self.field.offers[0].name} is in your collection")
        self.field.leave()

    def save(self) -> None:
        record = RangeRecord(tuple(self.field.rack.weapons), self.best_score)
        if record != self._record:
            self._record = record
            try:
                save_record(record, self._path)
            except UserError as error:
                self._services.announce(f"Your slots couldn't be saved: {error}")

    def _stock(self) -> list[Weapon]:
        return [*self._shipped, *self._services.armoury.weapons]
