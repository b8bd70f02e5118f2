"""The teams and scenarios on offer: those shipped, and the player's own."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.places import home_folder, shipped_teams
from drillyard_app.window.gui.file_picker import FileKind
from drillyard_sim.files.folders import shipped_scenarios
from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, load_scenario
from drillyard_sim.files.teams import TEAM_SUFFIX, load_team
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

Content = TypeVar("Content")

# The exercises that build on each other come first, in that order.
_SYLLABUS = ("seek", "wall", "shoot", "turret")


class Choice(NamedTuple, Generic[Content]):
    """An entry of a drop-down list. Loading it may raise a UserError."""

    label: str
    load: Callable[[], Content]


def in_memory(label: str, content: Content) -> Choice[Content]:
    return Choice(label, lambda: content)


def team_file(path: Path) -> Choice[Team]:
    return Choice(path.stem, partial(load_team, path))


def scenario_file(path: Path) -> Choice[Scenario]:
    return Choice(path.name, partial(load_scenario, path))


def file_stem(name: str) -> str:
    """A name as part of a file's name on any system."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "", name)[:80].strip(". ") or "Untitled"


class Library:
    def __init__(self) -> None:
        home = home_folder()
        teams = list(shipped_teams().values())
        scenarios = shipped_scenarios()
        paths = [scenarios[name] for name in dict.fromkeys([*_SYLLABUS, *scenarios])]
        self.teams = FileKind("team", TEAM_SUFFIX, icons.ICON_FA_USERS, home / "teams", teams)
        self.scenarios = FileKind(
            "scenario", SCENARIO_SUFFIX, icons.ICON_FA_MAP, home / "scenarios", paths
        )
        self.replays = FileKind("replay", ".replay", icons.ICON_FA_FILM, home / "replays", [])
        self._shipped_scenarios = [load_scenario(path) for path in paths]

    def shipped_teams(self) -> list[Choice[Team]]:
        return [
            team_file(path)._replace(label=f"{path.stem.capitalize()} (shipped)")
            for path in self.teams.shipped
        ]

    def own_teams(self) -> list[Choice[Team]]:
        return [team_file(path) for path in self.teams.own_files()]

    def shipped_scenarios(self, *, battle_maps: bool) -> list[Choice[Scenario]]:
        return [
            in_memory(scenario.name, scenario)
            for scenario in self._shipped_scenarios
            if scenario.is_battle_map == battle_maps
        ]

    def own_scenarios(self) -> list[Choice[Scenario]]:
        return [scenario_file(path) for path in self.scenarios.own_files()]
