"""The game: its screens, and the bar above them."""

from pathlib import Path

from imgui_bundle import imgui

from drillyard_app.window import transport
from drillyard_app.window.arena.painter import Painter
from drillyard_app.window.battle.screen import BattleScreen
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Look, Widgets, shortcut
from drillyard_app.window.library import Choice, scenario_file
from drillyard_app.window.services import Screen, Services
from drillyard_app.window.tournament.screen import TournamentScreen
from drillyard_app.window.train.screen import TrainScreen
from drillyard_sim.files.scenarios import load_scenario
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

_BAR_HEIGHT = 44.0


class Game:
    def __init__(self, painter: Painter, file: Path | None, seed: int | None) -> None:
        self.services = services = Services(
            painter, seed, self._watch_battle, lambda: self.train.session.scenario
        )
        self.has_quit = False
        self.train: TrainScreen = TrainScreen(services, self._fight_now)
        trainees = Choice("The team in training", self.train.session.team)
        self.battle = BattleScreen(services, trainees, lambda: self._show(self.train))
        self.tournament = TournamentScreen(services)
        self._screens: list[Screen] = [self.train, self.battle, self.tournament]
        self.screen: Screen = self.train
        self._laid_out: Screen = self.screen
        if file:
            services.dialogs.attempt("Can't open that file", lambda: self._open(file))

    def update(self, elapsed: float, draw_seconds: float) -> None:
        self.tournament.update()
        # Time stands still behind a dialog, so what it asks about stays true.
        if (stage := self.screen.stage) and not self.services.dialogs.is_open:
            # A drag must follow the pointer, so the sim doesn't get the time of skipped frames.
            stage.pacer.update(stage, elapsed, 0 if imgui.is_any_mouse_down() else draw_seconds)

    def draw(self, ui: Widgets, area: Rect) -> None:
        self._draw_bar(ui, area.top_strip(_BAR_HEIGHT))
        self._laid_out = self.screen  # which may hand over to another as it draws
        self.screen.draw(ui, area.inset(top=_BAR_HEIGHT))
        if notice := self.services.notice:
            ui.toast(notice, area)
        if shortcut(imgui.Key.q, ctrl=True):
            self.ask_to_quit()
        self.services.dialogs.draw(ui, area)

    def paint_arena(self) -> None:
        if stage := self._laid_out.stage:
            stage.paint()

    def close(self) -> None:
        self.tournament.close()

    def ask_to_quit(self) -> None:
        self.services.dialogs.close_all()
        session = self.train.session
        session.protect_training("Quit", lambda: session.protect_exercises(self._quit))

    def _quit(self) -> None:
        self.has_quit = True

    def _open(self, file: Path) -> None:
        session = self.train.session
        if not self.services.library.scenarios.matches(file.name):
            session.load_team(file)
        elif (scenario := load_scenario(file)).is_battle_map:
            self.battle.match.change(map=scenario_file(file))
            self._show(self.battle)
        else:
            session.start_afresh(scenario)

    def _show(self, screen: Screen) -> None:
        if screen is not self.screen:
            self.screen = screen
            screen.enter()

    def _watch_battle(self, blue: Team, red: Team, scenario: Scenario, seed: int) -> None:
        self.battle.watch(blue, red, scenario, seed)
        self.screen = self.battle

    def _fight_now(self) -> None:
        if self.services.dialogs.attempt("Can't start the battle", self.battle.fight_now):
            self.screen = self.battle

    def _draw_bar(self, ui: Widgets, bar: Rect) -> None:
        with ui.panel("Bar", bar, padding=(theme.PADDING, (bar.height - CONTROL_HEIGHT) / 2)):
            fill(bar.bottom_strip(1), theme.BORDER)
            with ui.font(theme.LARGE, bold=True):
                ui.write("DRILLYARD", ui.reserve(CONTROL_HEIGHT, 112), theme.ACCENT)
            for screen in self._screens:
                imgui.same_line()
                look: Look = "chosen" if screen is self.screen else "quiet"
                if ui.button(screen.name, screen.tip, icon=screen.icon, look=look):
                    self._show(screen)
            if stage := self.screen.stage:
                imgui.same_line(bar.width - theme.PADDING - transport.WIDTH)
                transport.draw_transport(ui, stage.pacer, stage)
