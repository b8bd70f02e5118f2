"""The dialog that asks which rules a new team plays under, and how it is wired."""

from collections.abc import Callable, Mapping

from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, answer_row
from drillyard_app.window.gui.widgets import Look, Widgets, enter_pressed
from drillyard_sim.rules import RULES, Rules
from rtneat.core.settings import Start

_RULES = {
    "standard": "Drillyard's own game. Soldiers learn to aim, and their shots fly and can miss.",
    "opennero-2011": "The rules of OpenNERO's 2011 tournament. Choose these to fight its teams.",
}
_STARTS: dict[Start, str] = {"full": "Fully wired", "one-link": "One link"}
_WIRINGS = {
    "Fully wired": "Every sense starts linked to every action. This learns fastest.",
    "One link": "Evolution picks the senses (FS-NEAT). Slower, but the brains are easy to read.",
}


class NewTeamDialog:
    title = "Start a new team"
    width: float = 560

    def __init__(self, rules: Rules, start: Start, recruit: Callable[[Rules, Start], None]) -> None:
        self._rules, self._wiring, self._recruit = rules.name, _STARTS[start], recruit

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        ui.paragraph("A team keeps its rules for life, and meets only teams of the same rules.")
        self._rules = _choose(ui, "Rules", _RULES, self._rules)
        self._wiring = _choose(ui, "Wiring", _WIRINGS, self._wiring)
        recruit = Answer("Recruit", "Start again with untrained recruits (Enter)")
        answer = answer_row(ui, [recruit, CANCEL]) or (recruit if enter_pressed() else None)
        if answer:
            dialogs.close(self)
        if answer is recruit:
            start = next(start for start, name in _STARTS.items() if name == self._wiring)
            self._recruit(RULES[self._rules], start)


def _choose(ui: Widgets, title: str, options: Mapping[str, str], chosen: str) -> str:
    """A button for each option, and under them what the chosen one means."""
    ui.reserve(2)
    with ui.font(theme.SMALL, bold=True):
        ui.label(title.upper(), theme.MUTED)
    width = ui.share(len(options))
    for index, (name, about) in enumerate(options.items()):
        if index:
            imgui.same_line()
        look: Look = "chosen" if name == chosen else "plain"
        if ui.button(f"{title}: {name}", about, text=name, width=width, height=36, look=look):
            chosen = name
    ui.paragraph(options[chosen])
    return chosen
