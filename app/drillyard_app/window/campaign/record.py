"""The player's progress in the campaign, kept in step with its file."""

import os

from msgspec.structs import replace

from drillyard_app.places import home_folder
from drillyard_app.window.library import free_path
from drillyard_app.window.services import Services
from drillyard_sim.campaign.progress import Progress, load_progress, save_progress
from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming


class Record:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.path = home_folder() / "campaign.toml"
        self.progress = Progress()
        self.is_new = not os.path.lexists(self.path)
        self._is_behind = False  # whether the file lacks something that couldn't be saved
        self._read()

    def change(self, **changes: str) -> None:
        self._save(replace(self._read(), **changes))

    def add_pass(self, mission: str, score: float) -> None:
        scores = self._read().scores
        best = max(score, scores.get(mission, 0))
        self._save(replace(self.progress, scores=scores | {mission: best}))

    def add_win(self, rival: str) -> None:
        if rival not in (beaten := self._read().beaten):
            self._save(replace(self.progress, beaten=(*beaten, rival)))

    def _read(self) -> Progress:
        """Before every change, as another window may have made progress too."""
        self._is_blocked = False
        if os.path.lexists(self.path):
            self._services.dialogs.attempt("Can't read your campaign", self._load_or_set_aside)
        return self.progress

    def _load_or_set_aside(self) -> None:
        try:
            loaded = load_progress(self.path)
        except UserError as error:
            self._is_blocked = True
            kept = free_path(self.path.parent, "campaign (unreadable)", self.path.suffix)
            with blaming(self.path):
                self.path.rename(kept)
            self._is_blocked = False
            raise UserError(
                f"{error}\n\nThe file is kept beside it as {kept.name}. Mend it and give it its "
                "old name, and that progress is back. Your teams and runs aren't affected."
            ) from None
        if not self._is_behind:
            self.progress = loaded

    def _save(self, progress: Progress) -> None:
        self.progress, self._is_behind = progress, True
        if self._is_blocked:
            return
        try:
            save_progress(progress, self.path)
            self._is_behind = False
        except UserError as error:
            self._services.announce(f"Can't save your campaign: {error}")
