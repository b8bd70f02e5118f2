"""A battle in the arena, whether it is being fought or played back."""

from abc import abstractmethod

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.actors import SIDE_COLOURS
from drillyard_app.window.arena.batches import Shape, markers
from drillyard_app.window.arena.painter import Painter, Picture
from drillyard_app.window.arena.scenery import battle_scenery
from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.arena.trails import Trails
from drillyard_app.window.gui.rect import Point
from drillyard_app.window.sounds import Sounds
from drillyard_sim.engine.constants import RADIUS
from drillyard_sim.frame import Frame
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.replays.replay import Billing, Tally
from drillyard_sim.scenario import Scenario
from drillyard_sim.training import hand_over
from drillyard_sim.world import World

_FOLLOWING_ZOOM = 2.5
_REACH = 12.0  # window units from a click to the soldier that it picks


class BattleStage(BaseStage):
    billing: Billing

    def __init__(self, painter: Painter, sounds: Sounds) -> None:
        super().__init__(painter)
        self.sounds = sounds
        self.followed: int | None = None  # a row of the frame
        self.lights_falls = False

    @property
    def scenario(self) -> Scenario:
        return self._scenario

    @property
    @abstractmethod
    def time(self) -> float:
        """Ticks since the battle began."""

    @abstractmethod
    def tally(self) -> tuple[Tally, Tally]: ...

    def follow(self, soldier: int) -> None:
        self.followed = soldier
        self.camera.zoom = max(self.camera.zoom, _FOLLOWING_ZOOM)

    def soldier_at(self, at: Point) -> int | None:
        frame = self.frame()
        distances = np.where(frame.alive, np.hypot(frame.x - at[0], frame.y - at[1]), np.inf)
        nearest = int(distances.argmin())
        return nearest if distances[nearest] <= RADIUS + _REACH / self.camera.scale else None

    def _bill(self, billing: Billing) -> None:
        self.billing, self._scenario = billing, billing.ground.as_scenario()
        self._scenery = battle_scenery(self._scenario, billing.hold_radius)
        self._trails = Trails(billing.soldiers)
        self.followed, self.lights_falls = None, False
        self.camera.fit()

    def _set_scene(self, frame: Frame, at: NDArray[np.float32]) -> Picture:
        self.sounds.hear(frame)
        picture = Picture()
        picture.add(self._scenery)
        if self.lights_falls:
            fallen = ~frame.alive
            colours = SIDE_COLOURS[frame.side[fallen]]
            picture.floor_markers += [
                markers(Shape.GLOW, at[fallen], 8 * RADIUS, colours, alpha=0.16),
                markers(
                    Shape.CROSS, at[fallen], 1.3 * RADIUS, colours, heading=frame.heading[fallen]
                ),
            ]
        if self.followed is not None:
            place = at[self.followed]
            self.camera.look_at(tuple(place.tolist()))
            picture.floor_markers.append(markers(Shape.RING, place, 3 * RADIUS, palette.SELECTION))
        return picture


class LiveStage(BattleStage):
    _recorder: Recorder

    def show(self, recorder: Recorder) -> None:
        if hasattr(self, "_recorder"):
            hand_over(self.world, recorder.battle.world)
        self._recorder = recorder
        self._bill(recorder.billing)

    @property
    def world(self) -> World:
        return self._recorder.battle.world

    @property
    def tick(self) -> int:
        return self._recorder.tick

    @property
    def time(self) -> float:
        return self.tick

    @property
    def is_over(self) -> bool:
        return self._recorder.is_over

    def advance(self, ticks: int) -> None:
        self._recorder.advance(ticks)

    def sample_trails(self) -> None:
        frame = self.frame()
        self._trails.record(frame.tick, np.column_stack([frame.x, frame.y]))

    def frame(self) -> Frame:
        return self._recorder.frame()

    def tally(self) -> tuple[Tally, Tally]:
        return self._recorder.tally()
