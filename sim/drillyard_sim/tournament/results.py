"""What a tournament came to. The tables, the page and the window all show this one value."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from drillyard_sim.battle import BLUE_POINTS, Winner
from drillyard_sim.scenario import Scenario

Index = Annotated[int, msgspec.Meta(ge=0)]


class Entrant(msgspec.Struct, frozen=True):
    name: str  # unique in its tournament
    file: str  # as it was given
    digest: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")]
    duplicate_of: str = ""  # the name of another entrant with the same brains


class Outcome(msgspec.Struct, frozen=True, array_like=True):
    blue_score: int
    red_score: int
    winner: Winner
    ticks: int


class Game(msgspec.Struct, frozen=True, array_like=True):
    blue: Index  # among the entrants
    red: Index
    seed: Index
    outcome: Outcome


class Standing(msgspec.Struct, frozen=True):
    entrant: Index
    rank: int
    rating: float
    margin: float  # half the width of the 95% interval
    wins: int
    draws: int
    losses: int

    @property
    def low(self) -> float:
        return self.rating - self.margin

    @property
    def high(self) -> float:
        return self.rating + self.margin


class Results(msgspec.Struct, frozen=True, kw_only=True):
    sources: tuple[str, ...]  # the full paths of the files and folders that were entered
    rules: str
    scenario: Scenario
    seeds: tuple[Index, ...]
    entrants: Annotated[tuple[Entrant, ...], msgspec.Meta(min_length=2)]
    skipped: tuple[str, ...]  # a message for each file that doesn't play
    games: tuple[Game, ...] = ()
    standings: tuple[Standing, ...] = ()  # best first

    def __post_init__(self) -> None:
        named = [max(game.blue, game.red) for game in self.games]
        if max([0, *named, *(each.entrant for each in self.standings)]) >= len(self.entrants):
            raise ValueError("it names a team that didn't enter")

    @property
    def total_games(self) -> int:
        return len(self.entrants) * (len(self.entrants) - 1) * len(self.seeds)

    @property
    def is_complete(self) -> bool:
        return len(self.games) == self.total_games

    @property
    def notes(self) -> list[str]:
        """What the organiser should know about the entries."""
        duplicates, earlier = [], dict[str, str]()
        for each in self.entrants:
            if twin := earlier.get(each.duplicate_of):
                duplicates.append(f"Duplicate: {twin} and {each.file} have the same brains.")
            earlier[each.name] = each.file
        return [*(f"Skipped {message}" for message in self.skipped), *duplicates]

    @property
    def summary(self) -> str:
        played = "" if self.is_complete else f"{len(self.games):,} of "
        return (
            f"{len(self.entrants)} teams, {played}{self.total_games:,} games on "
            f"{self.scenario.name}, {self.scenario.army:,} a side, {self.rules} rules"
        ) + ", custom weapons" * self.scenario.custom_weapons

    def rating_span(self) -> tuple[float, float]:
        """The ends of a scale that holds every interval."""
        low = min((each.low for each in self.standings), default=0)
        return low, max([low + 1, *(each.high for each in self.standings)])


def head_to_head(teams: int, games: Sequence[Game]) -> NDArray[np.float64]:
    """The points that the row's team took from the column's: 1 for a win, and half for a draw."""
    points = np.zeros((teams, teams))
    for game in games:
        share = BLUE_POINTS[game.outcome.winner]
        points[game.blue, game.red] += share
        points[game.red, game.blue] += 1 - share
    return points
