"""The Coach tab's section on milestones."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.text import printable
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import DropMilestone, SetMilestone
from drillyard_sim.files.names import numbered
from drillyard_sim.team import MAX_MILESTONE_NAME, Milestone

_BUTTON_WIDTH, _DROP_WIDTH = 56.0, 26.0
_ROOM_FOR_A_NUMBER = 5


class MilestonesSection:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._name = ""

    def draw(self, ui: Widgets) -> None:
        session, milestones = self._session, self._session.training.milestones
        settings = session.scenario.evolution
        ui.heading(icons.ICON_FA_FLAG_CHECKERED, "Milestones")
        ui.paragraph(
            f"{settings.milestone_rate:.0%} of children have a parent from these, which keeps "
            "their skills alive."
            if milestones
            else "Keep today's skill from being forgotten in the next exercise."
        )
        taken = {each.name for each in milestones}
        exercise = printable(session.scenario.name)[: MAX_MILESTONE_NAME - _ROOM_FOR_A_NUMBER]
        offered = numbered(exercise.strip() or "Milestone", taken.__contains__)
        width = ui.share(1) - _BUTTON_WIDTH - theme.GAP
        tip = "A name for the skill that the team has now"
        self._name, entered = ui.text_field(
            "Milestone name", tip, self._name, hint=offered, width=width
        )
        imgui.same_line()
        tip = f"Keep the best {settings.milestone_size} brains, whose offspring then keep arriving"
        if not (ready := session.training.eligible_share > 0):
            tip = "Wait until someone has finished a life in this exercise"
        if (
            ui.button("Set milestone", tip, text="Set", width=_BUTTON_WIDTH, enabled=ready)
            or entered
        ):
            name = numbered(self._name.strip() or offered, taken.__contains__)
            session.send(SetMilestone(name))
            if session.training.milestones != milestones:
                session.services.announce(f"Kept the best brains as {name}")
                self._name = ""
        for number, milestone in enumerate(milestones, 1):
            self._draw_pool(ui, number, milestone)

    def _draw_pool(self, ui: Widgets, number: int, milestone: Milestone) -> None:
        ui.write(milestone.name, ui.reserve(22, ui.share(1) - _DROP_WIDTH - theme.GAP))
        rate = milestone.success_rate
        then = "" if rate is None else f", when {rate:.0%} of lives met its goal"
        ui.register(
            f"Milestone {number}", f"{len(milestone.brains)} brains from {milestone.exercise}{then}"
        )
        imgui.same_line()
        if ui.button(
            f"Drop milestone {number}",
            "Drop this pool, and let the team forget its skill",
            icon=icons.ICON_FA_XMARK,
            text="",
            width=_DROP_WIDTH,
            height=22,
            look="quiet",
        ):
            self._ask_to_drop(milestone.name)

    def _ask_to_drop(self, name: str) -> None:
        session = self._session
        drop = Answer(
            "Drop it", "Only a rewind brings it back", lambda: session.send(DropMilestone(name))
        )
        text = f"The brains of {name} will have no more offspring."
        session.services.dialogs.open(Question("Drop this milestone?", text, [drop, CANCEL]))
