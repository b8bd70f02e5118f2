"""The teams and scenarios on offer: those shipped, and the player's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.places import home_folder, shipped_teams
from drillyard_app.window import busy
from drillyard_app.window.gui.file_picker import FileKind
from drillyard_app.window.gui.text import printable
from drillyard_sim.files.folders import shipped, shipped_courses, shipped_scenarios
from drillyard_sim.files.names import file_stem as file_stem
from drillyard_sim.files.replays import REPLAY_SUFFIX
from drillyard_sim.files.runs import RUN_SUFFIX
from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, load_scenario
from drillyard_sim.files.teams import TEAM_SUFFIX, load_team, looks_like_team, save_team
from drillyard_sim.files.weapons import WEAPON_SUFFIX
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

# The exercises that build on each other come first, in that order.
_SYLLABUS = (
    "seek",
    "wall",
    "shoot",
    "turret",
    "chaser",
    "distance",
    "flag",
    "formation",
    "open-maze",
    "maze",
)


class Choice[Content](NamedTuple):
    """An entry of a drop-down list. Loading it may raise a UserError."""

    label: str
    load: Callable[[], Content]


def in_memory[Content](label: str, content: Content) -> Choice[Content]:
    return Choice(label, lambda: content)


def read_team(path: Path) -> Team:
    return busy.cancellable("Reading the team", load_team, path)


def write_team(team: Team, path: Path) -> None:
    busy.cancellable("Saving the team", save_team, team, path)


def team_file(path: Path) -> Choice[Team]:
    return Choice(
        path.stem if path.suffix.lower() == TEAM_SUFFIX else path.name, partial(read_team, path)
    )


def scenario_file(path: Path) -> Choice[Scenario]:
    return Choice(path.name, partial(busy.cancellable, "Reading the scenario", load_scenario, path))


def named_after(path: Path, name: str) -> str:
    """What is saved takes its file's name, unless the file was named after it."""
    return name if path.stem == file_stem(name) else printable(path.stem)


def has_other_rules(shipped_team: Path) -> bool:
    """Known by name, so that nothing is read at start-up."""
    return shipped_team.stem.endswith("-2011")


class Library:
    def __init__(self) -> None:
        home = home_folder()
        teams = sorted(shipped_teams().values(), key=has_other_rules)
        scenarios = shipped_scenarios()
        paths = [scenarios[name] for name in dict.fromkeys([*_SYLLABUS, *scenarios])]
        self.teams = FileKind(
            "team",
            TEAM_SUFFIX,
            icons.ICON_FA_USERS,
            home / "teams",
            teams,
            also_opens=looks_like_team,
        )
        self.scenarios = FileKind(
            "scenario", SCENARIO_SUFFIX, icons.ICON_FA_MAP, home / "scenarios", paths
        )
        courses = list(shipped_courses().values())
        self.courses = FileKind(
            "course", SCENARIO_SUFFIX, icons.ICON_FA_ROUTE, home / "courses", courses
        )
        self.replays = FileKind("replay", REPLAY_SUFFIX, icons.ICON_FA_FILM, home / "replays", [])
        self.runs = FileKind("run", RUN_SUFFIX, icons.ICON_FA_DUMBBELL, home / "runs", [])
        weapons = list(shipped("weapon").values())
        self.weapons = FileKind(
            "weapon", WEAPON_SUFFIX, icons.ICON_FA_BURST, home / "weapons", weapons
        )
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

    def label_of(self, path: Path, scenario: Scenario) -> str:
        """A scenario's entry in the lists: a shipped one's name, or else its file's."""
        return scenario.name if path in self.scenarios.shipped else scenario_file(path).label

    def own_scenarios(self) -> list[Choice[Scenario]]:
        return [scenario_file(path) for path in self.scenarios.own_files()]
