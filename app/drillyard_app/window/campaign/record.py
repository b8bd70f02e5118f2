"""The player's progress in the campaign, kept in step with its file."""

import os

from msgspec.structs import replace

from drillyard_app.window.services import Services
from drillyard_app.window.state_file import StateFile
from drillyard_sim.campaign.progress import Progress, load_progress, save_progress


class Record:
    def __init__(self, services: Services) -> None:
        self._file = StateFile(services, "campaign.toml", load_progress, save_progress)
        self.path, self.progress = self._file.path, Progress()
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
        if (stored := self._file.read()) and not self._is_behind:
            self.progress = stored
        return self.progress

    def _save(self, progress: Progress) -> None:
        self.progress, self._is_behind = progress, not self._file.write(progress)
