"""Doing the jobs that a journal still lacks."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from queue import Empty, SimpleQueue
from typing import NamedTuple

from drillyard_sim.errors import UserError
from drillyard_sim.jobs.job import Job, Pending, Workers
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.processes import Processes

_SECONDS_BETWEEN_CHECKS = 0.1


class Crew(NamedTuple):
    """Who does the jobs: the Dask scheduler at an address, or else local processes."""

    processes: int | None = None  # by default, one for each core
    scheduler: str | None = None

    def at_work(self) -> AbstractContextManager[Workers]:
        return closing(self.hire())

    def hire(self) -> Workers:
        if not self.scheduler:
            return Processes(self.processes or cores())
        try:
            from drillyard_sim.jobs.cluster import Cluster
        except ImportError as error:
            raise UserError(
                f"A scheduler needs Dask ({error}). Install it with: pip install 'drillyard[dask]'"
            ) from None
        return Cluster(self.scheduler)


class StandingCrew:
    """Keeps its workers from one `run_jobs` to the next, as starting them takes a second or two."""

    def __init__(self, crew: Crew) -> None:
        self._crew, self._stack = crew, ExitStack()
        self._workers: Workers | None = None

    def __enter__(self) -> StandingCrew:
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def at_work(self) -> AbstractContextManager[Workers]:
        self._workers = self._workers or self._stack.enter_context(self._crew.at_work())
        return nullcontext(self._workers)


def cores() -> int:
    """Those that this process may use."""
    return os.process_cpu_count() or 1


def run_jobs[Result](
    jobs: Sequence[Job],
    journal: Journal[Result],
    crew: Crew | StandingCrew,
    progress: Callable[[int], object] = lambda done: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> list[Result | None]:
    """The results in the jobs' order, with None for those that a stop left undone.

    Equal jobs are done once. `progress` hears how many are done, those of earlier runs included.
    """
    keys = [job.key for job in jobs]
    to_do = {key: job for key, job in zip(keys, jobs, strict=True) if key not in journal.results}
    copies = Counter(keys)
    done = len(jobs) - sum(copies[key] for key in to_do)
    progress(done)
    if to_do and not should_stop():
        waiting = list(reversed(to_do))
        running: dict[Pending, str] = {}
        finished: SimpleQueue[Pending] = SimpleQueue()
        with crew.at_work() as workers:
            while (waiting or running) and not should_stop():
                while waiting and len(running) < workers.capacity:
                    pending = workers.submit(to_do[waiting[-1]])
                    running[pending] = waiting.pop()
                    pending.add_done_callback(finished.put)
                try:
                    pending = finished.get(timeout=_SECONDS_BETWEEN_CHECKS)
                except Empty:
                    pass
                else:
                    key = running.pop(pending)
                    journal.record(key, workers.collect(pending))
                    done += copies[key]
                progress(done)
    return [journal.results.get(key) for key in keys]
