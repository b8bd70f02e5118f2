"""The Tournament screen, whose games run in the background: a round robin, or sparring."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Look, Widgets
from drillyard_app.window.library import Choice
from drillyard_app.window.services import Services
from drillyard_app.window.sparring.pane import SparringPane
from drillyard_app.window.tournament.round_robin import RoundRobinPane
from drillyard_sim.team import Team

_PANEL_WIDTH = 272.0


class TournamentScreen:
    name, icon = "Tournament", icons.ICON_FA_TROPHY
    tip = "Rank many teams in a round robin, or evolve one by sparring against them"

    def __init__(self, services: Services, trainees: Choice[Team] | None = None) -> None:
        self.round_robin = RoundRobinPane(services)
        self.sparring = SparringPane(services, trainees)
        self._pane: RoundRobinPane | SparringPane = self.round_robin
        self.stage: BaseStage | None = None

    def enter(self) -> None:
        self._pane.enter()

    def spar(self, team: Team) -> None:
        """Show sparring, ready to start from this team."""
        self._pane = self.sparring
        self.sparring.lineup.start_from(team)
        self.enter()

    def update(self) -> None:
        self.round_robin.update()
        self.sparring.update()

    def close(self) -> None:
        self.round_robin.close()
        self.sparring.close()

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Tournament set-up", area.left_strip(_PANEL_WIDTH)):
            self._draw_switch(ui)
            self._pane.draw_setup(ui)
        self._pane.draw(ui, area.inset(left=_PANEL_WIDTH))
        self.stage = self._pane.stage  # only here, so that what is painted has been laid out

    def _draw_switch(self, ui: Widgets) -> None:
        half = ui.share(2)

        def offer(name: str, tip: str, pane: RoundRobinPane | SparringPane) -> None:
            look: Look = "chosen" if pane is self._pane else "plain"
            if ui.button(name, tip, icon=pane.icon, width=half, look=look):
                self._pane = pane
                self.enter()

        offer("Round robin", "Let every team play every other, and rank them", self.round_robin)
        imgui.same_line()
        offer("Sparring", "Evolve a team on the results of whole battles", self.sparring)
