"""A round robin: enter teams, let them play in the background, and study the results."""

import os
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.places import home_folder
from drillyard_app.window import busy
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FileKind, FolderPicker
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.services import Services
from drillyard_app.window.tournament import parts
from drillyard_app.window.tournament.background import TournamentRun
from drillyard_app.window.tournament.lineup import Lineup
from drillyard_app.window.tournament.pane import BackgroundPane
from drillyard_app.window.tournament.results_view import ResultsView
from drillyard_sim.tournament.folder import RECORD_NAME
from drillyard_sim.tournament.round_robin import Plan

_PROGRESS_HEIGHT = 64.0
_FROM_FOLDER = "Open a folder…"


class RoundRobinPane(BackgroundPane[TournamentRun]):
    icon = icons.ICON_FA_TROPHY
    stage = None

    def __init__(self, services: Services) -> None:
        super().__init__(services, "tournament", home_folder() / "tournaments", RECORD_NAME)
        self._kind = FileKind("tournament", RECORD_NAME, self.icon, self._home, [])
        self._lineup = Lineup(services)
        self.view: ResultsView | None = None

    def enter(self) -> None:
        self._lineup.refresh()
        self._list()

    def draw_setup(self, ui: Widgets) -> None:
        self._draw_earlier(ui)
        self._lineup.draw(ui, parts.START_HEIGHT)
        self._draw_start(ui)

    def draw(self, ui: Widgets, box: Rect) -> None:
        if self.run:
            with ui.panel("Tournament progress", box.top_strip(_PROGRESS_HEIGHT)):
                fill(box.left_strip(1), theme.BORDER)
                _draw_progress(ui, self.run)
            box = box.inset(top=_PROGRESS_HEIGHT)
        with ui.panel("Tournament results", box):
            fill(box.left_strip(1), theme.BORDER)
            if self.view:
                self.view.draw(ui, None if self.run else self._start)
            else:
                self._draw_welcome(ui, box)

    def _start(self, plan: Plan) -> None:
        self.run, self.view = TournamentRun(plan), None

    def _conclude(self, run: TournamentRun) -> None:
        if os.path.isfile(run.plan.out / RECORD_NAME) or not run.problem:  # noqa: PTH113
            self._open(run.plan.out)
        if not (run.problem or run.is_stopping):
            self._services.announce("The tournament has finished")

    def _open(self, folder: Path) -> None:
        self.view = busy.cancellable("Reading the results", ResultsView, self._services, folder)

    def _draw_start(self, ui: Widgets) -> None:
        lineup = self._lineup
        is_ready = lineup.team_count >= 2
        size = f"{lineup.team_count:,} files make up to {lineup.game_count:,} games."
        note = size if is_ready else "It takes two teams or more."
        tips = (
            "Every team plays every other on both sides, while you carry on",
            "Stop, and keep the games played so far",
        )
        if parts.draw_start(ui, "tournament", note, tips, self.run, is_ready=is_ready):
            folder = parts.dated_folder(self._home, lineup.entries.sources)
            self._services.dialogs.attempt(
                "Can't start the tournament", lambda: self._start(lineup.plan(folder))
            )

    def _draw_earlier(self, ui: Widgets) -> None:
        ui.heading(icons.ICON_FA_CLOCK_ROTATE_LEFT, "Results")
        dialogs = self._services.dialogs
        current = self.view.folder.path.name if self.view else "Earlier tournaments"
        labels = [*(folder.name for folder in self._earlier), _FROM_FOLDER]
        tip = "Show an earlier tournament, or one from the command line"
        picked = ui.chooser("Earlier", tip, current, labels)
        if picked == len(self._earlier):
            dialogs.open(FolderPicker("Open a tournament's folder", self._kind, self._open))
        elif picked is not None:
            dialogs.attempt("Can't open that tournament", lambda: self._open(self._earlier[picked]))

    def _draw_welcome(self, ui: Widgets, box: Rect) -> None:
        if self.run:
            title = "The games are under way"
            advice = "Train or watch battles meanwhile. The standings will appear here."
        else:
            title = "Who is the best of them all?"
            advice = "Enter two teams or more on the left, then press Start tournament."
        parts.draw_welcome(ui, box, self.icon, title, advice)


def _draw_progress(ui: Widgets, run: TournamentRun) -> None:
    played = f"{run.done:,} of {run.total:,} games played" if run.total else "Reading the teams…"
    with ui.font(theme.LARGE, bold=True):
        ui.label("Stopping…" if run.is_stopping else played)
    parts.draw_bar(ui, run.done, run.total)
