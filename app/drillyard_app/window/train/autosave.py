"""Writing the open run to its file, on a thread that makes way for the window."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from drillyard_app.window.train.run_shelf import Claim
from drillyard_sim.errors import UserError
from drillyard_sim.files.runs import Capture, save_run

_LOOK_SECONDS = 2.0  # so soon is an edit saved
_TRAINING_SECONDS = 10.0  # and so often plain training
_REST_PER_WORK = 20  # a huge run is saved more rarely
_WORK_SECONDS, _BREATH_SECONDS = 0.0004, 0.004


class Progress(NamedTuple):
    """While this stays equal, there is nothing new to save."""

    tick: int
    edits: object


class Autosave:
    def __init__(
        self,
        claim: Claim,
        progress: Callable[[], Progress],
        capture: Callable[[], Capture],
        complain: Callable[[str], None],
    ) -> None:
        self.claim = claim
        self._progress, self._capture, self._complain = progress, capture, complain
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writes: list[Future[float]] = []
        self._hurried = threading.Event()
        self._saved: Progress | None = None
        self._saved_at = self._breathed_at = 0.0
        self._next_look = time.monotonic() + _LOOK_SECONDS

    def mark_saved(self) -> None:
        self._saved, self._saved_at = self._progress(), time.monotonic()

    def update(self) -> None:
        self._collect()
        if self._writes or (now := time.monotonic()) < self._next_look:
            return
        self._next_look = now + _LOOK_SECONDS
        progress, saved = self._progress(), self._saved
        is_edited = saved is None or progress.edits != saved.edits
        if is_edited or (progress != saved and now >= self._saved_at + _TRAINING_SECONDS):
            self.write(self._capture(), self.claim.path)
            self.mark_saved()

    def write(self, run: Capture, path: Path) -> None:
        """In the background, after the writes before it."""
        self._writes.append(self._writer.submit(self._write, run, path))

    def flush(self) -> None:
        """Save whatever is new, and wait for it. Raises UserError if it can't be written."""
        self._finish_writes()
        if self._progress() != self._saved:
            save_run(self._capture(), self.claim.path)
            self.mark_saved()

    def close(self) -> None:
        self._finish_writes()
        self._writer.shutdown()
        self.claim.release()

    def _finish_writes(self) -> None:
        self._hurried.set()
        try:
            wait(self._writes)
        finally:
            self._hurried.clear()
        self._collect()

    def _collect(self) -> None:
        while self._writes and self._writes[0].done():
            if (write := self._writes.pop(0)).exception():
                self._saved = None
            try:
                rest = _REST_PER_WORK * write.result()
            except UserError as error:
                rest = _TRAINING_SECONDS
                self._complain(f"Can't autosave: {error}")
            self._next_look = max(self._next_look, time.monotonic() + rest)

    def _write(self, run: Capture, path: Path) -> float:
        """Returns the processor time that it took."""
        start = time.thread_time()
        save_run(run, path, self._breathe)
        return time.thread_time() - start

    def _breathe(self) -> None:
        # Python runs one thread at a time. The window lets go at every OpenGL call, and would
        # wait 5 ms each time for a thread that never paused.
        if time.perf_counter() - self._breathed_at > _WORK_SECONDS:
            self._hurried.wait(_BREATH_SECONDS)
            self._breathed_at = time.perf_counter()
