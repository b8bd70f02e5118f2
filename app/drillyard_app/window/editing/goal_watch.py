"""Training at top speed until the goal is met, and then pausing."""

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.gui import fields
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.train.session import Session
from drillyard_sim.engine.constants import RECENT_LIVES
from drillyard_sim.scenario import Scenario

_PERCENT = fields.Scale(1, 100, "%", speed=0.3)


class GoalWatch:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._percent = 90.0
        self._notch_before: int | None = None  # set while it is watching
        self._scenario: Scenario | None = None
        self._lives_before = 0

    def update(self) -> None:
        if self._notch_before is None:
            return
        training = self._session.training
        lives = int(training.world.blue["finished"])
        # Lives from before an edit say nothing about the exercise as it is now.
        if training.scenario is not self._scenario or lives < self._lives_before:
            self._scenario, self._lives_before = training.scenario, lives
        if not training.scenario.goal.is_set:
            self._stop()
        elif lives - self._lives_before >= max(RECENT_LIVES, training.population):
            rate = training.success_rate or 0
            if rate >= self._percent / 100:
                self._stop()
                self._session.stage.pacer.paused = True
                self._session.services.announce(f"Goal met: {rate:.0%} of recent lives succeed")

    def draw(self, ui: Widgets) -> None:
        watching, has_goal = self._notch_before is not None, self._session.scenario.goal.is_set
        tip = "Run at top speed, and pause when enough recent lives succeed"
        if ui.button(
            "Train until the goal is met",
            tip if has_goal else "First set a goal, under Settings",
            icon=icons.ICON_FA_STOP if watching else icons.ICON_FA_FORWARD_FAST,
            text="Stop waiting for the goal" if watching else None,
            width=FULL_WIDTH,
            look="chosen" if watching else "plain",
            enabled=has_goal,
        ):
            (self._stop if watching else self._start)()
        if not has_goal:
            return
        tip = "The share of recent lives that must succeed"
        self._percent = (
            fields.number_row(ui, "Pause at", tip, self._percent, _PERCENT) or self._percent
        )

    def _start(self) -> None:
        pacer = self._session.stage.pacer
        self._notch_before, self._scenario, pacer.paused = pacer.notch, None, False
        pacer.set_notch(len(pacer.speeds) - 1)

    def _stop(self) -> None:
        self._session.stage.pacer.set_notch(self._notch_before or 0)
        self._notch_before = None
