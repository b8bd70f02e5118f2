"""A file in which the game remembers something, and which another window may change too."""

import os
from collections.abc import Callable
from pathlib import Path

from drillyard_app.places import home_folder
from drillyard_app.window.gui.dialogs import Answer, Question
from drillyard_app.window.services import Services
from drillyard_sim.errors import UserError
from drillyard_sim.files.names import free_path


class StateFile[State]:
    """One that is damaged, or from a newer release, is set aside and never overwritten."""

    def __init__(
        self,
        services: Services,
        name: str,
        load: Callable[[Path], State],
        save: Callable[[State, Path], None],
    ) -> None:
        self.path = home_folder() / name
        self._services, self._load, self._save = services, load, save
        self._is_blocked = False

    def read(self) -> State | None:
        """Call this before each write."""
        was_blocked, self._is_blocked = self._is_blocked, False
        try:
            return self._load(self.path) if os.path.lexists(self.path) else None
        except UserError as error:
            outcome = self._set_aside()
            if not (was_blocked and self._is_blocked):
                title = f"Can't read your {self.path.stem}"
                answers = [Answer("OK", "Close this message (Enter)")]
                self._services.dialogs.open(Question(title, f"{error}\n\n{outcome}", answers))
            return None

    def write(self, state: State) -> bool:
        """Returns whether that worked. If not, the player has been told why."""
        if self._is_blocked:
            return False
        try:
            self._save(state, self.path)
        except UserError as error:
            self._services.announce(f"Can't save your {self.path.stem}: {error}")
            return False
        return True

    def _set_aside(self) -> str:
        kept = free_path(self.path.parent, f"{self.path.stem} (unreadable)", self.path.suffix)
        try:
            self.path.rename(kept)
        except OSError as error:
            self._is_blocked = True
            return f"It can't be moved aside ({error.strerror}), so nothing is saved in it."
        return (
            f"The file is kept beside it as {kept.name}. Mend it and give it its old name, "
            "and what it holds is back. Your teams, runs and weapons aren't affected."
        )
