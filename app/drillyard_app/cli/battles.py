"""`battle`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import (
    ArmySize,
    AsJson,
    CustomWeapons,
    MapName,
    Seed,
    TeamName,
    check_output,
    scenario_named,
    team_named,
)
from drillyard_app.places import locate
from drillyard_sim.engine.constants import TICKS_PER_SECOND
lazy from drillyard_sim.battle import Battle
lazy from drillyard_sim.files.replays import REPLAY_SUFFIX, save_replay
lazy from drillyard_sim.files.scenarios import shipped_scenario
lazy from drillyard_sim.replays.recorder import Recorder
lazy from drillyard_sim.scenario import Scenario
lazy from drillyard_sim.team import Team

ReplayFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save the battle as a replay, such as a.replay.")
]


def note_rifles(teams: Iterable[Team], field: Scenario) -> None:
    armed = dict.fromkeys(" ".join(team.name.split()) for team in teams if any(team.weapons))
    if armed and not field.custom_weapons:
        output.note(
            f"Note: {', '.join(armed)} will fight with rifles. "
            "Add --custom-weapons to let teams use their own."
        )


def with_weapons(field: Scenario) -> str:
    return " with custom weapons" * field.custom_weapons


def battle(
    blue: TeamName,
    red: TeamName,
    map_name: MapName = None,
    army: ArmySize = None,
    custom_weapons: CustomWeapons = False,
    replay: ReplayFile = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Let two teams fight, and say who won."""
    teams = team_named(blue), team_named(red)
    field = scenario_named(map_name) if map_name else shipped_scenario(teams[0].rule_set.battle_map)
    if replay:
        maps = [locate(map_name, "scenario")] if map_name else []
        check_output(replay, REPLAY_SUFFIX, locate(blue, "team"), locate(red, "team"), *maps)
    field = field.for_match(army, custom_weapons)
    note_rifles(teams, field)
    output.compile_if_needed()
    fight = Battle(*teams, field, seed)
    recorder = Recorder(fight, seed) if replay else None
    with output.progress("Fighting", fight.time_limit) as show:
        for done in output.in_steps((recorder or fight).advance, fight.time_limit):
            show(done, "")
    if replay and recorder:
        output.deliver({replay: partial(save_replay, recorder.finish())})
    score = fight.score()
    blue_held, red_held = (ticks / TICKS_PER_SECOND for ticks in score[:2])
    held = f"Flag held: blue {blue_held:.1f} s, red {red_held:.1f} s. " * (fight.victory == "flag")
    verdict = {
        "blue": f"{teams[0].name} (blue) beat {teams[1].name} (red)",
        "red": f"{teams[1].name} (red) beat {teams[0].name} (blue)",
        "draw": f"{teams[0].name} (blue) and {teams[1].name} (red) drew",
    }[score.winner]
    output.report(
        as_json,
        score._asdict(),
        f"{verdict} after {score.ticks / TICKS_PER_SECOND:.0f} game seconds{with_weapons(field)}.\n"
        f"{held}Standing: blue {score.blue_standing}, red {score.red_standing}. "
        f"Damage dealt: blue {score.blue_damage}, red {score.red_damage}.",
    )
