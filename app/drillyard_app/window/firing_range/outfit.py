"""The range's dealings with what lasts: the player's collection, slots, drops and best score."""

from msgspec.structs import replace

from drillyard_app.window.services import Services
from drillyard_app.window.state_file import StateFile
from drillyard_sim.armoury.firing_range import FiringRange
from drillyard_sim.armoury.rack import SLOTS
from drillyard_sim.armoury.range_record import RangeRecord, load_record, save_record
from drillyard_sim.armoury.weapon import Weapon


class Outfit:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._file = StateFile(services, "range.json", load_record, save_record)
        self._record = self._file.read() or RangeRecord()
        held = self._record.held or services.armoury.weapons
        self.field = FiringRange(services.next_seed(), held, self._stock())
        self.field.rack.fitness[:] = self._record.fitness
        self.field.offers = [*self._record.undecided]

    @property
    def best_score(self) -> int:
        return max(self._record.best_score, self.field.score)

    def restock(self) -> None:
        self.field.restock(self._stock())

    def is_kept(self, weapon: Weapon) -> bool:
        return self._services.armoury.holds(weapon)

    def keep(self, weapon: Weapon) -> bool:
        """Returns whether that worked. If not, the player has been told why."""
        services = self._services

        def add() -> None:
            kept = services.armoury.keep(weapon, self.field.ancestors_of(weapon))
            services.announce(f"{kept.name} is in your collection")
            self.restock()

        return services.dialogs.attempt("Can't add it to your collection", add)

    def take(self, slot: int) -> None:
        """It goes into the slot even if the collection has no room for it."""
        self.keep(self.field.offers[0])
        self.field.take(slot)
        self.save()

    def equip(self, weapon: Weapon) -> None:
        """Put it in the player's hands, in place of the least fired if it isn't in a slot."""
        field = self.field
        held = [each.fingerprint for each in field.rack.weapons]
        if weapon.fingerprint in held:
            field.select(held.index(weapon.fingerprint))
            return
        slots = [(field.slot + step) % SLOTS for step in range(1, SLOTS + 1)]  # in hand last
        slot = min(slots, key=field.rack.shares.__getitem__)
        old = field.rack.weapons[slot]
        if self.is_kept(old) or self.keep(old):
            field.equip(slot, weapon)
            self._services.announce(f"It replaces {old.name}, which is in your collection")
            self.save()

    def keep_offer(self) -> None:
        if self.keep(self.field.offers[0]):
            self.field.leave()

    def save(self) -> None:
        rack, undecided = self.field.rack, tuple(self.field.undecided)
        record = RangeRecord(
            tuple(rack.weapons), self.best_score, tuple(rack.fitness.tolist()), undecided
        )
        if record != self._record:
            stored = self._file.read() or record  # another window may have scored more
            self._record = replace(record, best_score=max(record.best_score, stored.best_score))
            self._file.write(self._record)

    def _stock(self) -> list[Weapon]:
        return [*self._services.armoury.shipped, *self._services.armoury.weapons]
