"""Exams that are sat in another process, so that neither training nor the window waits."""

import contextlib
import threading
from collections.abc import Callable, Mapping
from concurrent import futures
from pathlib import Path

import msgspec

from drillyard_sim.errors import UserError
from drillyard_sim.exam import ExamResult
from drillyard_sim.files.disk import write_atomically
from drillyard_sim.jobs.job import Job
from drillyard_sim.jobs.processes import Processes

Paper = tuple[str, str]  # a row and a column of the results

_VERSION = 1
_MOST_KEPT = 2000
_SECONDS_BETWEEN_CHECKS = 0.1


class _Kept(msgspec.Struct):
    version: int
    result: ExamResult


class Sitting:
    """`plan` is called in a thread, and may read files. The attributes fill in as work is done.

    Results are kept in `folder`, by all that decides them. With `only_recall` nothing is run.
    """

    def __init__(
        self,
        plan: Callable[[], Mapping[Paper, Job]],
        folder: Path | None = None,
        *,
        only_recall: bool = False,
    ) -> None:
        self.papers: list[Paper] = []
        self.results: dict[Paper, ExamResult] = {}
        self.problem = ""
        self.only_recall = only_recall
        self._folder, self._stop = folder, threading.Event()
        self._thread = threading.Thread(target=self._sit, args=(plan,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_complete(self) -> bool:
        return 0 < len(self.results) == len(self.papers)

    def stop(self) -> None:
        self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _sit(self, plan: Callable[[], Mapping[Paper, Job]]) -> None:
        try:
            jobs = plan()
            self.papers = list(jobs)
            for paper, job in jobs.items():
                if result := self._recall(job):
                    self.results[paper] = result
            if not self.only_recall and not self.is_complete:
                self._run({paper: job for paper, job in jobs.items() if paper not in self.results})
        except UserError as error:
            self.problem = str(error)

    def _run(self, jobs: Mapping[Paper, Job]) -> None:
        with contextlib.closing(Processes(1)) as workers:
            for paper, job in jobs.items():
                try:
                    pending = workers.submit(job)
                except RuntimeError:  # the program is ending
                    return
                while not (pending.done() or self._stop.is_set()):
                    futures.wait([pending], _SECONDS_BETWEEN_CHECKS)
                if self._stop.is_set():
                    return
                self.results[paper] = result = pending.result()
                self._keep(job, result)

    def _recall(self, job: Job) -> ExamResult | None:
        if self._folder:
            with contextlib.suppress(OSError, msgspec.DecodeError):
                data = (self._folder / f"{job.key}.json").read_bytes()
                kept = msgspec.json.decode(data, type=_Kept)
                if kept.version == _VERSION and kept.result.lives > 0:
                    return kept.result
        return None

    def _keep(self, job: Job, result: ExamResult) -> None:
        """A result that can't be kept is only worked out again."""
        if self._folder:
            with contextlib.suppress(OSError, UserError):
                data = msgspec.json.encode(_Kept(_VERSION, result))
                write_atomically(self._folder / f"{job.key}.json", data)
                if len(files := list(self._folder.glob("*.json"))) > _MOST_KEPT:
                    min(files, key=lambda file: file.stat().st_mtime).unlink()
