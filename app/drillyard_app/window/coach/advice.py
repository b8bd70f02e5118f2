"""The Coach tab's section on advice."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.coach.advice_editor import AdviceEditor
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.session import Session
from drillyard_sim.coaching.advice_neurons import advised_members
from drillyard_sim.commands import Advise
from drillyard_sim.engine.constants import BLUE


class AdviceSection:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.editor = AdviceEditor(session)  # it keeps its text while it is closed

    def draw(self, ui: Widgets) -> None:
        session = self._session
        advised = advised_members(session.training.world.pools[BLUE].genomes)
        ui.heading(icons.ICON_FA_LIGHTBULB, "Advice")
        ui.paragraph(
            f"{advised:,} of {session.training.population:,} brains carry advice."
            if advised
            else "Write rules that become neurons."
        )
        width = ui.share(2)
        tip = "Write rules such as: if wall_ahead > 0.5 then turn left"
        if ui.button("Write advice", tip, text="Write…", icon=icons.ICON_FA_PEN, width=width):
            session.services.dialogs.open(self.editor)
            self.editor.field.focus()
        imgui.same_line()
        tip = "Take the advice's neurons out of every brain"
        icon, enabled = icons.ICON_FA_ERASER, bool(advised)
        if ui.button("Forget advice", tip, text="Forget", icon=icon, width=width, enabled=enabled):
            session.send(Advise("forget"))
