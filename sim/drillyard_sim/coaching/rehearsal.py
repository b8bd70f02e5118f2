"""The player drives one soldier through an exercise, in a world of its own, and is recorded."""

from typing import NamedTuple

import numpy as np

from drillyard_sim.coaching.example import (
    MAX_LIVES,
    MAX_TICKS,
    STRIDE,
    Example,
    Life,
    Samples,
)
from drillyard_sim.engine.constants import ACTIONS, BLUE, EXTERNAL, TICKS_PER_SECOND
from drillyard_sim.exercise import advance_exercise, set_exercise
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Point, Scenario
from drillyard_sim.world import WORLD_STREAM, World
from rtneat.core.chance import new_stream
from rtneat.core.compiling import Floats


class Controls(NamedTuple):
    aim: Point  # the soldier turns towards this place
    move: float = 0.0
    fire: bool = False


class Rehearsal:
    """Time stands still before each life, until the controls first move or fire."""

    def __init__(self, scenario: Scenario, rules: Rules, seed: int = 0) -> None:
        self.world = world = World(scenario, rules, new_stream(seed, WORLD_STREAM))
        # Only a soldier with a brain has senses, so it gets the empty one that a world starts with.
        world.enlist(BLUE, world.pools[BLUE], [0], EXTERNAL)
        set_exercise(world, scenario, restart=True)
        self.controls = Controls(self.position)
        self.lives: list[Life] = []
        self._lengths: list[int] = []  # of those lives, in ticks
        self._outputs = [ACTIONS.index(action) for action in rules.actions]
        self._senses: list[Floats] = []  # of the present life, for each tick
        self._actions: list[Floats] = []
        self._must_let_go = False  # so that a key which is still held starts no second life

    @property
    def position(self) -> Point:
        return float(self.world.blue.x[0]), float(self.world.blue.y[0])

    @property
    def age(self) -> int:
        """Ticks of the present life; 0 while it waits to begin."""
        return len(self._actions)

    @property
    def is_full(self) -> bool:
        return len(self.lives) >= MAX_LIVES or sum(self._lengths) >= MAX_TICKS

    def advance(self, ticks: int) -> None:
        for _ in range(ticks):
            is_driven = bool(self.controls.move or self.controls.fire)
            self._must_let_go &= is_driven
            if not self.age and (self._must_let_go or self.is_full or not is_driven):
                return
            self._step(is_last=sum(self._lengths) + self.age >= MAX_TICKS)

    def end_life(self) -> None:
        """Keep the present life as it stands."""
        if self.age:
            self._step(is_last=True)

    def restart_life(self) -> None:
        """Forget the present life."""
        self.world.start_lives(BLUE)
        self._clear()

    def discard(self, number: int) -> None:
        del self.lives[number], self._lengths[number]

    def seconds_of(self, number: int) -> float:
        return self._lengths[number] / TICKS_PER_SECOND

    def example(self) -> Example:
        """There must be a life."""
        rules, name = self.world.rules, self.world.scenario.name
        return Example(rules.name, name, tuple(rules.senses), rules.actions, tuple(self.lives))

    def _step(self, is_last: bool) -> None:
        world, (aim, move, fire) = self.world, self.controls
        army, scenario = world.blue, world.scenario
        army.orders[:, 0] = *aim, min(max(move, -1), 1), fire and "fire" in world.rules.actions
        army.lifetime = 0 if is_last else scenario.lifetime
        finished, successes = int(army.finished), int(army.successes)
        advance_exercise(world, 1)
        if army.finished == finished:
            self._senses.append(world.minds[BLUE].activations[0, : len(world.rules.senses)].copy())
            self._actions.append(army.actions[self._outputs, 0])
            return
        # A distance must be kept to the end, so a life that is cut short hasn't kept it.
        fell_short = scenario.goal.keep is not None and self.age + 1 < scenario.lifetime
        if self.age:
            self._keep_life(bool(army.successes > successes) and not fell_short)
        self._clear()

    def _keep_life(self, met_goal: bool) -> None:
        senses = np.array(self._senses[::STRIDE])
        ticks = len(senses) * STRIDE
        actions = np.pad(self._actions, ((0, ticks - self.age), (0, 0)), "edge")
        samples = Samples(senses, actions.reshape(len(senses), STRIDE, -1).mean(1))
        self.lives.append(Life.of(samples, met_goal if self.world.scenario.goal.is_set else None))
        self._lengths.append(ticks)

    def _clear(self) -> None:
        self._senses, self._actions = [], []
        self._must_let_go = True
