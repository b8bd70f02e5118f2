"""The dialog for a team's name, author, colour and notes."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, answer_row
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.teams.colours import COLOURS
from drillyard_app.window.teams.keeper import Details


class DetailsDialog:
    title = "Rename or edit the team"
    width: float = 480

    def __init__(self, details: Details, protection: str, save: Callable[[Details], None]) -> None:
        self._details, self._protection, self._save = details, protection, save
        self._wants_focus = True

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        name, author, colour, notes = self._details
        ui.label("Name", theme.MUTED)
        if self._wants_focus and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        name, named = ui.text_field("Name", "The team's name. Its file is renamed to match.", name)
        ui.label("Author", theme.MUTED)
        author, signed = ui.text_field("Author", "Who trained it", author, hint="Nobody yet")
        ui.label("Colour", theme.MUTED)
        colour = _draw_swatches(ui, colour)
        ui.label("Notes", theme.MUTED)
        notes = ui.text_area("Notes", "What it was trained for, and anything else", notes, lines=5)
        self._details = Details(name, author, colour, notes)
        if self._protection:
            ui.paragraph(f"{self._protection}, so your changes go into a copy in your library.")
        save = Answer("Save", "Keep these changes (Enter)", enabled=bool(name.strip()))
        answer = answer_row(ui, [save, CANCEL])
        if answer is CANCEL:
            dialogs.close(self)
        elif save.enabled and (answer or named or signed):
            details = Details(name.strip(), author.strip(), colour, notes)
            if dialogs.attempt("Can't save the team", lambda: self._save(details)):
                dialogs.close(self)


def _draw_swatches(ui: Widgets, current: str | None) -> str | None:
    options: dict[str, str | None] = {"None": None, **COLOURS}
    if current not in options.values():
        options["Its own"] = current
    chosen, width = current, ui.share(len(options))
    for index, (name, code) in enumerate(options.items()):
        if index:
            imgui.same_line()
        control = f"Colour: {name}"
        if ui.button(control, control, text="", width=width):
            chosen = code
        box = ui.controls[control]
        if code:
            fill(box, theme.colour(code), theme.ROUNDING)
        if code == current:
            paint(icons.ICON_FA_CHECK, box, theme.WELL if code else theme.TEXT, align=0.5)
        elif not code:
            paint(icons.ICON_FA_BAN, box, theme.MUTED, align=0.5)
    return chosen
