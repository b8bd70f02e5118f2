"""Whom contenders fight: the given teams and past champions, the hardest most often."""

from collections.abc import Sequence

import numpy as np

from drillyard_sim.jobs.job import Blob
from drillyard_sim.team import Team

_MOST_CHAMPIONS = 8
_CHAMPIONS_SHARE = 0.15  # of the draws
_LEAST_WEIGHT = 0.12  # beside a loss rate, so that no beaten opponent is forgotten
_MEMORY = 12  # bouts


class Opponent:
    def __init__(self, team: Team) -> None:
        self.name, self.blob = team.name, Blob.of(team)
        self.points = 0.5  # what the best contenders have lately scored against it
        self._bouts = 1

    def note(self, points: float) -> None:
        self._bouts = min(self._bouts + 1, _MEMORY)
        self.points += (points - self.points) / self._bouts


class League:
    def __init__(self, teams: Sequence[Team], rng: np.random.Generator) -> None:
        self.given, self._rng = list(map(Opponent, teams)), rng
        self.champions: list[Opponent] = []

    def admit(self, champion: Team) -> None:
        """When there are too many, the one that is beaten most surely leaves."""
        if len(self.champions) == _MOST_CHAMPIONS:
            self.champions.remove(max(self.champions, key=lambda each: each.points))
        self.champions.append(Opponent(champion))

    def draw(self, count: int) -> list[Opponent]:
        """Evenly spaced draws in a random order, which vary less than independent ones."""
        weights = [_weights(self.given) * (1 - _CHAMPIONS_SHARE)]
        weights += [_weights(self.champions) * _CHAMPIONS_SHARE]
        everyone, odds = self.given + self.champions, np.concatenate(weights)
        order = self._rng.permutation(len(everyone))
        ends = odds[order].cumsum() / odds.sum()
        places = ends[:-1].searchsorted((np.arange(count) + self._rng.random()) / count)
        return [everyone[order[place]] for place in self._rng.permutation(places)]


def _weights(opponents: Sequence[Opponent]) -> np.ndarray:
    weights = np.array([1 - each.points + _LEAST_WEIGHT for each in opponents])
    return weights / weights.sum() if opponents else weights
