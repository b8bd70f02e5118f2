"""A pane whose games are played in a child process, into a folder that is kept."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from drillyard_app.window.services import Services
from drillyard_app.window.tournament.background import BackgroundRun
from drillyard_sim.errors import UserError


class BackgroundPane[Run: BackgroundRun[Any]](ABC):
    def __init__(self, services: Services, noun: str, home: Path, record_name: str) -> None:
        self._services, self._noun = services, noun
        self._home, self._record_name = home, record_name
        self._earlier: list[Path] = []  # folders, newest first
        self.run: Run | None = None

    def update(self) -> None:
        if not (run := self.run):
            return
        run.update()
        if run.is_over:
            self.close()
            self._services.dialogs.attempt(f"The {self._noun} stopped", lambda: self._end(run))
            self._list()

    def close(self) -> None:
        if self.run:
            self.run.close()
            self.run = None

    def _list(self) -> None:
        records = self._home.glob(f"*/{self._record_name}")
        self._earlier = sorted((record.parent for record in records), reverse=True)

    def _end(self, run: Run) -> None:
        self._conclude(run)
        if run.problem:
            raise UserError(run.problem)

    @abstractmethod
    def _conclude(self, run: Run) -> None:
        """Show what it has achieved, even if it had a problem."""
