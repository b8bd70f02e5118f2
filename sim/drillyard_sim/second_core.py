"""A thread that takes half of a large tick. Results are the same with it and without."""

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue

# Worker processes turn this off, as they already have a core each.
is_enabled = (os.process_cpu_count() or 1) > 1


class Offer:
    """Work for the second core, if it is free. An executor's future would cost twice as much."""

    def __init__(self, task: Callable[[], object]) -> None:
        global _thread
        self._task, self._claim = task, threading.Lock()
        self._outcome: SimpleQueue[Exception | None] = SimpleQueue()
        if is_enabled:
            if not (_thread and _thread.is_alive()):  # a forked process has lost it
                _thread = threading.Thread(target=_serve, name="drillyard-tick", daemon=True)
                _thread.start()
            _offers.put(self)

    def finish(self) -> None:
        """Wait for it or, if a busy machine hasn't begun it yet, do it here."""
        if self._claim.acquire(blocking=False):
            self._task()
        elif error := self._outcome.get():
            raise error

    def take_up(self) -> None:
        if self._claim.acquire(blocking=False):
            try:
                self._task()
                self._outcome.put(None)
            except Exception as error:
                self._outcome.put(error)


_offers: SimpleQueue[Offer] = SimpleQueue()
_thread: threading.Thread | None = None


def _serve() -> None:
    while True:
        _offers.get().take_up()
