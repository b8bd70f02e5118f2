"""Setting up a tournament: who enters, and how they meet."""

import os
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui.file_picker import FilePicker, FolderPicker
from drillyard_app.window.gui.widgets import ROW_HEIGHT, Widgets
from drillyard_app.window.library import Choice, scenario_file
from drillyard_app.window.services import Services
from drillyard_sim.errors import UserError
from drillyard_sim.files.teams import team_files
from drillyard_sim.scenario import Scenario
from drillyard_sim.tournament.round_robin import Plan, seeds_from

_USUAL_MAP = "The usual map for their rules"
_FROM_FILE = "Open a file…"
_ARMIES = (None, 5, 10, 20, 50, 100, 200, 500)
_SEEDS = (1, 2, 3, 5, 10, 20, 50, 100)


class Lineup:
    def __init__(self, services: Services) -> None:
        self._services, self._library = services, services.library
        self._sources: dict[Path, list[Path]] = {}  # each file or folder, with its team files
        self._maps: list[Choice[Scenario]] = []
        self._map: Choice[Scenario] | None = None
        self._army: int | None = None
        self._seeds = 2

    @property
    def team_count(self) -> int:
        return len({path for paths in self._sources.values() for path in paths})

    @property
    def game_count(self) -> int:
        return self.team_count * (self.team_count - 1) * self._seeds

    def refresh(self) -> None:
        library = self._library
        self._maps = [*library.shipped_scenarios(battle_maps=True), *library.own_scenarios()]

    def plan(self, out: Path) -> Plan:
        scenario = self._map.load() if self._map else None
        seeds = seeds_from(0, self._seeds)
        return Plan(list(self._sources), out, seeds, scenario, self._army)

    def draw(self, ui: Widgets, room_below: float) -> None:
        self._draw_settings(ui)
        ui.heading(icons.ICON_FA_USERS, "Teams")
        self._draw_adders(ui)
        height = imgui.get_content_region_avail().y - room_below
        with ui.scrolling("Entries", max(height, 2 * ROW_HEIGHT)):
            self._draw_sources(ui)

    def _draw_settings(self, ui: Widgets) -> None:
        ui.heading(icons.ICON_FA_MAP, "New tournament")
        self._draw_map(ui)
        armies = [f"{size} soldiers a side" if size else "The map's army size" for size in _ARMIES]
        tip = "The size of both armies, in every game"
        current = armies[_ARMIES.index(self._army)]
        if (picked := ui.chooser("Tournament army", tip, current, armies)) is not None:
            self._army = _ARMIES[picked]
        seeds = [f"{n} seed{'s' * (n > 1)}: {2 * n} games a pair" for n in _SEEDS]
        tip = "Each pair plays every seed on both sides. More seeds give surer ratings."
        if (
            picked := ui.chooser("Seeds", tip, seeds[_SEEDS.index(self._seeds)], seeds)
        ) is not None:
            self._seeds = _SEEDS[picked]

    def _draw_sources(self, ui: Widgets) -> None:
        if not self._sources:
            ui.reserve(8)
            imgui.indent(8)
            ui.paragraph("Nobody has entered. Add two teams or more with the buttons above.")
        for path, teams in list(self._sources.items()):
            is_folder = teams != [path]
            imgui.push_id(ascii(path))
            if ui.row(
                f"Entry: {path.name}",
                f"Click to withdraw {path}",
                f"{path.name} ({len(teams)})" if is_folder else path.name.removesuffix(".team"),
                icon=icons.ICON_FA_FOLDER if is_folder else icons.ICON_FA_USERS,
                note=icons.ICON_FA_XMARK,
            ):
                del self._sources[path]
            imgui.pop_id()

    def _draw_adders(self, ui: Widgets) -> None:
        dialogs, kind, third = self._services.dialogs, self._library.teams, ui.share(3)
        if ui.button("Add team", "Enter one team", icon="+", text="Team", width=third):
            dialogs.open(FilePicker("Enter a team", kind, self._add))
        imgui.same_line()
        tip = "Enter every team in a folder"
        if ui.button("Add folder", tip, icon="+", text="Folder", width=third):
            dialogs.open(FolderPicker("Enter a folder of teams", kind, self._add))
        imgui.same_line()
        tip = "Enter all your saved teams, and the shipped ones"
        if ui.button("Add library", tip, icon="+", text="Library", width=third):
            self._sources |= {path: [path] for path in (*kind.own_files(), *kind.shipped)}

    def _add(self, path: Path) -> None:
        if os.path.isfile(path):  # noqa: PTH113 (it never raises)
            self._sources[path] = [path]
        elif teams := team_files(path):
            self._sources[path] = teams
        else:
            raise UserError(f"{path}: there are no teams in this folder")

    def _draw_map(self, ui: Widgets) -> None:
        def use(path: Path) -> None:
            choice = scenario_file(path)
            choice.load()
            self._map = choice

        labels = [_USUAL_MAP, *(choice.label for choice in self._maps), _FROM_FILE]
        current = self._map.label if self._map else _USUAL_MAP
        picked = ui.chooser("Tournament map", "The map of every game", current, labels)
        if picked == len(labels) - 1:
            self._services.dialogs.open(FilePicker("Open a map", self._library.scenarios, use))
        elif picked is not None:
            self._map = self._maps[picked - 1] if picked else None
