"""Parent selection on its own, for any kind of genetic algorithm."""

from collections.abc import Iterable

import numpy as np

from rtneat.checks import fitness_value, whole_number, within_schema
from rtneat.core.chance import new_stream
from rtneat.core.pool import MEMBER, SPECIES
from rtneat.core.selection import choose_parents
from rtneat.core.settings import Settings, settings_record
from rtneat.pools import empty_ranking


class Selector:
    """Draws parents as a population draws them within a species."""

    def __init__(self, settings: Settings | None = None, seed: int | None = None) -> None:
        settings = within_schema("settings", Settings() if settings is None else settings, Settings)
        self._settings = settings_record(settings)
        self._stream = new_stream(int(np.random.default_rng(seed).integers(2**63)))

    def choose(self, fitnesses: Iterable[float], count: int) -> list[int]:
        """The places in `fitnesses` of `count` parents. One may be drawn several times."""
        scores = [fitness_value(fitness) for fitness in fitnesses]
        if not scores:
            raise ValueError("there are no fitnesses to choose from")
        members = np.zeros(len(scores), MEMBER)
        members["fitness"], members["eligible"] = scores, True
        chosen = np.zeros(whole_number("count", count, 0), np.int64)
        species, ranking = np.zeros(1, SPECIES), empty_ranking(len(scores))
        choose_parents(members, species, ranking, self._settings, self._stream, chosen)
        return chosen.tolist()
