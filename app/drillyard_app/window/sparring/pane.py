"""Sparring in the window: start it, follow it, cancel it and resume it."""

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.places import home_folder
from drillyard_app.window.battle.stage import LiveStage
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import Choice
from drillyard_app.window.services import Services
from drillyard_app.window.sparring.background import SparringRun
from drillyard_app.window.sparring.lineup import SparringLineup, roughly
from drillyard_app.window.sparring.view import SparringView
from drillyard_app.window.tournament import parts
from drillyard_app.window.tournament.pane import BackgroundPane
from drillyard_sim.sparring.folder import RECORD_NAME, SparringFolder
from drillyard_sim.team import Team


class SparringPane(BackgroundPane[SparringRun]):
    icon = icons.ICON_FA_HAND_FIST

    def __init__(self, services: Services, trainees: Choice[Team] | None) -> None:
        super().__init__(services, "sparring", home_folder() / "sparring", RECORD_NAME)
        self.lineup = SparringLineup(services, trainees)
        self.view: SparringView | None = None

    @property
    def stage(self) -> LiveStage | None:
        return self.view.stage if self.view else None

    def enter(self) -> None:
        """What a quit or a kill cut short is shown at once."""
        self._list()
        if self._earlier and not self.view and not self.run:
            folder = SparringFolder(self._earlier[0])
            if folder.has_journal:
                self._attempt_to_open(folder)

    def update(self) -> None:
        super().update()
        if self.run and (news := self.run.news):
            self.view = self.view or SparringView(self._services, self.run.folder, news)
            self.view.record = news

    def draw_setup(self, ui: Widgets) -> None:
        self._draw_earlier(ui)
        self.lineup.draw(ui, parts.START_HEIGHT)
        is_ready = self.lineup.opponents.team_count > 0
        note = f"It takes {roughly(self.lineup.seconds)}." if is_ready else "Add an opponent first."
        tips = (
            "Evolve a team against these opponents, while you carry on",
            "Stop, and put the best so far in your library. It can be resumed.",
        )
        if parts.draw_start(ui, "sparring", note, tips, self.run, is_ready=is_ready):
            self._services.dialogs.attempt("Can't start sparring", self._start)

    def draw(self, ui: Widgets, box: Rect) -> None:
        if self.view:
            self.view.draw(ui, box, self.run, self._resume)
            return
        title = "Reading the teams…" if self.run else "Breed a team that wins"
        advice = "Add opponents on the left, then press Start sparring."
        with ui.panel("Sparring welcome", box):
            fill(box.left_strip(1), theme.BORDER)
            parts.draw_welcome(ui, box, self.icon, title, self.run.notice if self.run else advice)

    def _list(self) -> None:
        self.lineup.refresh()
        super()._list()

    def _start(self) -> None:
        folder = SparringFolder(parts.dated_folder(self._home, self.lineup.opponents.sources))
        self.run, self.view = SparringRun(folder, self.lineup.request()), None

    def _resume(self) -> None:
        assert self.view
        self.run = SparringRun(self.view.folder, None, self.view.record.standing.matches)

    def _conclude(self, run: SparringRun) -> None:
        if run.folder.exists:
            record = run.folder.read()
            self.view = self.view or SparringView(self._services, run.folder, record)
            self.view.record = record
            self.view.save_best()

    def _attempt_to_open(self, folder: SparringFolder) -> None:
        def show() -> None:
            self.view = SparringView(self._services, folder, folder.read())

        self._services.dialogs.attempt("Can't open that sparring", show)

    def _draw_earlier(self, ui: Widgets) -> None:
        if self.run or not self._earlier:
            return
        ui.heading(icons.ICON_FA_CLOCK_ROTATE_LEFT, "Results")
        current = self.view.folder.path.name if self.view else "Earlier sparring"
        tip, labels = "Show or resume an earlier sparring", [each.name for each in self._earlier]
        if (picked := ui.chooser("Earlier sparring", tip, current, labels)) is not None:
            self._attempt_to_open(SparringFolder(self._earlier[picked]))
