"""`battle`."""

from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import AsJson, Seed, TeamName, scenario_named, team_named
from drillyard_sim.engine.constants import TICKS_PER_SECOND

MapName = Annotated[
    str | None,
    typer.Option("--map", metavar="SCENARIO", help="By default, the one for the teams' rules."),
]


def battle(
    blue: TeamName,
    red: TeamName,
    map_name: MapName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Let two teams fight, and say who won."""
    from drillyard_sim.battle import Battle
    from drillyard_sim.files.scenarios import shipped_scenario

    teams = team_named(blue), team_named(red)
    field = scenario_named(map_name) if map_name else shipped_scenario(teams[0].rule_set.battle_map)
    output.compile_if_needed()
    fight = Battle(*teams, field, seed)
    with output.progress("Fighting", fight.time_limit) as show:
        for done in output.in_steps(fight.advance, fight.time_limit):
            show(done, "")
    score = fight.score()
    verdict = {
        "blue": f"{teams[0].name} (blue) beat {teams[1].name} (red)",
        "red": f"{teams[1].name} (red) beat {teams[0].name} (blue)",
        "draw": f"{teams[0].name} (blue) and {teams[1].name} (red) drew",
    }[score.winner]
    output.report(
        as_json,
        score._asdict() | {"winner": score.winner},
        f"{verdict} after {score.ticks / TICKS_PER_SECOND:.0f} game seconds.\n"
        f"Standing: blue {score.blue_score}, red {score.red_score}. "
        f"Damage dealt: blue {score.blue_damage}, red {score.red_damage}.",
    )
