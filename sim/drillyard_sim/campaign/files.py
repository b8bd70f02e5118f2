"""Reading the campaign's data: its missions, and the ladder of rivals."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from drillyard_sim.campaign.mission import Mission, Paper
from drillyard_sim.campaign.scripted import scripted_team
from drillyard_sim.files.folders import find, scenarios_folder, shipped_files
from drillyard_sim.files.scenarios import kind_of_tables, load_scenario
from drillyard_sim.files.schema import convert, toml_file, under
from drillyard_sim.scenario import Scenario, Table
from drillyard_sim.team import Team

VERSION = 1


class Rival(Table, frozen=True, kw_only=True):
    team: str  # a shipped team's name
    about: str = ""


class Ladder(Table, frozen=True, kw_only=True):
    map: str  # a shipped scenario's name
    rivals: Annotated[tuple[Rival, ...], Meta(min_length=1)]  # easiest first


class _Parts(Table, frozen=True, kw_only=True):
    """Those of a mission that its file gives in short."""

    teams: dict[str, str] = msgspec.field(default_factory=dict)  # by their advice
    papers: tuple[dict[str, Any], ...] = ()


_PARTS = _Parts.__struct_fields__


def load_ladder(path: Path) -> Ladder:
    with toml_file(path, "a ladder", VERSION) as tables:
        return convert(tables, Ladder)


def shipped_missions() -> list[Mission]:
    return [load_mission(path) for path in shipped_files("campaign", ".toml").values()]


def load_mission(path: Path) -> Mission:
    """A file's name is its place in the order and then its key, as in `2-walls.toml`."""
    with toml_file(path, "a mission", VERSION) as tables:
        if (kind := kind_of_tables(tables)) != "a mission":
            raise ValueError(f"this isn't a mission but {kind}; a mission has [[papers]]")
        parts = {key: tables.pop(key) for key in list(tables) if key.lower() in _PARTS}
        table = convert(parts, _Parts)
        teams = {}
        for name, advice in table.teams.items():
            with under("teams", name):
                teams[name] = scripted_team(name, advice)
        mission = convert(tables | {"key": path.stem.partition("-")[2]}, Mission)
        papers = []
        for number, paper in enumerate(table.papers):
            with under("papers", number):
                papers.append(_paper(paper, mission.exercise or Scenario(), teams))
        return replace(mission, papers=tuple(papers), teams=teams)


def _paper(keys: dict[str, Any], exercise: Scenario, teams: dict[str, Team]) -> Paper:
    """It is `like` a shipped scenario, or else the mission's exercise with some keys replaced."""
    keys = {key.lower(): value for key, value in keys.items()}
    turned, rival = keys.pop("turned", True), keys.pop("rival", None)
    if rival is not None and str(rival) not in teams:
        raise ValueError(f"there is no team `{rival}` under [teams]")
    if like := keys.pop("like", None):
        exercise = load_scenario(find(str(like), "scenario", beside=scenarios_folder()))
    scenario = convert(msgspec.to_builtins(exercise) | keys, Scenario).renumbered()
    return Paper(name=scenario.name, scenario=scenario, turned=turned, rival=teams.get(rival))
