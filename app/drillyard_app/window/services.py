"""What every screen may use, and what the game asks of a screen."""

import random
import secrets
import time
from collections.abc import Callable
from typing import Protocol

from drillyard_app.window.arena.painter import Painter
from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.gui.dialogs import Dialogs
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import Library
from drillyard_sim.files.collection import Collection
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

_NOTICE_SECONDS = 5.0


class Screen(Protocol):
    name: str
    icon: str
    tip: str

    @property
    def stage(self) -> BaseStage | None:
        """What runs on this screen, if anything does."""

    def enter(self) -> None: ...

    def draw(self, ui: Widgets, area: Rect) -> None: ...


class Services:
    def __init__(
        self,
        painter: Painter,
        seed: int | None,
        watch_battle: Callable[[Team, Team, Scenario, int], None],
        current_exercise: Callable[[], Scenario],
        train_in: Callable[[Scenario], None],
    ) -> None:
        self.painter = painter
        self.watch_battle = watch_battle  # blue, red, map and seed; it may raise a UserError
        self.current_exercise = current_exercise
        self.train_in = train_in  # loads an unsaved exercise, and shows the Train screen
        self.dialogs = Dialogs()
        self.library = Library()
        self.armoury = Collection(self.library.weapons.own_folder)
        self._seed = secrets.randbits(32) if seed is None else seed
        self._notice, self._notice_ends = "", 0.0

    def next_seed(self) -> int:
        """The game's own seed first, so that its first run matches `drillyard train`'s."""
        seed, self._seed = self._seed, random.Random(self._seed).getrandbits(32)
        return seed

    def announce(self, notice: str) -> None:
        """Show a line at the foot of the window for a while."""
        self._notice, self._notice_ends = notice, time.monotonic() + _NOTICE_SECONDS

    @property
    def notice(self) -> str:
        return self._notice if time.monotonic() < self._notice_ends else ""
