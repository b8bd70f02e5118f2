"""A rehearsal in the arena."""

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.actors import positions_of
from drillyard_app.window.arena.batches import Shape, markers
from drillyard_app.window.arena.painter import Painter, Picture
from drillyard_app.window.arena.scenery import exercise_scenery, goal_zones, zoned_scenery
from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.arena.trails import Trails
from drillyard_app.window.pacing import Pacer
from drillyard_sim.coaching.rehearsal import Rehearsal
from drillyard_sim.engine.constants import RED
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Scenario
from drillyard_sim.world import World

_SPEEDS = (0.25, 0.5, 1, 2)  # slow motion makes a good run easier


class RehearsalStage(BaseStage):
    def __init__(self, painter: Painter, rehearsal: Rehearsal) -> None:
        super().__init__(painter)
        self.rehearsal = rehearsal
        self.pacer = Pacer(_SPEEDS)
        self._trails = Trails(1)
        self._scenery = exercise_scenery(self.scenario)

    @property
    def scenario(self) -> Scenario:
        return self.rehearsal.world.scenario

    @property
    def world(self) -> World:
        return self.rehearsal.world

    @property
    def tick(self) -> int:
        return self.rehearsal.world.tick

    def advance(self, ticks: int) -> None:
        self.rehearsal.advance(ticks)

    def sample_trails(self) -> None:
        self._trails.record(self.tick, positions_of(self.rehearsal.world.blue))

    def frame(self) -> Frame:
        return self.rehearsal.world.frame()

    def _set_scene(self, frame: Frame, at: NDArray[np.float32]) -> Picture:
        scenario, picture = self.scenario, Picture()
        picture.add(self._scenery)
        if scenario.has_zones:
            picture.add(zoned_scenery(scenario, frame))
        if scenario.goal.reach == "enemy":
            picture.floor_markers.append(
                goal_zones(scenario, at[(frame.side == RED) & frame.alive])
            )
        picture.floor_markers.append(markers(Shape.RING, at[:1], 18, palette.SELECTION, detail=0.8))
        return picture
