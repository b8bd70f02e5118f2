"""The dialog that asks which rules a new team plays under."""

from collections.abc import Callable

from imgui_bundle import imgui

from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, answer_row
from drillyard_app.window.gui.widgets import Widgets, enter_pressed
from drillyard_sim.rules import RULES, Rules

_ABOUT = {
    "standard": "Drillyard's own game. Soldiers learn to aim, and their shots fly and can miss.",
    "opennero-2011": "The rules of OpenNERO's 2011 tournament. Choose these to fight its teams.",
}


class NewTeamDialog:
    title = "Start a new team"
    width: float = 480

    def __init__(self, rules: Rules, recruit: Callable[[Rules], None]) -> None:
        self._rules, self._recruit = rules, recruit

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        ui.paragraph("A team keeps its rules for life, and meets only teams of the same rules.")
        width = ui.share(len(RULES))
        for index, (name, rules) in enumerate(RULES.items()):
            if index:
                imgui.same_line()
            lit = rules is self._rules
            if ui.button(
                f"Rules: {name}",
                _ABOUT[name],
                text=name,
                width=width,
                height=36,
                look="chosen" if lit else "plain",
            ):
                self._rules = rules
        ui.paragraph(_ABOUT[self._rules.name])
        recruit = Answer("Recruit", "Start again with untrained recruits (Enter)")
        answer = answer_row(ui, [recruit, CANCEL]) or (recruit if enter_pressed() else None)
        if answer:
            dialogs.close(self)
        if answer is recruit:
            self._recruit(self._rules)
