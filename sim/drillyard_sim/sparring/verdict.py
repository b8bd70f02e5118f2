"""How good the result of sparring is, and what that figure rests on."""

from drillyard_sim.sparring.session import GENERATION_MATCHES, Standing

_FEW_GAMES = 30


def verdict(standing: Standing) -> str:
    fresh_games = standing.fresh_games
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
