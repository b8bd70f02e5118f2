"""Setting up many games: who enters, and where and how often they meet."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from msgspec.structs import replace

from drillyard_app.window.gui.clipping import rows_in_view
from drillyard_app.window.gui.file_picker import FilePicker, FolderPicker
from drillyard_app.window.gui.widgets import FULL_WIDTH, ROW_HEIGHT, Widgets
from drillyard_app.window.library import Choice, has_other_rules, scenario_file
from drillyard_app.window.services import Services
from drillyard_app.window.teams.arming import draw_weapons_switch
from drillyard_app.window.teams.shelf import Shelf
from drillyard_sim.errors import UserError
from drillyard_sim.files.teams import TEAM_SUFFIX, team_files
from drillyard_sim.scenario import Scenario
from drillyard_sim.tournament.round_robin import Plan, seeds_from

_USUAL_MAP = "The usual map for their rules"
_FROM_FILE = "Open a file…"
_ARMIES = (None, 5, 10, 20, 50, 100, 200, 500)
_SEEDS = (1, 2, 3, 5, 10, 20, 50, 100)


def choose[Option](
    ui: Widgets,
    name: str,
    tip: str,
    current: Option,
    options: Sequence[Option],
    label: Callable[[Option], str],
    width: float = FULL_WIDTH,
) -> Option:
    picked = ui.chooser(name, tip, label(current), list(map(label, options)), width=width)
    return current if picked is None else options[picked]


class Lineup:
    def __init__(self, services: Services) -> None:
        self.entries = Entries(services, "Nobody has entered. Add two teams or more")
        self._venue = Venue(services, "Tournament")
        self._seeds = 2

    @property
    def team_count(self) -> int:
        return self.entries.team_count

    @property
    def game_count(self) -> int:
        return self.team_count * (self.team_count - 1) * self._seeds

    def refresh(self) -> None:
        self._venue.refresh()
        self.entries.refresh()

    def plan(self, out: Path) -> Plan:
        sources, seeds, venue = self.entries.sources, seeds_from(0, self._seeds), self._venue
        return Plan(sources, out, seeds, venue.scenario(), venue.army, venue.custom_weapons)

    def draw(self, ui: Widgets, room_below: float) -> None:
        ui.heading(icons.ICON_FA_MAP, "New tournament")
        self._venue.draw(ui)
        tip = "Each pair plays every seed on both sides. More seeds give surer ratings."
        self._seeds = choose(ui, "Seeds", tip, self._seeds, _SEEDS, _seeds_label)
        self._venue.draw_weapons(ui, self.entries.armed)
        ui.heading(icons.ICON_FA_USERS, "Teams")
        self.entries.draw(ui, room_below)


def _seeds_label(seeds: int) -> str:
    return f"{seeds} seed{'s' * (seeds > 1)}: {2 * seeds} games a pair"


def _army_label(size: int | None) -> str:
    return f"{size} soldiers a side" if size else "The map's army size"


class Entries:
    """Team files, and folders of them."""

    def __init__(self, services: Services, plea: str) -> None:
        self._services, self._library, self._plea = services, services.library, plea
        self._sources: dict[Path, list[Path]] = {}  # each file or folder, with its team files
        self._shelf = Shelf()
        self.team_count = 0

    @property
    def sources(self) -> list[Path]:
        return list(self._sources)

    @property
    def armed(self) -> list[str]:
        """The names of those with weapons, among the teams that have been read so far."""
        return self._shelf.armed

    def refresh(self) -> None:
        paths = dict.fromkeys(path for paths in self._sources.values() for path in paths)
        self.team_count = len(paths)
        # OpenNERO's files are slow to read, and hold no weapons.
        self._shelf.show([path for path in paths if path.suffix.lower() == TEAM_SUFFIX])

    def draw(self, ui: Widgets, room_below: float) -> None:
        self._draw_adders(ui)
        height = imgui.get_content_region_avail().y - room_below
        with ui.scrolling("Entries", max(height, 2 * ROW_HEIGHT)):
            self._draw_sources(ui)

    def _draw_sources(self, ui: Widgets) -> None:
        if not self._sources:
            ui.reserve(8)
            imgui.indent(8)
            ui.paragraph(f"{self._plea} with the buttons above.")
        sources = list(self._sources.items())
        for index in rows_in_view(len(sources), ROW_HEIGHT):
            path, teams = sources[index]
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
                self.refresh()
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
        tip = "Enter all your saved teams, and the shipped ones of the standard rules"
        if ui.button("Add library", tip, icon="+", text="Library", width=third):
            shipped = [path for path in kind.shipped if not has_other_rules(path)]
            self._sources |= {path: [path] for path in (*kind.own_files(), *shipped)}
            self.refresh()

    def _add(self, path: Path) -> None:
        if os.path.isfile(path):  # noqa: PTH113 (it never raises)
            self._sources[path] = [path]
        elif teams := team_files(path):
            self._sources[path] = teams
        else:
            raise UserError(f"{path}: there are no teams in this folder")
        self.refresh()


class Venue:
    """The map, the size of the armies, and whether they may use their own weapons."""

    def __init__(self, services: Services, title: str) -> None:
        self._services, self._library, self._title = services, services.library, title
        self._maps: list[Choice[Scenario]] = []
        self._map: Choice[Scenario] | None = None
        self._map_army = Scenario().army
        self.army: int | None = None
        self.custom_weapons = False

    @property
    def soldiers(self) -> int:
        return self.army or self._map_army

    def refresh(self) -> None:
        library = self._library
        self._maps = [*library.shipped_scenarios(battle_maps=True), *library.own_scenarios()]

    def scenario(self) -> Scenario | None:
        return replace(self._map.load(), custom_weapons=self.custom_weapons) if self._map else None

    def draw(self, ui: Widgets) -> None:
        self._draw_map(ui)
        tip = "The size of both armies, in every game"
        self.army = choose(ui, f"{self._title} army", tip, self.army, _ARMIES, _army_label)

    def draw_weapons(self, ui: Widgets, armed: Sequence[str]) -> None:
        self.custom_weapons ^= draw_weapons_switch(ui, self.custom_weapons, armed)

    def _use(self, choice: Choice[Scenario] | None) -> None:
        scenario = choice.load() if choice else Scenario()
        self._map, self._map_army = choice, scenario.army
        self.custom_weapons |= scenario.custom_weapons

    def _draw_map(self, ui: Widgets) -> None:
        dialogs, kind = self._services.dialogs, self._library.scenarios
        labels = [_USUAL_MAP, *(choice.label for choice in self._maps), _FROM_FILE]
        current = self._map.label if self._map else _USUAL_MAP
        picked = ui.chooser(f"{self._title} map", "The map of every game", current, labels)
        if picked == len(labels) - 1:
            dialogs.open(FilePicker("Open a map", kind, lambda at: self._use(scenario_file(at))))
        elif picked is not None:
            dialogs.attempt("Can't use that map", lambda: self._use([None, *self._maps][picked]))
