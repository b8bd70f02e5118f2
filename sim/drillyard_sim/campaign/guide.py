"""Following the player through a mission's steps. It only watches."""

from collections.abc import Collection

from drillyard_sim.campaign.mission import Mission, Step
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.training import Training

_PATIENCE_SECONDS = 20.0  # real ones, on one step
_RUT_TICKS = 240 * TICKS_PER_SECOND
_FRESH_LIFETIMES = 2  # until then, the success rate is partly that of an earlier exercise


class Guide:
    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.done = 0  # steps
        self._seconds = 0.0
        self._training: Training | None = None
        self._since_tick = 0

    @property
    def step(self) -> Step | None:
        """The one to do now. None when only the exam is left."""
        steps = self.mission.steps
        return steps[self.done] if self.done < len(steps) else None

    @property
    def hint(self) -> str:
        """Empty unless progress has stalled."""
        return self.step.hint if self.step and self._seconds >= _PATIENCE_SECONDS else ""

    @property
    def is_in_a_rut(self) -> bool:
        """If the team still fails after so long, new recruits are quicker than more training."""
        if not self._training or (self.step and self.step.success is None):
            return False
        return self._training.tick - self._since_tick >= _RUT_TICKS

    def follow_training(self, training: Training, elapsed: float = 0) -> None:
        steps, done = self.mission.steps, self.done
        if training is not self._training or training.tick < self._since_tick:
            self._training, self._since_tick, done = training, training.tick, 0
        # A change of exercise takes the earlier steps' work out of the arena, and that is in order.
        changes = [n for n, s in enumerate(steps) if s.exercise and s.is_done_in(training)]
        first = max(changes, default=0)
        done = max(done, first)
        done = next((n for n in range(first, done) if not steps[n].is_done_in(training)), done)
        if done == self.done < len(steps) and self._is_met(steps[done], training):
            done += 1
        if done != self.done:
            self._since_tick = training.tick
        self._move_to(done, elapsed)

    def follow_army(self, squads: Collection[str], elapsed: float = 0) -> None:
        """`squads` names the teams that the army is built from."""
        lacking = (n for n, s in enumerate(self.mission.steps) if s.squad and s.squad not in squads)
        self._move_to(next(lacking, len(self.mission.steps)), elapsed)

    def _is_met(self, step: Step, training: Training) -> bool:
        if step.success is None:
            return step.is_done_in(training)
        fresh_from = self._since_tick + _FRESH_LIFETIMES * training.scenario.lifetime
        return training.tick >= fresh_from and (training.success_rate or 0) >= step.success

    def _move_to(self, done: int, elapsed: float) -> None:
        self._seconds = self._seconds + elapsed if done == self.done else 0.0
        self.done = done
