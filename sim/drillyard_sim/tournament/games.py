"""One game, as a worker plays it."""

from functools import lru_cache

import msgspec

from drillyard_sim.battle import Battle
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team
from drillyard_sim.tournament.results import Outcome


@lru_cache(maxsize=64)
def team_from(data: bytes) -> Team:
    return msgspec.json.decode(data, type=Team)


def play_game(blue: bytes, red: bytes, scenario: bytes, seed: int) -> Outcome:
    field = msgspec.json.decode(scenario, type=Scenario)
    score = Battle(team_from(blue), team_from(red), field, seed).finish()
    return Outcome(int(score.blue_score), int(score.red_score), score.winner, int(score.ticks))
