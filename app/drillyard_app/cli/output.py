"""Results on stdout, and progress on stderr."""

import json
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from drillyard_sim import warmup

INTERRUPTED = 130  # the exit status after Ctrl-C
_SECONDS_BETWEEN_LINES = 5.0


def report(as_json: bool, facts: Mapping[str, object], sentence: str) -> None:
    print(json.dumps(facts) if as_json else sentence)


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def compile_if_needed() -> None:
    if not warmup.is_warm():
        note("Compiling for this machine. This happens once, and takes up to half a minute.")
        warmup.warm_up(lambda step: note(f"  {step}"))


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int, str], None]]:
    """Yield `show(done, detail)`: a bar on a terminal, and elsewhere a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress, TextColumn

        columns = (*Progress.get_default_columns(), TextColumn("{task.fields[detail]}"))
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(title, total=total, detail="")
            yield lambda done, detail: bar.update(task, completed=done, detail=detail)
        return
    due = time.monotonic() + _SECONDS_BETWEEN_LINES

    def show(done: int, detail: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            note(f"{title}: {done / total:.0%} {detail}")

    yield show


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    """Turn Ctrl-C into an event, so that work can stop at a tidy place and be kept."""
    interrupted = threading.Event()
    previous = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)


def in_steps(advance: Callable[[int], None], total: int) -> Iterator[int]:
    """Advance by `total` ticks, a tenth of a second or so at a time, yielding the ticks done."""
    done, step = 0, 1
    while done < total:
        started, step = time.perf_counter(), min(step, total - done)
        advance(step)
        done += step
        step = step * 2 if time.perf_counter() - started < 0.1 else max(1, step // 2)
        yield done
