"""What every screen may use, and what the game asks of a screen."""

import random
import secrets
import time
from typing import Protocol

from drillyard_app.window.arena.painter import Painter
from drillyard_app.window.arena.stage import Stage
from drillyard_app.window.gui.dialogs import Dialogs
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import Library

_NOTICE_SECONDS = 8.0


class Screen(Protocol):
    name: str
    icon: str
    tip: str
    stage: Stage

    def enter(self) -> None: ...

    def draw(self, ui: Widgets, area: Rect) -> None: ...


class Services:
    def __init__(self, painter: Painter, seed: int | None) -> None:
        self.painter = painter
        self.dialogs = Dialogs()
        self.library = Library()
        self._seed = secrets.randbits(32) if seed is None else seed
        self._notice, self._notice_ends = "", 0.0

    def next_seed(self) -> int:
        """The game's own seed first, so that its first run matches `drillyard train`'s."""
        seed, self._seed = self._seed, random.Random(self._seed).getrandbits(32)
        return seed

    def announce(self, notice: str) -> None:
        """Show a line in the top bar for a while."""
        self._notice, self._notice_ends = notice, time.monotonic() + _NOTICE_SECONDS

    @property
    def notice(self) -> str:
        return self._notice if time.monotonic() < self._notice_ends else ""
