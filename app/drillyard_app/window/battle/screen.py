"""The Battle screen: pick two teams and a map, watch, read the report, and play it back."""

import math
from collections.abc import Callable
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.battle import report_panel
from drillyard_app.window.battle.field import draw_field
from drillyard_app.window.battle.lineup_panel import LineupPanel
from drillyard_app.window.battle.match import Match, default_map
from drillyard_app.window.battle.report_panel import ReportPanel
from drillyard_app.window.battle.stage import BattleStage
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.library import Choice, in_memory
from drillyard_app.window.replay.saving import draw_save_button
from drillyard_app.window.replay.viewer import Viewer
from drillyard_app.window.services import Services
from drillyard_app.window.sounds import Sounds
from drillyard_sim.files.replays import load_replay
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.replays.replay import Replay
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

_PANEL_WIDTH = 252.0
_RETURN_SECONDS = 8.0


class BattleScreen:
    name, icon = "Battle", icons.ICON_FA_SHIELD_HALVED
    tip = "Watch two teams fight, or a replay. Training waits meanwhile."

    def __init__(
        self, services: Services, trainees: Choice[Team], back_to_training: Callable[[], None]
    ) -> None:
        self._services = services
        self._trainees = trainees
        self._back_to_training = back_to_training
        self.sounds = Sounds()
        self.viewer: Viewer | None = None
        self.match = Match(services, self.sounds, trainees, self._close_viewer)
        self.stage: BattleStage = self.match.stage
        self._lineup = LineupPanel(services, self.match, trainees)
        self._report: tuple[Recorder, ReportPanel] | None = None
        self._seconds_to_return: float | None = None  # set while a Fight now is on

    def enter(self) -> None:
        self._lineup.list_choices()
        self._seconds_to_return = None
        if self.match.is_waiting and not self.viewer:
            self._lineup.attempt(lambda: self._line_up(self.match.lineup.blue))

    def fight_now(self) -> None:
        """Send in the team in training, and go back to training when it is over."""
        self._line_up(self._trainees)
        self._show_match()
        self.match.start()
        self._seconds_to_return = _RETURN_SECONDS

    def watch(self, blue: Team, red: Team, scenario: Scenario, seed: int) -> None:
        """Show exactly this game."""
        self.match.change(
            seed,
            blue=in_memory(blue.name, blue),
            red=in_memory(red.name, red),
            map=in_memory(scenario.name, scenario),
            army=None,
            custom_weapons=None,
        )
        self._show_match()
        self.match.start()

    def send_in(self, team: Team) -> None:
        """Line a team up as blue, with an opponent and the default map of its rules."""
        blue = in_memory(team.name, team)
        self.match.change(blue=blue, red=self.match.opponent_for(blue), map=default_map(team))
        self._show_match()

    def open_replay(self, path: Path) -> None:
        self.view(busy.cancellable("Reading the replay", load_replay, path), is_news=True)

    def draw(self, ui: Widgets, area: Rect) -> None:
        # Changing only here means that the stage which is painted has always been laid out.
        self.stage = self.viewer.stage if self.viewer else self.match.stage
        left, rest = area.left_strip(_PANEL_WIDTH), area.inset(left=_PANEL_WIDTH)
        if self.viewer:
            self.viewer.draw(ui, left, rest)
            return
        with ui.panel("Line-up", left):
            self._lineup.draw(ui)
            self._draw_open_button(ui)
        if self.match.battle.is_over:
            with ui.panel("Report", rest.right_strip(report_panel.WIDTH)):
                self._draw_report(ui)
            rest = rest.inset(right=report_panel.WIDTH)
        with ui.panel("Field", rest, padding=(0, 0)):
            advice = "Pick the teams on the left, then press Fight." * self.match.is_waiting
            draw_field(ui, self.match.stage, rest, advice)
        if imgui.is_mouse_clicked(0) and (self.match.battle.is_over or self.match.is_waiting):
            self._seconds_to_return = None  # whoever is looking round wants to stay

    def _line_up(self, blue: Choice[Team]) -> None:
        """Red stays, unless it is only standing in for an opponent."""
        if self.match.lineup.red is not self._trainees:
            self.match.change(blue=blue)
        else:
            self.match.change(blue=blue, red=self.match.opponent_for(blue))

    def _show_match(self) -> None:
        self._lineup.list_choices()
        self.stage, self._seconds_to_return = self.match.stage, None

    def view(self, replay: Replay, is_news: bool = False) -> None:
        self.viewer = Viewer(self._services, self.sounds, replay, self._back_to_lineup)
        self.viewer.hides_result = is_news

    def _back_to_lineup(self) -> None:
        self._close_viewer()
        self.enter()

    def _close_viewer(self) -> None:
        self.viewer = None

    def _draw_open_button(self, ui: Widgets) -> None:
        tip = "Watch a saved battle. Every battle can be saved when it is over."
        if ui.button("Open a replay", tip, icon=icons.ICON_FA_FOLDER_OPEN, width=FULL_WIDTH):
            kind = self._services.library.replays
            self._services.dialogs.open(FilePicker("Open a replay", kind, self.open_replay))

    def _draw_report(self, ui: Widgets) -> None:
        recorder, stage = self.match.recorder, self.match.stage
        if self._report is None or self._report[0] is not recorder:
            self._report = recorder, ReportPanel(busy.uninterrupted("", recorder.finish))
            stage.lights_falls = True
        report, half = self._report[1], ui.share(2)
        report.draw_verdict(ui)
        tip = "Play it back: scrub, slow down, follow a soldier, export a GIF"
        if ui.button("Watch replay", tip, icon=icons.ICON_FA_FILM, width=half):
            self.view(report.replay)
        imgui.same_line()
        draw_save_button(ui, self._services, report.replay, half)
        tip = "Fight again, from new starting places"
        rematch = ui.button("Rematch", tip, icon=icons.ICON_FA_ROTATE_RIGHT, width=half)
        imgui.same_line()
        self._draw_return(ui, report.headline, half)
        report.draw(ui, stage)
        if rematch:
            self._lineup.attempt(self.match.start)

    def _draw_return(self, ui: Widgets, headline: str, width: float) -> None:
        back, countdown = "Back to training", ""
        if self._seconds_to_return is not None and not self._services.dialogs.is_open:
            self._seconds_to_return -= imgui.get_io().delta_time
            countdown = f" ({math.ceil(self._seconds_to_return)})"
        tip = "Carry on where the training stopped" + ". Click elsewhere to stay." * bool(countdown)
        clicked = ui.button(back, tip, text=back + countdown, width=width, look="primary")
        if clicked or (self._seconds_to_return is not None and self._seconds_to_return <= 0):
            self._services.announce(headline)
            self._back_to_training()
