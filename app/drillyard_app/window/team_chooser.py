"""A drop-down list of the player's teams, the shipped ones, and any file."""

from collections.abc import Callable
from pathlib import Path

from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.library import Choice, read_team
from drillyard_app.window.services import Services
from drillyard_sim.team import Team

_FROM_FILE = "Open a file…"


class TeamChooser:
    def __init__(
        self, services: Services, name: str, tip: str, use: Callable[[Team], None]
    ) -> None:
        self._services, self._name, self._tip, self._use = services, name, tip, use
        self._choices: list[Choice[Team]] = []

    def draw(self, ui: Widgets, current: str, width: float = FULL_WIDTH) -> None:
        picked = ui.chooser(self._name, self._tip, current, self._list, width=width)
        dialogs = self._services.dialogs
        if picked == len(self._choices):
            dialogs.open(FilePicker("Open a team", self._services.library.teams, self._use_file))
        elif picked is not None:
            dialogs.attempt("Can't use that team", lambda: self._use(self._choices[picked].load()))

    def _list(self) -> list[str]:
        library = self._services.library
        self._choices = [*library.own_teams(), *library.shipped_teams()]
        return [*(choice.label for choice in self._choices), _FROM_FILE]

    def _use_file(self, path: Path) -> None:
        self._use(read_team(path))
