"""One tournament's results, in tabs."""

import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Look, Widgets
from drillyard_app.window.services import Services
from drillyard_app.window.tournament import tables
from drillyard_sim.tournament.folder import ResultsFolder
from drillyard_sim.tournament.results import Game, head_to_head
from drillyard_sim.tournament.round_robin import Plan

_TABS = {
    "Standings": (icons.ICON_FA_RANKING_STAR, "Ratings: 400 points more are odds of ten to one"),
    "Head to head": (icons.ICON_FA_TABLE_CELLS, "How each team did against each other"),
    "Games": (icons.ICON_FA_LIST, "Every game, to watch"),
    "Notes": (icons.ICON_FA_TRIANGLE_EXCLAMATION, "Files that were skipped, and duplicate teams"),
}


class ResultsView:
    def __init__(self, services: Services, path: Path) -> None:
        self._services = services
        self.folder = ResultsFolder(path)
        self.results = self.folder.read()
        self._points = head_to_head(len(self.results.entrants), self.results.games)
        self._notes = self.results.notes
        self._list_games()
        self._tab = "Standings"

    def draw(self, ui: Widgets, resume: Callable[[Plan], None] | None) -> None:
        self._draw_title(ui)
        self._draw_tabs(ui, resume)
        ui.reserve(2)
        if self._tab == "Standings":
            if (entrant := tables.draw_standings(ui, self.results)) is not None:
                self._list_games(entrant)
        elif self._tab == "Head to head":
            if pair := tables.draw_matrix(ui, self.results, self._points):
                self._list_games(*pair)
        elif self._tab == "Games":
            self._draw_games(ui)
        else:
            with ui.scrolling("Notes"):
                for note in self._notes:
                    ui.paragraph(note, theme.WARNING)

    def _draw_title(self, ui: Widgets) -> None:
        results = self.results
        leaders = [results.entrants[s.entrant].name for s in results.standings if s.rank == 1]
        if not results.is_complete:
            title, colour = "Unfinished", theme.WARNING
        elif len(leaders) == 1:
            title, colour = f"{icons.ICON_FA_TROPHY}  Winner: {leaders[0]}", theme.ACCENT
        else:
            title, colour = f"A tie between {len(leaders)} teams", theme.TEXT
        with ui.font(24, bold=True):
            ui.label(title, colour)
        ui.label(results.summary, theme.MUTED)
        ui.reserve(2)

    def _draw_tabs(self, ui: Widgets, resume: Callable[[Plan], None] | None) -> None:
        for name, (icon, tip) in _TABS.items():
            if name == "Notes" and not self._notes:
                continue
            text = f"Notes ({len(self._notes)})" if name == "Notes" else name
            look: Look = "chosen" if name == self._tab else "quiet"
            if ui.button(name, tip, icon=icon, text=text, look=look):
                self._tab = name
            imgui.same_line()
        results, width = self.results, 116.0
        buttons = 1 if results.is_complete else 2
        spare = imgui.get_content_region_avail().x - buttons * (width + theme.GAP)
        ui.reserve(CONTROL_HEIGHT, max(spare, 1))
        imgui.same_line()
        if not results.is_complete:
            tip, icon = "Play the remaining games", icons.ICON_FA_PLAY
            can = resume is not None
            if ui.button("Resume", tip, icon=icon, width=width, look="primary", enabled=can):
                sources = list(map(Path, results.sources))
                assert resume
                resume(Plan(sources, self.folder.path, results.seeds, results.scenario))
            imgui.same_line()
        tip = f"Open {self.folder.page} in your browser. The CSV files are beside it."
        if ui.button("Open page", tip, icon=icons.ICON_FA_GLOBE, width=width):
            threading.Thread(target=self._open_page, daemon=True).start()  # a browser may block

    def _open_page(self) -> None:
        if not webbrowser.open(self.folder.page.absolute().as_uri()):
            self._services.announce(f"No browser was found. The page is {self.folder.page}")

    def _list_games(self, *entrants: int) -> None:
        """Those in which all of these played."""
        self._tab, self._chosen = "Games", entrants
        wanted = set(entrants)
        self._games = [game for game in self.results.games if wanted <= {game.blue, game.red}]

    def _draw_games(self, ui: Widgets) -> None:
        if self._chosen:
            if ui.button("All games", "List every team's games", icon=icons.ICON_FA_XMARK):
                self._list_games()
            imgui.same_line()
            names = " against ".join(self.results.entrants[each].name for each in self._chosen)
            ui.write(f"Only {names}", ui.reserve(CONTROL_HEIGHT).inset(left=4), theme.MUTED)
        if not self._games:
            ui.paragraph("None has been played yet. Resume plays the remaining games.")
        elif game := tables.draw_games(ui, self.results, self._games):
            self._services.dialogs.attempt("Can't show that game", lambda: self._watch(game))

    def _watch(self, game: Game) -> None:
        entrants = (self.results.entrants[each] for each in (game.blue, game.red))
        blue, red = (busy.cancellable("Reading the team", self.folder.team, e) for e in entrants)
        self._services.watch_battle(blue, red, self.results.scenario, game.seed)
