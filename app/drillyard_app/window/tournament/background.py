"""Many games in a child process. Even reading their teams would hold up the window's frames."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from functools import partial
from logging.handlers import QueueHandler
from types import SimpleNamespace
from typing import Any

from drillyard_app.window import busy
from drillyard_sim.errors import UserError
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.tournament.round_robin import Plan, RoundRobin

# Called with a way to report its news, and a way to ask whether it should stop.
type Work[News] = Callable[[Callable[[News], object], Callable[[], bool]], None]

_SECONDS_TO_STOP = 1.0


class BackgroundRun[News]:
    def __init__(self, work: Work[News]) -> None:
        self.news: News | None = None  # the latest
        self.problem = ""
        self.notice = ""  # the child's latest warning
        self.is_over = self.is_stopping = False
        context = multiprocessing.get_context("spawn")  # a fork would share the OpenGL context
        self._pipe, far_end = context.Pipe()
        self._child = context.Process(target=_do, args=(work, far_end), daemon=True)
        busy.uninterrupted("Starting", self._child.start)  # which waits for it to read large work
        far_end.close()

    def update(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while self._pipe.poll():
                news = self._pipe.recv()
                if isinstance(news, str):
                    self.problem, self.is_over = news, True
                elif isinstance(news, logging.LogRecord):
                    self.notice = news.getMessage()
                    logging.getLogger(news.name).handle(news)
                else:
                    self.news = news
            return
        if not self.is_over:
            self.problem = "Its process ended unexpectedly. The games played so far are kept."
            self.is_over = True

    def stop(self) -> None:
        self.is_stopping = True
        with contextlib.suppress(OSError):
            self._pipe.send(None)

    def close(self) -> None:
        """The child takes a closed pipe as a request to stop, and its journal survives a kill."""
        self._pipe.close()
        if not self.is_over:
            self._child.join(_SECONDS_TO_STOP)
            self._child.kill()


def _do(work: Work[Any], pipe: Any) -> None:
    """Sends news as it goes, and lastly a problem, which is empty if there was none."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window hears Ctrl-C, and tells us
    if hasattr(os, "nice"):
        os.nice(10)  # the workers inherit this, and so leave the window its share of a core
    lock = threading.Lock()  # the workers' threads may warn at any time

    def send(news: object) -> None:
        with lock:
            pipe.send(news)

    outbox: Any = SimpleNamespace(put_nowait=send)
    logging.getLogger().addHandler(QueueHandler(outbox))
    problem = ""
    with contextlib.suppress(ConnectionError):  # the window has gone
        try:
            work(send, pipe.poll)
        except UserError as error:
            problem = str(error)
        send(problem)


class TournamentRun(BackgroundRun[tuple[int, int]]):
    def __init__(self, plan: Plan) -> None:
        super().__init__(partial(_play, plan))
        self.plan = plan

    @property
    def done(self) -> int:
        return self.news[0] if self.news else 0

    @property
    def total(self) -> int:
        return self.news[1] if self.news else 0


def _play(
    plan: Plan, report: Callable[[tuple[int, int]], object], should_stop: Callable[[], bool]
) -> None:
    contest = RoundRobin(plan)
    total = contest.results.total_games
    contest.play(Crew(), lambda done: report((done, total)), should_stop)
