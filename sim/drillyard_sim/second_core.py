"""A thread that takes half of a large tick. Results are the same with it and without."""

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue

# Worker processes turn this off, as they already have a core each.
is_enabled = (os.cpu_count() or 1) > 1

Outcome = SimpleQueue[Exception | None]
_tasks: SimpleQueue[tuple[Callable[[], object], Outcome]] = SimpleQueue()
_thread: threading.Thread | None = None


def start(task: Callable[[], object]) -> Outcome:
    """An executor's futures would double the cost of handing over."""
    global _thread
    if not (_thread and _thread.is_alive()):  # a forked process has lost it
        _thread = threading.Thread(target=_serve, name="drillyard-tick", daemon=True)
        _thread.start()
    _tasks.put((task, outcome := Outcome()))
    return outcome


def join(outcome: Outcome) -> None:
    if error := outcome.get():
        raise error


def _serve() -> None:
    while True:
        _perform(*_tasks.get())


def _perform(task: Callable[[], object], outcome: Outcome) -> None:
    try:
        task()
        outcome.put(None)
    except Exception as error:
        outcome.put(error)
