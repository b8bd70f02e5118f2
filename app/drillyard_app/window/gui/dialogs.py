"""Modal dialogs inside the window. They stack, and only the top one shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from imgui_bundle import imgui

from drillyard_app.window.busy import CancelledError
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import width_of
from drillyard_app.window.gui.widgets import FIXED_WINDOW, Widgets, enter_pressed
from drillyard_sim.errors import UserError


class Dialog(Protocol):
    title: str
    width: float

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None: ...


class Dialogs:
    def __init__(self) -> None:
        self._stack: list[Dialog] = []

    @property
    def is_open(self) -> bool:
        return bool(self._stack)

    def open(self, dialog: Dialog) -> None:
        self._stack.append(dialog)

    def close(self, dialog: Dialog) -> None:
        self._stack = [other for other in self._stack if other is not dialog]

    def close_all(self) -> None:
        self._stack = []

    def attempt(self, failure_title: str, action: Callable[[], object]) -> bool:
        """Do something that a player's mistake can stop, and show the message if one does."""
        try:
            action()
        except CancelledError:
            return False
        except UserError as error:
            self.open(
                Question(failure_title, str(error), [Answer("OK", "Close this message (Enter)")])
            )
            return False
        return True

    def draw(self, ui: Widgets, area: Rect) -> None:
        if not self._stack:
            return
        dialog = self._stack[-1]
        popup = f"dialog {len(self._stack)}"
        if not imgui.is_popup_open(popup):
            imgui.open_popup(popup)
        imgui.set_next_window_pos(area.centre, imgui.Cond_.always, (0.5, 0.5))
        imgui.set_next_window_size((dialog.width, 0))
        imgui.set_next_window_size_constraints((dialog.width, 0), (dialog.width, area.height))
        imgui.push_style_var(imgui.StyleVar_.window_padding, (20, 18))
        flags = FIXED_WINDOW | imgui.WindowFlags_.always_auto_resize
        is_open, _ = imgui.begin_popup_modal(popup, None, flags)
        imgui.pop_style_var()
        if not is_open:
            return
        with ui.font(theme.LARGE, bold=True):
            ui.label(dialog.title)
        ui.reserve(2)
        dialog.draw(ui, self)
        if imgui.is_key_pressed(imgui.Key.escape, False):
            self.close(dialog)
        if not self._stack or self._stack[-1] is not dialog:
            imgui.close_current_popup()
        imgui.end_popup()


class Answer(NamedTuple):
    name: str
    tip: str
    action: Callable[[], object] | None = None
    enabled: bool = True


CANCEL = Answer("Cancel", "Leave everything as it is (Esc)")


def answer_row(ui: Widgets, answers: Sequence[Answer]) -> Answer | None:
    """A dialog's buttons, on the right; the first is the recommended one."""
    ui.reserve(4)
    widths = [max(width_of(answer.name) + 28, 84) for answer in answers]
    spare = imgui.get_content_region_avail().x - sum(widths) - theme.GAP * (len(answers) - 1)
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + spare)
    given = None
    for index, (answer, width) in enumerate(zip(answers, widths, strict=True)):
        if index:
            imgui.same_line()
        if ui.button(
            answer.name,
            answer.tip,
            width=width,
            look="plain" if index else "primary",
            enabled=answer.enabled,
        ):
            given = answer
    return given


@dataclass
class Question:
    title: str
    text: str
    answers: Sequence[Answer]
    width: float = 480

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        ui.paragraph(self.text, theme.TEXT)
        answer = answer_row(ui, self.answers)
        if len(self.answers) == 1 and enter_pressed():
            answer = self.answers[0]
        if answer:
            dialogs.close(self)
            if answer.action:
                answer.action()
