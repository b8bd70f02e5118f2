"""How good the result of sparring is, and what that figure rests on."""

from collections.abc import Sequence

from drillyard_sim.sparring.bouts import Bout
from drillyard_sim.sparring.league import Opponent
from drillyard_sim.sparring.session import GENERATION_MATCHES, Sparring, Standing
from drillyard_sim.team import Team

_FEW_GAMES = 30


class CountedSparring(Sparring):
    _latest_games = 0

    @property
    def fresh_games(self) -> int:
        """Those behind the final win rate, which had no part in choosing the team."""
        return self._latest_games if self.standing.is_complete else 0

    def _play(self, teams: Sequence[Team], opponents: Sequence[Opponent]) -> list[list[Bout]]:
        self._latest_games = len(opponents)
        return super()._play(teams, opponents)


def verdict(standing: Standing, fresh_games: int) -> str:
    if (rate := standing.win_rate) is None:
        return "No generation has finished, so there is no team yet."
    if not standing.is_complete:
        return (
            f"The best few have lately scored about {rate:.0%}. That is only a rough guide, "
            "from the games that chose them. Fresh games come at the end."
        )
    text = f"It won {round(rate * fresh_games):,} of {fresh_games:,} fresh games ({rate:.0%})"
    text += ", which are too few to judge by." if fresh_games < _FEW_GAMES else "."
    if standing.generation == 1:
        text += f" Nothing was bred, as each generation takes {GENERATION_MATCHES} matches."
    return text
