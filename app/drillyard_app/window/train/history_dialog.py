"""The dialog that leads back to earlier runs, and to earlier versions of teams."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import Answer, Dialogs, answer_row
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import file_stem, read_team
from drillyard_app.window.train.reopening import open_run
from drillyard_app.window.train.run_shelf import KeptRun
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.winding import game_clock
from drillyard_sim.files.runs import save_run
from drillyard_sim.files.versions import earlier_versions, restore_version

_ROW_HEIGHT, _ROWS = 28.0, 9
_CLOSE = Answer("Close", "Leave everything as it is (Esc)")


class _Row(NamedTuple):
    path: Path
    text: str
    note: str
    team_file: Path | None = None  # the one that this is an earlier version of


class _Page(NamedTuple):
    name: str
    icon: str
    about: str
    when_empty: str


_RUNS = _Page(
    "Earlier runs",
    icons.ICON_FA_CLOCK_ROTATE_LEFT,
    "A run is a team in training, with its exercises and its timeline. It saves itself.",
    "Start or load another team, and this run will wait here.",
)
_VERSIONS = _Page(
    "Team versions",
    icons.ICON_FA_USERS,
    "Saving over a team keeps what the file held before.",
    "No team has been saved over yet.",
)


class HistoryDialog:
    title = "History"
    width: float = 660

    def __init__(self, session: Session) -> None:
        self._session, self._services = session, session.services
        self._turn_to(_RUNS)

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        for page in (_RUNS, _VERSIONS):
            lit = page is self._page
            if ui.button(page.name, page.about, icon=page.icon, look="chosen" if lit else "plain"):
                self._turn_to(page)
            imgui.same_line()
        imgui.new_line()
        ui.paragraph(self._page.about)
        self._draw_rows(ui)
        answers = self._run_answers() if self._page is _RUNS else self._version_answers()
        answer = answer_row(ui, [*answers, _CLOSE])
        if answer is _CLOSE:
            dialogs.close(self)
        elif answer and answer.action:
            dialogs.attempt("That didn't work", answer.action)

    def _turn_to(self, page: _Page) -> None:
        self._page, self._chosen = page, 0
        if page is _RUNS:
            kept = busy.uninterrupted("Listing the runs", self._session.shelf.runs)
            own = self._session.autosave.claim.path
            self._rows = [_run_row(run) for run in kept if run.path != own]
        else:
            files = [self._session.team_path, *self._services.library.teams.own_files()]
            self._rows = [row for path in dict.fromkeys(files) if path for row in _versions(path)]

    def _draw_rows(self, ui: Widgets) -> None:
        with ui.scrolling(self._page.name, _ROWS * _ROW_HEIGHT + 12):
            if not self._rows:
                ui.reserve(100)
                ui.label(self._page.when_empty, theme.MUTED, align=0.5)
            for index, row in enumerate(self._rows):
                name, lit = f"History row {index + 1}", index == self._chosen
                if ui.row(
                    name, str(row.path), row.text, note=row.note, lit=lit, height=_ROW_HEIGHT
                ):
                    self._chosen = index

    def _for_chosen(self, name: str, tip: str, action: Callable[[_Row], None]) -> Answer:
        return Answer(name, tip, lambda: action(self._rows[self._chosen]), bool(self._rows))

    def _run_answers(self) -> list[Answer]:
        return [
            self._for_chosen(
                "Continue",
                "Go on with this run. The present one is kept.",
                lambda row: self._open(row.path),
            ),
            self._for_chosen("Delete run", "Move this run to the trash folder", self._delete),
            Answer("Open a file", "Go on with a run from any folder", self._ask_to_open),
            Answer("Export", "Write a copy of the present run, to share", self._ask_to_export),
        ]

    def _version_answers(self) -> list[Answer]:
        tip = "Put this version back in the team's file. What is there now is kept as a version."
        return [
            self._for_chosen("Restore", tip, self._restore),
            self._for_chosen("Train it", "Train this version, and leave the file", self._train),
        ]

    def _open(self, path: Path) -> None:
        self._services.dialogs.close(self)
        open_run(self._session, path)

    def _delete(self, row: _Row) -> None:
        self._session.shelf.move_to_trash(row.path)
        self._turn_to(_RUNS)

    def _ask_to_open(self) -> None:
        kind = self._services.library.runs.starting_in(Path.home())
        self._services.dialogs.open(FilePicker("Open a run", kind, self._open))

    def _ask_to_export(self) -> None:
        def use(path: Path) -> None:
            run = self._session.capture()
            run = run._replace(desk=run.desk.shareable())
            busy.cancellable("Saving the run", save_run, run, path)
            self._services.dialogs.close(self)
            self._services.announce(f"Saved {path.name}")

        kind = self._services.library.runs.starting_in(Path.home())
        stem = file_stem(self._session.team_name)
        self._services.dialogs.open(FilePicker("Export the run", kind, use, save_as=stem))

    def _restore(self, row: _Row) -> None:
        assert row.team_file
        read_team(row.path)  # a damaged version must not replace a good file
        restore_version(row.team_file, row.path)
        self._services.announce(f"Restored {row.team_file.name}")
        self._turn_to(_VERSIONS)

    def _train(self, row: _Row) -> None:
        team = read_team(row.path)
        self._services.dialogs.close(self)
        self._session.replace_team(team)


def _run_row(run: KeptRun) -> _Row:
    if not (summary := run.summary):
        return _Row(run.path, f"{run.path.stem} (can't be read)", _date(run.saved_at))
    facts = [f"trained for {game_clock(summary.trained_ticks)}", _date(run.saved_at)]
    note = "  ·  ".join(["unsaved"] * (not summary.is_saved) + facts)
    return _Row(run.path, f"{summary.team} in {summary.exercise}", note)


def _versions(path: Path) -> list[_Row]:
    rows = []
    for version in earlier_versions(path):
        with contextlib.suppress(OSError):
            text = f"{path.stem}, version {version.stem}"
            rows.append(_Row(version, text, f"saved {_date(version.stat().st_mtime)}", path))
    return rows


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
