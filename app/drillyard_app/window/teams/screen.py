"""The Teams screen: the library, or the roster editor while an army is open."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window import busy
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.services import Services
from drillyard_app.window.teams.library_view import Exits, LibraryView
from drillyard_app.window.teams.roster import Roster
from drillyard_app.window.teams.roster_view import RosterView
from drillyard_sim.files.teams import load_team


class TeamsScreen:
    name, icon = "Teams", icons.ICON_FA_USERS
    tip = "Look after your teams, build armies from them, and share them"
    stage = None

    def __init__(self, services: Services, exits: Exits) -> None:
        self._services = services
        self.library = LibraryView(services, exits, self._open_roster)
        self.editor: RosterView | None = None

    def enter(self) -> None:
        self.library.refresh()

    def draw(self, ui: Widgets, area: Rect) -> None:
        (self.editor or self.library).draw(ui, area)

    def protect_army(self, action: Callable[[], object]) -> None:
        if self.editor:
            self.editor.protect(action)
        else:
            action()

    def close_editor(self) -> None:
        self.protect_army(lambda: self._close_roster(None))

    def _open_roster(self, path: Path | None) -> None:
        roster = busy.cancellable(
            "Reading the team", lambda: Roster(load_team(path) if path else None)
        )
        self.editor = RosterView(self._services, roster, self._close_roster)

    def _close_roster(self, saved_as: Path | None) -> None:
        self.editor = None
        if saved_as:
            self.library.reveal(saved_as)
        else:
            self.library.refresh()
