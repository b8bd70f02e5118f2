"""Results on stdout, and progress on stderr."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn, TextIO

import typer
lazy from rich.console import Console
lazy from rich.progress import Progress, TextColumn

from drillyard_app.rescue import Save, save_elsewhere
from drillyard_sim import warmup
from drillyard_sim.errors import UserError

INTERRUPTED = 130  # the exit status after Ctrl-C
_SECONDS_BETWEEN_LINES = 5.0


def report(as_json: bool, facts: Mapping[str, object], sentence: str) -> None:
    say(json.dumps(facts) if as_json else sentence)


def say(text: str) -> None:
    try:
        _write(text, sys.stdout)
    except BrokenPipeError:
        pass  # its reader has had enough
    except OSError as error:
        raise UserError(f"the result can't be printed: {error.strerror}") from None


def note(text: str) -> None:
    """The work goes on even if nobody listens."""
    with suppress(OSError):
        _write(text, sys.stderr)


def _write(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except OSError:
        with Path(os.devnull).open("w") as nowhere:  # or it would fail again at the exit
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def stop_early(way_on: str) -> NoReturn:
    note(f"Stopped early. {way_on}")
    raise typer.Exit(INTERRUPTED)


def deliver(files: Mapping[Path, Save]) -> None:
    """Save what took long to make. If a file can't be written, the error says where it went."""
    if problems := [problem for each in files.items() if (problem := _deliver(*each))]:
        raise UserError("\n".join(problems))


def _deliver(path: Path, save: Save) -> str:
    while True:
        try:
            save(path)
            return ""
        except UserError as error:
            if spare := save_elsewhere(save, path.name):
                return f"{error}. It is saved as {spare} instead."
            if not _waits_for_room(error):
                return f"{error}. It can't be saved anywhere else either."


def _waits_for_room(error: UserError) -> bool:
    if not (os.isatty(0) and os.isatty(2)):
        return False
    note(f"{error}. Make room and press Enter, or press Ctrl-C to give up.")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return bool(sys.stdin.readline())
    except KeyboardInterrupt:
        return False
    finally:
        signal.signal(signal.SIGINT, previous)


def compile_if_needed() -> None:
    if not warmup.is_warm():
        note(warmup.prepare())
        warmup.warm_up(lambda step: note(f"  {step}"))


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int, str], None]]:
    """Yield `show(done, detail)`: a bar on a terminal, and elsewhere a line now and then."""
    if sys.stderr.isatty():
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
def share_done(title: str) -> Iterator[Callable[[float], None]]:
    """As `progress`, for work that tells its share from 0 to 1."""
    with progress(title, 1000) as show:
        yield lambda share: show(round(1000 * share), "")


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
