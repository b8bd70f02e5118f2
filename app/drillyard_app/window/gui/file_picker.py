"""Choosing a file to open or save, inside the window: not every Linux has native dialogs."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.clipping import rows_in_view
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, Question, answer_row
from drillyard_app.window.gui.widgets import ROW_HEIGHT, Widgets


@dataclass
class FileKind:
    """One sort of file, and where the player keeps it."""

    noun: str
    suffix: str
    icon: str
    own_folder: Path
    shipped: Sequence[Path]
    last_folder: Path | None = None
    also_opens: Callable[[str], bool] = lambda _: False  # other programs' files, by name

    def is_native(self, name: str) -> bool:
        return name.lower().endswith(self.suffix)

    def matches(self, name: str) -> bool:
        return self.is_native(name) or self.also_opens(name)

    def starting_in(self, folder: Path) -> FileKind:
        """For a picker that starts elsewhere, and whose choice the others don't remember."""
        return replace(self, last_folder=folder)

    def is_shipped(self, path: Path) -> bool:
        return os.path.realpath(path) in map(os.path.realpath, self.shipped)

    def own_files(self) -> list[Path]:
        try:
            entries = list_folder(self.own_folder, self)
        except OSError:
            return []
        return [entry.path for entry in entries if not entry.is_folder]


class Entry(NamedTuple):
    path: Path
    is_folder: bool


def list_folder(folder: Path, kind: FileKind) -> list[Entry]:
    """Subfolders, then files of this kind, without hidden ones."""
    return busy.uninterrupted("Listing the files", _entries_in, folder, kind)


def _entries_in(folder: Path, kind: FileKind) -> list[Entry]:
    with os.scandir(folder) as items:
        found = [(item.name, _is_folder(item)) for item in items if not item.name.startswith(".")]
    found.sort(key=lambda each: (not each[1], each[0].casefold()))
    return [Entry(folder / name, is_dir) for name, is_dir in found if is_dir or kind.matches(name)]


def _is_folder(item: os.DirEntry[str]) -> bool:
    """The listing tells, except of a link."""
    return os.path.isdir(item) if item.is_symlink() else item.is_dir()  # noqa: PTH112 (never raises)


