"""Testing a frozen copy of the team in training, while training goes on."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.insight.report_card import ReportCard, draw_start, version_before
from drillyard_app.window.train.session import Session
from drillyard_sim.insight.papers import TRAINED, UNSEEN, card_papers, exam_papers, verdict
from drillyard_sim.insight.sitting import Sitting

_TIPS = {
    TRAINED: "The share of lives that meet the goal in the exercise as it stands",
    UNSEEN: "The same, with the exercise rotated, mirrored and shifted",
}


class Exams:
    def __init__(self, session: Session) -> None:
        self._session, self._training = session, session.training
        self.exam: Sitting | None = None
        self.card = ReportCard()
        self._exam_caption = self._card_caption = ""

    def update(self) -> None:
        if self._session.training is not self._training:  # results belong to one team
            self._training = self._session.training
            self.close()

    def close(self) -> None:
        if self.exam:
            self.exam.stop()
        self.exam = None
        self.card.close()

    def draw(self, ui: Widgets) -> None:
        session = self._session
        self._draw_exam(ui)
        if self.card.draw(ui, self._card_caption):
            session.services.dialogs.attempt("Can't run the drills", self._start_card)

    def _start_card(self) -> None:
        team, previous = self._session.team(), self._previous_save()
        self._card_caption = f"Success at {clock(self._session.trained_seconds)}"
        self.card.start(lambda: card_papers(team, previous))

    def _start_exam(self) -> None:
        team, scenario = self._session.team(), self._session.scenario
        self.exam = Sitting(lambda: exam_papers(team, scenario))
        self._exam_caption = f"{scenario.name}, at {clock(self._session.trained_seconds)}"

    def _previous_save(self) -> Path | None:
        """A team that has just been saved would only be compared with itself."""
        path = self._session.team_path
        return version_before(path) if path and not self._session.has_unsaved_training else path

    def _draw_exam(self, ui: Widgets) -> None:
        session, scenario = self._session, self._session.scenario
        ui.heading(icons.ICON_FA_GRADUATION_CAP, "Exam")
        tip = "Test the team, frozen, on layouts that it hasn't seen. Training goes on meanwhile."
        if draw_start(ui, "Sit the exam", tip, self.exam, enabled=scenario.goal.is_set):
            session.services.dialogs.attempt("Can't start the exam", self._start_exam)
        if not self.exam:
            with ui.font(theme.SMALL):
                ui.paragraph(
                    "Find out whether the team has learned a skill, or only this layout."
                    if scenario.goal.is_set
                    else "An exam counts the lives that meet the goal. Give the exercise one."
                )
            return
        with ui.font(theme.SMALL):
            ui.label(self._exam_caption, theme.MUTED)
        for paper, tip in _TIPS.items():
            result = self.exam.results.get(paper)
            ui.reading(paper[0], f"{result.success_rate:.0%}" if result else "…", tip)
        if self.exam.is_complete:
            with ui.font(theme.SMALL):
                ui.paragraph(verdict(self.exam.results), theme.TEXT)
