"""The best so far, fighting one opponent after another. It has no part in the sparring."""

import secrets

from imgui_bundle import imgui
from msgspec.structs import replace

from drillyard_app.window import busy
from drillyard_app.window.battle.stage import LiveStage
from drillyard_app.window.services import Services
from drillyard_app.window.sounds import Sounds
from drillyard_sim.battle import Battle
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.sparring.folder import Record, SparringFolder
from drillyard_sim.team import Team

_LEAST_TICKS = 20 * TICKS_PER_SECOND  # before a newer team cuts in, or no battle would get going
_SECONDS_BETWEEN = 2.0


class LiveLook:
    def __init__(self, services: Services, folder: SparringFolder) -> None:
        self._folder = folder
        self.stage = LiveStage(services.painter, Sounds())
        self.team: Team | None = None  # the one on show
        self.opponent = 0
        self.pinned: int | None = None  # the only opponent to show
        self._seconds_over = 0.0

    def pin(self, opponent: int, record: Record) -> None:
        self.pinned = None if opponent == self.pinned else opponent
        if self.pinned is not None:
            self._line_up(record, opponent)

    def keep_up(self, record: Record, *, is_sparring: bool) -> None:
        """Call this once for each frame of the panels. It may raise a UserError."""
        stage = self.stage
        if self.team is None:
            self._line_up(record, 0)
        elif not stage.pacer.paused:
            self._seconds_over += imgui.get_io().delta_time * stage.is_over
            may_cut_in = stage.tick >= _LEAST_TICKS or not is_sparring
            is_outdated = may_cut_in and record.standing.best != self.team
            if is_outdated or self._seconds_over >= _SECONDS_BETWEEN:
                following = (self.opponent + 1) % len(record.opponents)
                self._line_up(record, following if self.pinned is None else self.pinned)

    def _line_up(self, record: Record, opponent: int) -> None:
        if not (best := record.standing.best):
            return
        standing, seed = record.standing, secrets.randbits(32)
        name = "The result" if standing.is_complete else f"Best of generation {standing.generation}"

        def muster() -> Recorder:
            blue, red = replace(best, name=name), self._folder.opponent(opponent)
            return Recorder(Battle(blue, red, record.field, seed), seed)

        self.stage.show(busy.uninterrupted("", muster))
        self.team, self.opponent, self._seconds_over = best, opponent, 0.0
