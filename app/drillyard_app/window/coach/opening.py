"""What becomes of a course, advice, an example or an experiment that is opened or dropped."""

from pathlib import Path

from drillyard_app.window.coach.course_control import (
    start_course,
)
from drillyard_app.window.coach.course_dialog import CourseDialog
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.train.session import Session
from drillyard_sim.coaching.advice import load_advice
from drillyard_sim.coaching.example import Example
from drillyard_sim.commands import Advise, Imitate
from drillyard_sim.courses.course import Course
from drillyard_sim.files.kinds import AdviceFile, Content, describe

_PREVIEW_LINES = 12


def offer_coaching(session: Session, path: Path, content: Content, *, at_start: bool) -> None:
    """Advice and examples can't be undone, so the player is asked first."""
    dialogs, rules = session.services.dialogs, session.first_team.rule_set
    if isinstance(content, Course) and at_start:
        start_course(session, content)
    elif isinstance(content, Course):
        dialogs.open(CourseDialog(session, path))
    elif isinstance(content, AdviceFile):
        advice = Advise(load_advice(path, rules))
        lines = advice.text.strip().splitlines()
        text = "\n".join(lines[:_PREVIEW_LINES] + ["…"] * (len(lines) > _PREVIEW_LINES))
        give = Answer("Give advice", "Graft it on every brain", lambda: session.send(advice))
        dialogs.open(Question(f"Advise {session.team_name}?", text, [give, CANCEL], 600))
    elif isinstance(content, Example):
        content.check_fits(rules)
        imitation = Imitate(content)
        teach = Answer("Imitate", "Train the team to do the same", lambda: session.send(imitation))
        text = f"{path.name} holds {content.describe()}."
        dialogs.open(Question(f"Teach {session.team_name} this example?", text, [teach, CANCEL]))
    else:
        text = (
            f"{path.name} is {describe(content)}.\n\nExperiments run without a window:\n"
            f'drillyard experiment "{path}" --out results\n\n'
            "Each file in results/runs then plays one of its runs here."
        )
        close = Answer("OK", "Close this message (Enter)")
        dialogs.open(Question("This is an experiment", text, [close], 600))
