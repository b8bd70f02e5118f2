"""The dialog in which advice is written, checked and given."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.places import home_folder
from drillyard_app.window.coach.advice_field import AdviceField
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, Question, answer_row
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.text import width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import file_stem
from drillyard_app.window.train.session import Session
from drillyard_sim.coaching import advice
from drillyard_sim.coaching.advice import AdviceError
from drillyard_sim.coaching.advice_neurons import compiled
from drillyard_sim.commands import Advise
from drillyard_sim.files.disk import write_atomically
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rules import Rules

_WIDTH, _HEIGHT, _VERDICT_HEIGHT = 1200.0, 510.0, 40.0
_AROUND_WIDTH, _AROUND_HEIGHT = 40.0, 170.0  # what a small window must leave of itself
_CLOSE = Answer("Close", "The text stays here for later (Esc)")
_WORDS = {
    "if": "Starts a rule: if SENSE > NUMBER then ORDER",
    "and": "Joins comparisons, or orders",
    "then": "Comes between the condition and its orders",
    "else if": "Another condition, for when none above it holds",
    "else": "Orders for when no condition above holds",
    "always": "Starts a rule that has no condition",
    ">": "The sense reads more than the number that follows",
    "<": "The sense reads less than the number that follows",
}
_LINE_STARTS = ("if", "else if", "else", "always")
# Each is offered to the teams that have its senses and actions.
_EXAMPLES = (
    ("Avoid walls", "if wall_ahead > 0.5 then turn left\nelse move forward\n"),
    ("Face the enemy", "if enemy_side > 0 then turn left\nelse turn right\n"),
    ("Fire when on target", "if on_target > 0 then fire\nelse hold fire\n"),
    (
        "Back off when hurt",
        "# An amount below 1 makes an order a hint.\n"
        "if wounds > 0.5 and enemy_near > 0.3 then move back\nelse move forward 0.5\n",
    ),
    ("Avoid walls", "if clear_ahead < 0.9 then turn left\nelse move forward\n"),
    (
        "Face the enemy",
        "if enemy_left > 0 then turn left\nelse if enemy_right > 0 then turn right\n"
        "else if enemy_behind > 0 then turn left\n",
    ),
    ("Stop at the flag", "if flag_ahead_left > 0.8 then move back\nelse move forward\n"),
)


class AdviceEditor:
    title = "Advice"
    width = _WIDTH

    def __init__(self, session: Session) -> None:
        self._session = session
        self.field = AdviceField()
        self._kept_text = ""  # as last loaded or saved, so that it may be replaced unasked
        self._replaces = True
        self._checked: tuple[tuple[str, str], AdviceError | int] | None = None

    @property
    def _rules(self) -> Rules:
        return self._session.training.world.rules

    @cached_property
    def _files(self) -> FileKind:
        shipped = list(advice.shipped_advice().values())
        folder = home_folder() / "advice"
        return FileKind("advice file", ".txt", icons.ICON_FA_LIGHTBULB, folder, shipped)

    def _verdict(self) -> AdviceError | int:
        """The first mistake, or else how many neurons the text makes."""
        key = self.field.text, self._rules.name
        if not self._checked or self._checked[0] != key:
            try:
                parsed = advice.parse_advice(self.field.text, self._rules)
                self._checked = key, len(compiled(parsed, self._rules).feeds)
            except AdviceError as mistake:
                self._checked = key, mistake
        return self._checked[1]

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        verdict = self._verdict()
        mistake = verdict if isinstance(verdict, AdviceError) and self.field.text.strip() else None
        bare = imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_scrollbar
        room = imgui.get_io().display_size
        self.width = min(_WIDTH, room.x - _AROUND_WIDTH)
        height = min(_HEIGHT, room.y - _AROUND_HEIGHT)
        imgui.begin_child("writing", (self.width // 2 - 30, height), 0, bare)
        self._draw_sources(ui, dialogs)
        spare = imgui.get_content_region_avail().y - _VERDICT_HEIGHT - theme.GAP
        self.field.draw(ui, spare, mistake)
        self._draw_verdict(ui, verdict, mistake)
        imgui.end_child()
        imgui.same_line(spacing=theme.PADDING)
        imgui.begin_child("names", (0, height), 0, bare)
        self._draw_names(ui)
        imgui.end_child()
        self._draw_answers(ui, dialogs, is_valid=isinstance(verdict, int))

    def _draw_sources(self, ui: Widgets, dialogs: Dialogs) -> None:
        shipped = _shipped_by_title().get(self._session.scenario.name)
        tip = "The advice that comes with this exercise"
        if ui.button(
            "For this exercise",
            tip if shipped else "No advice comes with this exercise",
            icon=icons.ICON_FA_LIGHTBULB,
            enabled=bool(shipped),
        ):
            assert shipped
            self._unless_work_is_lost(dialogs, lambda: self._load(shipped))
        imgui.same_line()
        tip, names = "Start from a short example", lambda: list(self._examples())
        if (picked := ui.chooser("Advice examples", tip, "Examples", names, width=170)) is not None:
            text = list(self._examples().values())[picked]
            self._unless_work_is_lost(dialogs, lambda: self._show(text))
        imgui.same_line()
        width = ui.share(2)
        tip, icon = "Open a file of advice", icons.ICON_FA_FOLDER_OPEN
        if ui.button("Load advice", tip, text="Load", icon=icon, width=width):
            picker = FilePicker("Load advice", self._files, self._load)
            self._unless_work_is_lost(dialogs, lambda: dialogs.open(picker))
        imgui.same_line()
        tip, icon = "Save this text, also for `drillyard train --advice`", icons.ICON_FA_FLOPPY_DISK
        has_text = bool(self.field.text.strip())
        if ui.button("Save advice", tip, text="Save", icon=icon, width=width, enabled=has_text):
            stem = file_stem(self._session.scenario.name)
            dialogs.open(FilePicker("Save the advice", self._files, self._save, save_as=stem))

    def _examples(self) -> dict[str, str]:
        return {name: text for name, text in _EXAMPLES if _fits(text, self._rules)}

    def _unless_work_is_lost(self, dialogs: Dialogs, replace: Callable[[], None]) -> None:
        def go_on() -> None:
            dialogs.attempt("Can't open that advice", replace)

        if self.field.text.strip() in ("", self._kept_text.strip()):
            go_on()
        else:
            answers = [Answer("Replace it", "Lose the text that is in the editor", go_on), CANCEL]
            dialogs.open(Question("Replace your text?", "It hasn't been saved.", answers))

    def _show(self, text: str) -> None:
        self.field.show(text)
        self._kept_text = self.field.text

    def _load(self, path: Path) -> None:
        self._show(advice.read_advice(path))

    def _save(self, path: Path) -> None:
        write_atomically(path, f"{self.field.text.rstrip()}\n".encode())
        self._kept_text = self.field.text
        self._session.services.announce(f"Saved {path.name}")

    def _draw_verdict(
        self, ui: Widgets, verdict: AdviceError | int, mistake: AdviceError | None
    ) -> None:
        if mistake:
            tip, icon = "Put the cursor at the mistake", icons.ICON_FA_TRIANGLE_EXCLAMATION
            if ui.button("Go to the mistake", tip, text=f"Line {mistake.line}", icon=icon):
                self.field.go_to(mistake)
            imgui.same_line()
            imgui.align_text_to_frame_padding()
            ui.paragraph(mistake.cause[0].upper() + mistake.cause[1:], theme.WARNING)
            return
        imgui.align_text_to_frame_padding()
        if isinstance(verdict, int):
            neurons = f"{verdict} neuron{'s' * (verdict != 1)}"
            ui.paragraph(f"{icons.ICON_FA_CHECK}  This gives each brain {neurons}.", theme.ACCENT)
        else:
            ui.paragraph("Type a rule, click on the words to the right, or start from an example.")

    def _draw_names(self, ui: Widgets) -> None:
        ui.heading("", "Words and orders")
        self._draw_chips(ui, _WORDS)
        tip = "An order. A number from 0 to 1 may follow, for how hard it pushes."
        self._draw_chips(ui, dict.fromkeys(advice.orders_of(self._rules), tip))
        ui.heading("", "Senses")
        with ui.scrolling("senses"):
            for name, reading in advice.senses_of(self._rules).items():
                if ui.row(f"Insert {name}", reading, "", height=20):
                    self.field.insert(name)
                if box := ui.controls.get(f"Insert {name}"):
                    ui.write(name, box.inset(left=6))
                    with ui.font(theme.SMALL):
                        ui.write(reading, box.inset(left=132), theme.MUTED)

    def _draw_chips(self, ui: Widgets, tips: dict[str, str]) -> None:
        spare = ui.share(len(tips)) - sum(map(width_of, tips)) / len(tips)
        for number, (words, tip) in enumerate(tips.items()):
            if number:
                imgui.same_line()
            if ui.button(f"Insert {words}", tip, text=words, width=width_of(words) + spare):
                self.field.insert(words, starts_line=words in _LINE_STARTS)

    def _draw_answers(self, ui: Widgets, dialogs: Dialogs, is_valid: bool) -> None:
        row = imgui.get_cursor_pos()
        imgui.set_cursor_pos_y(row.y + 4 + theme.GAP)
        tip = "Take earlier advice out first, with what has evolved from it. Or else add to it."
        icon = icons.ICON_FA_SQUARE_CHECK if self._replaces else icons.ICON_FA_SQUARE
        self._replaces ^= ui.button("Replace earlier advice", tip, icon=icon, look="quiet")
        imgui.set_cursor_pos(row)
        tip = "Graft it on every brain. All start a new life, and evolution keeps what helps."
        give = Answer("Give advice", tip, enabled=is_valid)
        if answer := answer_row(ui, [give, _CLOSE]):
            dialogs.close(self)
        if answer is give:
            self._session.send(Advise(self.field.text + "\nforget" * self._replaces))


def _fits(text: str, rules: Rules) -> bool:
    try:
        advice.parse_advice(text, rules)
    except AdviceError:
        return False
    return True


@lru_cache(maxsize=1)
def _shipped_by_title() -> dict[str, Path]:
    return {shipped_scenario(name).name: path for name, path in advice.shipped_advice().items()}
