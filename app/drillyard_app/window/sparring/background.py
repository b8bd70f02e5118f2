"""Sparring in a child process, which imports this module and so none of the window."""

import time
from collections.abc import Callable
from functools import partial

from drillyard_app.window.tournament.background import BackgroundRun
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.sparring.folder import Record, SparringFolder
from drillyard_sim.sparring.planning import Request

_MATCHES_TO_TIME = 20


class SparringRun(BackgroundRun[Record]):
    def __init__(self, folder: SparringFolder, request: Request | None, done: int = 0) -> None:
        """Without a request, it resumes what the folder holds, which has `done` matches."""
        super().__init__(partial(_spar, folder, request))
        self.folder, self._done = folder, done
        self._timed_from: tuple[float, int] | None = None

    def seconds_left(self) -> float | None:
        """At the pace since its first new match, for the earlier ones come from the journal."""
        if not self.news or (done := self.news.standing.matches) <= self._done:
            return None
        began, before = self._timed_from = self._timed_from or (time.monotonic(), done)
        if done - before < _MATCHES_TO_TIME:
            return None
        return (time.monotonic() - began) / (done - before) * (self.news.matches - done)


def _spar(
    folder: SparringFolder,
    request: Request | None,
    report: Callable[[Record], object],
    should_stop: Callable[[], bool],
) -> None:
    if request:
        folder.create(request)
    folder.spar(Crew(), report, should_stop)