class FilePicker:
    """Opens a file or, given `save_as`, saves one. It stays open if `use` raises a `UserError`."""

    width: float = 660

    def __init__(
        self, title: str, kind: FileKind, use: Callable[[Path], object], save_as: str | None = None
    ) -> None:
        self.title = title
        self._kind = kind
        self._use = use
        self._saving = save_as is not None
        self._verb = "Save" if self._saving else "Open"
        self._typed = save_as or ""
        self._wants_focus = True
        self._problem = ""
        self._folder = kind.own_folder
        self._entries: list[Entry] = []
        self._in_shipped = False
        self._browse(kind.last_folder or kind.own_folder)
        if self._offers_shipped and not self._entries:
            self._browse_shipped()

    @property
    def _offers_shipped(self) -> bool:
        return bool(self._kind.shipped) and not self._saving

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        self._draw_places(ui)
        double_clicked = self._draw_entries(ui)
        if self._wants_focus and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        before = self._typed
        self._typed, entered = ui.text_field(
            "File name",
            "A name in this folder, or the full path of any file or folder",
            self._typed,
            hint="Type a name or a full path",
        )
        if self._typed != before:
            self._problem = ""
        if self._problem:
            ui.paragraph(self._problem, theme.WARNING)
        self._draw_answers(ui, dialogs, entered or double_clicked)

    def _draw_answers(self, ui: Widgets, dialogs: Dialogs, entered: bool) -> None:
        named = bool(self._typed.strip())
        accept = Answer(self._verb, f"{self._verb} this {self._kind.noun} (Enter)", enabled=named)
        answer = answer_row(ui, [accept, CANCEL])
        if answer is CANCEL:
            dialogs.close(self)
        elif named and (answer or entered):
            self._accept(dialogs)

    def _draw_places(self, ui: Widgets) -> None:
        kind = self._kind
        places = [
            (f"My {kind.noun}s", icons.ICON_FA_FOLDER, kind.own_folder),
            ("Home", icons.ICON_FA_HOUSE, Path.home()),
        ]
        with suppress(OSError):  # it may have been deleted
            if (started_in := Path.cwd()) not in (kind.own_folder, Path.home()):
                places.append(("Launch folder", icons.ICON_FA_TERMINAL, started_in))
        for name, icon, folder in places:
            here = folder == self._folder and not self._in_shipped
            if ui.button(name, f"Go to {folder}", icon=icon, look="chosen" if here else "plain"):
                self._browse(folder)
            imgui.same_line()
        if self._offers_shipped and ui.button(
            "Shipped",
            f"The {kind.noun}s that come with Drillyard",
            icon=icons.ICON_FA_BOX_OPEN,
            look="chosen" if self._in_shipped else "plain",
        ):
            self._browse_shipped()
        if not self._offers_shipped:
            imgui.new_line()
        can_rise = not self._in_shipped and self._folder.parent != self._folder
        if ui.button(
            "Up", "Go to the parent folder", icon=icons.ICON_FA_ARROW_UP, enabled=can_rise
        ):
            self._browse(self._folder.parent)
        imgui.same_line()
        place = "Shipped with Drillyard" if self._in_shipped else str(self._folder)
        ui.write(place, ui.reserve(28).inset(left=4), theme.MUTED)

    def _draw_entries(self, ui: Widgets) -> bool:
        """Returns whether a file was double-clicked."""
        double_clicked = False
        # Each folder scrolls on its own.
        with ui.scrolling(ascii((self._folder, self._in_shipped)), 11 * ROW_HEIGHT):
            entries = self._entries
            if not entries:
                advice = "Type a name below." if self._saving else "Try another folder."
                ui.reserve(100)
                ui.label(f"No {self._kind.noun}s here. {advice}", theme.MUTED, align=0.5)
            for index in rows_in_view(len(entries), ROW_HEIGHT):
                double_clicked |= self._draw_entry(ui, entries[index])
        return double_clicked

    def _draw_entry(self, ui: Widgets, entry: Entry) -> bool:
        name = entry.path.name
        icon = icons.ICON_FA_FOLDER if entry.is_folder else self._kind.icon
        if not ui.row(f"File: {name}", str(entry.path), name, icon=icon, lit=name == self._typed):
            return False
        if entry.is_folder:
            self._browse(entry.path)
            return False
        again, self._typed = name == self._typed, name
        return again and imgui.get_io().mouse_clicked_last_count[0] == 2

    def _browse(self, folder: Path) -> None:
        try:
            # The player's own folder is made only when something is saved in it.
            unmade = folder == self._kind.own_folder and not folder.exists()
            self._entries = [] if unmade else list_folder(folder, self._kind)
        except OSError as error:
            self._problem = f"Can't open {folder}: {error.strerror}."
        else:
            self._folder, self._in_shipped, self._problem = folder, False, ""

    def _browse_shipped(self) -> None:
        self._entries = [Entry(path, False) for path in self._kind.shipped]
        self._in_shipped, self._problem = True, ""

    def _accept(self, dialogs: Dialogs) -> None:
        self._wants_focus = True
        try:
            path = self._typed_path()
            if path.is_dir():
                self._typed = ""
                self._browse(path.resolve())
                return
            if not self._kind.is_native(path.name) and (self._saving or not path.exists()):
                path = path.with_name(path.name + self._kind.suffix)
            overwrites = self._saving and path.exists()
            has_folder = path.parent == self._kind.own_folder or path.parent.is_dir()
        except (OSError, RuntimeError, ValueError) as error:
            self._problem = f"That name can't be used: {getattr(error, 'strerror', error)}."
            return
        if self._saving and not has_folder:
            self._problem = f"A name can't hold a slash, and there is no folder {path.parent}."
        elif overwrites and self._kind.is_shipped(path):
            self._problem = f"{path.name} comes with Drillyard. Save yours under another name."
        elif overwrites:
            replace = Answer("Replace", "Overwrite the file", lambda: self._finish(path, dialogs))
            text = f"{path.name} already exists in {path.parent}."
            dialogs.open(Question("Replace this file?", text, [replace, CANCEL]))
        else:
            self._finish(path, dialogs)

    def _typed_path(self) -> Path:
        # Windows puts quotes round a copied path.
        typed = self._typed.strip().strip('"')
        listed = (entry.path for entry in self._entries if typed in _names(entry.path))
        if not self._saving and (path := next(listed, None)):
            return path
        return self._folder / Path(typed).expanduser()

    def _finish(self, path: Path, dialogs: Dialogs) -> None:
        failure = f"Can't {self._verb.lower()} that {self._kind.noun}"
        if dialogs.attempt(failure, lambda: self._use(path)):
            dialogs.close(self)
            if path not in self._kind.shipped:
                self._kind.last_folder = path.parent


class FolderPicker(FilePicker):
    """Picks a folder, and shows which files of the kind are in it."""

    @property
    def _offers_shipped(self) -> bool:
        return False

    def _draw_answers(self, ui: Widgets, dialogs: Dialogs, entered: bool) -> None:
        accept = Answer("Use this folder", "Choose the folder that is shown or typed (Enter)")
        answer = answer_row(ui, [accept, CANCEL])
        if answer is CANCEL:
            dialogs.close(self)
        elif answer or entered:
            self._accept(dialogs)

    def _accept(self, dialogs: Dialogs) -> None:
        self._wants_focus = True
        try:
            path = self._typed_path()
            folder = (path.parent if path.is_file() else path).resolve(strict=True)
        except (OSError, RuntimeError, ValueError) as error:
            self._problem = f"That folder can't be used: {getattr(error, 'strerror', error)}."
            return
        if dialogs.attempt("Can't use that folder", lambda: self._use(folder)):
            dialogs.close(self)


def _names(path: Path) -> tuple[str, str]:
    return path.name, path.stem
