"""Choosing a course, reading its stages, and starting it."""

from functools import partial
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.coach.course_control import (
    join_course,
    start_course,
)
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, answer_row
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.widgets import ROW_HEIGHT, Widgets
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.winding import game_clock
from drillyard_sim.courses.course import Course, Stage
from drillyard_sim.errors import UserError
from drillyard_sim.files.courses import load_course
from drillyard_sim.rules import Rules

_OPEN_WIDTH = 96.0
_ROWS = 6


def ending_of(stage: Stage) -> str:
    if stage.success is None:
        return game_clock(stage.ticks)
    return f"until {stage.success:.0%}, at most {game_clock(stage.ticks)}"


def contents_of(stage: Stage) -> str:
    added, steps = len(stage.walls) + len(stage.enemies), len(stage.steps)
    parts = [
        f"Loads {stage.scenario.name}" if stage.scenario else "Keeps the arena",
        f"sets {', '.join(stage.settings)}" * bool(stage.settings),
        f"places {added} more" * bool(added),
        "gives advice" * (stage.advice is not None),
        "shows an example" * (stage.example is not None),
        f"makes {steps:,} timed {'change' if steps == 1 else 'changes'}" * bool(steps),
        f"ends with the milestone {stage.milestone}" * (stage.milestone is not None),
    ]
    return "; ".join(filter(None, parts))


class CourseDialog:
    title = "Play a course"
    width: float = 600

    def __init__(self, session: Session, path: Path | None = None) -> None:
        self._session, self._files = session, session.services.library.courses
        self._paths = [*self._files.shipped, *self._files.own_files()]
        self._choose(path or self._paths[0])

    def _choose(self, path: Path) -> None:
        self._path, self._problem = path, ""
        self._course: Course | None = None
        try:
            self._course = self._read()
        except UserError as error:
            self._problem = str(error)

    def _read(self, rules: Rules | None = None) -> Course:
        return busy.cancellable("Reading the course", load_course, self._path, rules)

    def _label(self, path: Path) -> str:
        if path in self._files.shipped:
            return f"{path.stem.replace('-', ' ').capitalize()} (shipped)"
        return path.name

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        picked = ui.chooser(
            "Course",
            "The shipped courses, and your own",
            self._label(self._path),
            [self._label(path) for path in self._paths],
            width=ui.share(1) - _OPEN_WIDTH - theme.GAP,
        )
        if picked is not None:
            self._choose(self._paths[picked])
        imgui.same_line()
        tip, icon = "Open a course file from any folder", icons.ICON_FA_FOLDER_OPEN
        if ui.button("Open course", tip, text="Open…", icon=icon, width=_OPEN_WIDTH):
            dialogs.open(FilePicker("Open a course", self._files, self._choose))
        if course := self._course:
            self._draw_course(ui, course)
        else:
            ui.paragraph(self._problem, theme.WARNING)
        self._draw_answers(ui, dialogs)

    def _draw_course(self, ui: Widgets, course: Course) -> None:
        recorded = "It has its own seed, so a new run gives the same team every time."
        ui.paragraph(course.description[:400] or recorded * (course.seed is not None))
        with ui.scrolling("Stages", _ROWS * ROW_HEIGHT + 12):
            for number, stage in enumerate(course.stages, 1):
                text = f"{number}.  {stage.name}"
                ui.row(f"Stage {number}", contents_of(stage), text, note=ending_of(stage))

    def _draw_answers(self, ui: Widgets, dialogs: Dialogs) -> None:
        session, course = self._session, self._course
        own = f"its own team, {course.team.name}" if course and course.team else "recruits"
        answers = [
            Answer(
                "Train this team",
                f"Put {session.team_name} through it, from now",
                lambda: join_course(session, self._read(session.first_team.rule_set)),
                course is not None,
            ),
            Answer(
                "Play in a new run",
                f"Begin with {own}. This run is kept under History.",
                partial(start_course, session, course) if course else None,
                course is not None,
            ),
        ]
        if course and course.seed is not None:  # a recorded run is meant to be played as it was
            answers.reverse()
        answer = answer_row(ui, [*answers, CANCEL])
        if answer and dialogs.attempt("Can't play that course", answer.action or (lambda: None)):
            dialogs.close(self)
