"""A progress bar on stderr, for runs that turn out to be long."""

import time
from typing import Any, Self

lazy from rich.console import Console
lazy from rich.progress import Progress

_FIRST_AFTER = 1.0  # seconds; a short run doesn't even import rich
_EVERY = 0.1


class ProgressBar:
    def __init__(self, budget: int | None = None, shown: bool = True) -> None:
        self._budget = budget
        self._due = time.monotonic() + (_FIRST_AFTER if shown else float("inf"))
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def show(self, evaluations: int, best: float | None) -> None:
        """Call this as often as you like."""
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + _EVERY
        text = f"{evaluations:,} evaluations" + ("" if best is None else f", best {best:.6g}")
        if self._bar is None:
            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._task = self._bar.add_task(text, total=self._budget, completed=evaluations)
            if self._bar.console.is_terminal or self._bar.console.is_jupyter:
                self._bar.start()
        self._bar.update(self._task, description=text, completed=evaluations)

    def __exit__(self, *error: object) -> None:
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()
