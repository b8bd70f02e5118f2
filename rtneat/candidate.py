"""A member of a population as its user sees it, and the record of the best."""

from bisect import insort

from rtneat.core.pool import UNTESTED
from rtneat.genome import Genome
from rtneat.network import Network


class Candidate:
    """It holds its own copy of the genome, so it stays usable after the population moves on."""

    __slots__ = ("_parcel", "birth", "fitness", "species")

    def __init__(
        self, parcel: bytes, birth: int, species: int, fitness: float | None = None
    ) -> None:
        self._parcel = parcel
        self.birth = birth  # a serial number
        self.species = species  # the id of the one that it was in when it was handed out
        self.fitness = fitness  # None until it is told

    def network(self) -> Network:
        """A new network, which has seen nothing yet."""
        return Network.unpacked(self._parcel)

    @property
    def genome(self) -> Genome:
        return self.network().genome

    def is_copy_of(self, other: Candidate) -> bool:
        return self._parcel == other._parcel

    def __repr__(self) -> str:
        return f"<Candidate {self.birth}, fitness {self.fitness}>"


class HallOfFame:
    """The highest fitnesses ever told, best first, with each candidate once."""

    def __init__(self, places: int) -> None:
        self.places = places
        self.candidates: list[Candidate] = []
        self.bar = UNTESTED  # what a newcomer must beat

    @property
    def record(self) -> float | None:
        return self.candidates[0].fitness if self.candidates else None

    def admit(self, candidate: Candidate) -> None:
        candidates = self.candidates.copy()  # so that Ctrl-C leaves no half-made change
        insort(candidates, candidate, key=lambda each: -(each.fitness or 0.0))
        same = [each for each in candidates if each.birth == candidate.birth]
        if len(same) > 1:
            candidates.remove(same[1])
        self.candidates = candidates[: self.places]
        if len(candidates) >= self.places:
            self.bar = self.candidates[-1].fitness or 0.0
