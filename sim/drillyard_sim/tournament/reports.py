"""Results as CSV and as one HTML page. In both, a name stays text whatever it holds."""

from importlib.resources import files
from typing import Any

from msgspec.structs import astuple
lazy import jinja2

from drillyard_sim.files.tables import csv_text
from drillyard_sim.tournament.results import Outcome, Results, Standing, head_to_head

_MOST_GAMES_ON_PAGE, _MOST_HEAD_TO_HEAD = 20_000, 200  # a browser would labour over more


def games_csv(results: Results) -> str:
    teams, arena = results.entrants, results.scenario
    field = arena.name, arena.army, "custom" if arena.custom_weapons else "rifles"
    rows = (
        (
            *(teams[game.blue].file, teams[game.red].file, game.seed),
            *astuple(game.outcome),
            *(teams[game.blue].name, teams[game.red].name, *field),
        )
        for game in results.games
    )
    scores = Outcome.__struct_fields__
    setting = "map", "army", "weapons"
    header = "blue_file", "red_file", "seed", *scores, "blue_name", "red_name", *setting
    return csv_text(header, rows)


def standing_facts(results: Results, standing: Standing) -> dict[str, Any]:
    entrant = results.entrants[standing.entrant]
    return {
        "rank": standing.rank,
        "name": entrant.name,
        "file": entrant.file,
        "rating": standing.rating,
        "rating_low": round(standing.low, 1),
        "rating_high": round(standing.high, 1),
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "duplicate_of": entrant.duplicate_of,
    }


def standings_csv(results: Results) -> str:
    rows = [standing_facts(results, each) for each in results.standings]
    return csv_text(list(rows[0]), (row.values() for row in rows))


def html_page(results: Results) -> str:
    source = files(__package__).joinpath("page.html.jinja").read_text("utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    return template.render(
        results=results,
        points=head_to_head(len(results.entrants), results.games).tolist(),
        compared=results.standings[:_MOST_HEAD_TO_HEAD],
        games=results.games[:_MOST_GAMES_ON_PAGE],
    )
