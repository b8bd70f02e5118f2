"""Reading the campaign's data: its missions, and the ladder of rivals."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from drillyard_sim.campaign.mission import Mission, Paper
from drillyard_sim.campaign.scripted import scripted_team
from drillyard_sim.files.folders import shipped_files
from drillyard_sim.files.scenarios import shipped_scenario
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


def load_ladder(path: Path) -> Ladder:
    with toml_file(path, "a ladder", VERSION) as tables:
        return convert(tables, Ladder)


def shipped_missions() -> list[Mission]:
    return [load_mission(path) for path in shipped_files("campaign", ".toml").values()]


def load_mission(path: Path) -> Mission:
    """A file's name is its place in the order and then its key, as in `2-walls.toml`."""
    with toml_file(path, "a mission", VERSION) as tables:
        teams = {}
        for name, advice in tables.pop("teams", {}).items():
            with under("teams", name):
                teams[name] = scripted_team(name, advice)
        papers = []
        for number, paper in enumerate(tables.pop("papers", [])):
            with under("papers", number):
                papers.append(_paper(paper, tables.get("exercise", {}), teams))
        mission = convert(tables | {"key": path.stem.partition("-")[2]}, Mission)
        return replace(mission, papers=tuple(papers), teams=teams)


def _paper(keys: dict[str, Any], exercise: dict[str, Any], teams: dict[str, Team]) -> Paper:
    """It is `like` a shipped scenario, or else the mission's exercise with some keys replaced."""
    turned, rival = keys.pop("turned", True), keys.pop("rival", None)
    if rival is not None and rival not in teams:
        raise ValueError(f"there is no team `{rival}` under [teams]")
    if like := keys.pop("like", None):
        exercise = msgspec.to_builtins(shipped_scenario(like))
    scenario = convert(exercise | keys, Scenario).renumbered()
    return Paper(name=scenario.name, scenario=scenario, turned=turned, rival=teams.get(rival))
