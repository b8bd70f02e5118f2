"""A battle on the ladder, and after a loss the reasons for it."""

from collections.abc import Callable
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window import busy
from drillyard_app.window.battle import report_panel
from drillyard_app.window.battle.field import draw_field
from drillyard_app.window.battle.report_panel import ReportPanel
from drillyard_app.window.battle.stage import LiveStage
from drillyard_app.window.editing.presets import exercise_against
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_sim.campaign.debrief import Finding, debrief
from drillyard_sim.campaign.files import Rival
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.replays.replay import Replay
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

_PANEL_WIDTH = 290.0
_MOST_FINDINGS = 2


class BoutExits(NamedTuple):
    drill: Callable[[Scenario, Team | None], None]  # None is the team in training
    watch_replay: Callable[[Replay], None]


class Bout:
    def __init__(
        self,
        stage: LiveStage,
        recorder: Recorder,
        rival: Rival,
        is_trainees: bool,
        exits: BoutExits,
    ) -> None:
        self.stage, self.recorder, self.rival, self._exits = stage, recorder, rival, exits
        self._pupil = None if is_trainees else recorder.battle.blue
        self.report: ReportPanel | None = None
        self._findings: list[tuple[Finding, Scenario]] = []
        stage.show(recorder)
        stage.pacer.paused = False

    @property
    def is_won(self) -> bool:
        return bool(self.report and self.report.replay.winner == "blue")

    def conclude(self) -> None:
        replay = busy.uninterrupted("", self.recorder.finish)
        self.report, self.stage.lights_falls = ReportPanel(replay), True
        findings = [] if self.is_won else busy.uninterrupted("", debrief, replay)[:_MOST_FINDINGS]
        self._findings = [(finding, finding.exercise()) for finding in findings]

    def draw(self, ui: Widgets, area: Rect, draw_ways_on: Callable[[Widgets], None]) -> None:
        with ui.panel("Debrief", area.left_strip(_PANEL_WIDTH)):
            self._draw_outcome(ui)
            ui.heading(icons.ICON_FA_STAIRS, "The ladder")
            if any(self.recorder.battle.blue.weapons):
                ui.warning("Your team is armed, but here everyone has the rifle.")
            draw_ways_on(ui)
        field = area.inset(left=_PANEL_WIDTH)
        if report := self.report:
            with ui.panel("Ladder report", field.right_strip(report_panel.WIDTH)):
                report.draw_verdict(ui)
                tip = "Play it back on the Battle screen, where it can also be saved"
                if ui.button("Watch replay", tip, icon=icons.ICON_FA_FILM, width=FULL_WIDTH):
                    self._exits.watch_replay(report.replay)
                report.draw(ui, self.stage)
            field = field.inset(right=report_panel.WIDTH)
        with ui.panel("Ladder field", field, padding=(0, 0)):
            draw_field(ui, self.stage, field)

    def _draw_outcome(self, ui: Widgets) -> None:
        battle = self.recorder.battle
        if not self.report:
            ui.heading(icons.ICON_FA_SHIELD_HALVED, "Your rival")
            with ui.font(theme.LARGE, bold=True):
                ui.label(battle.red.name)
            ui.paragraph(self.rival.about)
            return
        loss = "A draw" if self.report.replay.winner == "draw" else "Defeat"
        with ui.font(theme.HUGE, bold=True):
            ui.label(*(("Victory!", theme.ACCENT) if self.is_won else (loss, theme.NEGATIVE)))
        if self.is_won:
            ui.paragraph(f"{battle.blue.name} beat {battle.red.name}.", theme.TEXT)
            return
        ui.heading(icons.ICON_FA_MAGNIFYING_GLASS, "What went wrong")
        for number, (finding, exercise) in enumerate(self._findings, 1):
            with ui.font(theme.LARGE, bold=True):
                ui.label(finding.title, theme.WARNING)
            ui.paragraph(finding.evidence, theme.TEXT)
            if ui.button(
                f"Exercise {number}",
                exercise.description,
                text=f"Train: {exercise.name}",
                icon=icons.ICON_FA_DUMBBELL,
                width=FULL_WIDTH,
                look="primary" if number == 1 else "plain",
            ):
                self._exits.drill(exercise, self._pupil)
            ui.reserve(4)
        tip, icon = "An exercise on this map, against this rival's own brains", icons.ICON_FA_USERS
        if ui.button("Train against these soldiers", tip, icon=icon, width=FULL_WIDTH):
            self._exits.drill(exercise_against(battle.red, battle.scenario), self._pupil)
        if self._pupil:
            with ui.font(theme.SMALL):
                ui.paragraph(
                    f"{self._pupil.name} goes into training. Your run stays under History."
                )
