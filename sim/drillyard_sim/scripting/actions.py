"""Exams, battles, saving and the PettingZoo environment, from a user's own Python."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.battle import Battle, Score
from drillyard_sim.errors import UserError
from drillyard_sim.exam import ExamResult, exam, unseen_exam
from drillyard_sim.files.replays import REPLAY_SUFFIX, save_replay
from drillyard_sim.files.runs import RUN_SUFFIX, capture, save_run
from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, save_scenario
from drillyard_sim.files.teams import TEAM_SUFFIX, save_team
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.scenario import Scenario
from drillyard_sim.scripting.arguments import (
    Name,
    adopted,
    exercise_for,
    load_scenario,
    load_team,
    path_of,
    seed_of,
    weapon_or_rifle,
    whole_number,
)
from drillyard_sim.team import UNNAMED, Team
from drillyard_sim.training import Training
lazy from drillyard_sim.scripting.environment import Environment


def arm(team: Team | Name, weapon: Weapon | Name | None) -> Team:
    """The team with this weapon for every squad. None or "rifle" disarms it."""
    return load_team(team).armed_with(weapon_or_rifle(weapon))


def examine(
    team: Team | Name, scenario: Scenario | Name, seed: int = 0, *, unseen: int = 0
) -> ExamResult:
    """Test the whole team, frozen; with `unseen`, on that many rotated and shifted layouts."""
    team, seed, unseen = load_team(team), seed_of(seed), whole_number("unseen", unseen, 0, 1000)
    scenario = replace(exercise_for(scenario, team.rule_set), own_sliders={})
    return unseen_exam(team, scenario, seed, unseen) if unseen else exam(team, scenario, seed)


def fight(
    blue: Team | Name,
    red: Team | Name,
    scenario: Scenario | Name | None = None,
    seed: int = 0,
    *,
    replay: Name | None = None,
    custom_weapons: bool = False,
) -> Score:
    """A battle, by default on the map of the teams' rules. `replay` is a file to record it in."""
    blue, red, seed = load_team(blue), load_team(red), seed_of(seed)
    blue, red = adopted(blue, red.rule_set), adopted(red, blue.rule_set)
    field = load_scenario(blue.rule_set.battle_map if scenario is None else scenario)
    battle = Battle(blue, red, field.for_match(None, bool(custom_weapons)), seed)
    if replay is not None:
        path = _output(replay, "replay", REPLAY_SUFFIX)
        save_replay(Recorder(battle, seed).finish(), path)
    return battle.finish()


def save(content: Team | Scenario | Training, path: Name) -> None:
    """Write a team, a scenario or a whole run, as the game does. Recruits take the file's name."""
    if isinstance(content, Team):
        path = _output(path, "team", TEAM_SUFFIX)
        save_team(replace(load_team(content), name=_name(content, path)), path)
    elif isinstance(content, Scenario):
        save_scenario(load_scenario(content), _output(path, "scenario", SCENARIO_SUFFIX))
    elif isinstance(content, Training):
        path = _output(path, "run", RUN_SUFFIX)
        save_run(capture(content, _name(content.first_team, path)), path)
    else:
        raise UserError(f"Expected a Team, Scenario or Training, and got {type(content).__name__}.")


def _name(team: Team, path: Path) -> str:
    return path.stem if team.name == UNNAMED else team.name


def _output(name: Name, kind: str, suffix: str) -> Path:
    path = path_of(name, f"a path for the {kind}")
    if path.suffix.lower() != suffix:
        raise UserError(f"{path}: the game knows a {kind} by the ending {suffix}, so use that.")
    return path


def parallel_env(scenario: Scenario | Name = "seek", **options: Any) -> Environment:
    """An exercise as a PettingZoo parallel environment. The options are those of `Environment`."""
    if find_spec("pettingzoo") is None:
        raise ImportError(
            "This needs PettingZoo: pip install --ignore-requires-python pettingzoo==1.28.0"
        )

    return Environment(scenario, **options)
