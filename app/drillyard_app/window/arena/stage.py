"""Something that is watched in the arena: its pace, its camera and its trails."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena.actors import actors, colours_of, positions_of
from drillyard_app.window.arena.camera import Camera
from drillyard_app.window.arena.painter import Painter, Picture
from drillyard_app.window.arena.palette import SpeciesColours
from drillyard_app.window.arena.scenery import goal_zones, zoned_scenery
from drillyard_app.window.arena.trails import Trails
from drillyard_app.window.arena.viewport import FOOTER_HEIGHT
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.pacing import Pacer
from drillyard_sim.engine.constants import RED
from drillyard_sim.frame import Frame
from drillyard_sim.scenario import Scenario
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from drillyard_sim.world import World

_MARGIN = 14.0


class BaseStage(ABC):
    enemy_size = 1.0  # times that of scripted enemies' usual markers

    def __init__(self, painter: Painter) -> None:
        self.camera = Camera()
        self.pacer = Pacer()
        self.overlay = Picture()  # drawn on top, such as the editor's selection
        self.species_colours = SpeciesColours()
        self._trails = Trails(0)
        self._box = self._view = self.camera.frame
        self._painter = painter

    @property
    @abstractmethod
    def scenario(self) -> Scenario: ...

    @property
    @abstractmethod
    def tick(self) -> int:
        """In the pacer's units. The window paints whenever it changes."""

    @property
    def is_over(self) -> bool:
        return False

    @property
    def world(self) -> World | None:
        """Whose physics must be built before it runs, if that can take long."""
        return None

    def get_ready(self, seconds: float) -> int:
        return sys.maxsize if self.world is None or self.world.get_ready(seconds) else 0

    @abstractmethod
    def advance(self, ticks: int) -> None: ...

    @abstractmethod
    def sample_trails(self) -> None: ...

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def _set_scene(self, frame: Frame, at: NDArray[np.float32]) -> Picture:
        """All that lies round the soldiers. It is called once for each picture."""

    def frame_arena(self, box: Rect, header_height: float, footer_extra: float = 0) -> Rect:
        """Fit the arena between the header and the footer of `box`, and return that view."""
        view = box.inset(top=header_height, bottom=FOOTER_HEIGHT + footer_extra)
        self._box, self._view = box, view
        self.camera.show(self.scenario.size, view.inset(_MARGIN, 2, _MARGIN, 2))
        return view

    def paint(self) -> None:
        frame = self.frame()
        at, colours = np.column_stack([frame.x, frame.y]), colours_of(frame, self.species_colours)
        picture = self._set_scene(frame, at)
        picture.floor_lines.append(self._trails.rows(frame.tick, at, frame.spawned_at, colours))
        picture.add(actors(frame, at, colours, self.camera.scale, self.enemy_size))
        picture.add(self.overlay)
        self._painter.paint(picture, self.camera, self._box, self._view)


class Stage(BaseStage):
    """A training run. Only learners leave trails, which show what they have learned."""

    def __init__(
        self, painter: Painter, scenery_of: Callable[[Scenario], Picture], training: Training
    ) -> None:
        super().__init__(painter)
        self._scenery_of = scenery_of
        self._scenery: tuple[Scenario | None, Picture] = None, Picture()
        self.annotate: Callable[[], Picture] = Picture  # asked anew for each picture
        self.show(training)

    def show(self, training: Training) -> None:
        self._training = training
        self.species_colours = SpeciesColours()
        self._world = training.world
        self._trails = Trails(self._learners)

    @property
    def _learners(self) -> int:
        red_team = self.scenario.red_team
        return self._training.population + (red_team.count if red_team else 0)

    def _renew_trails(self) -> None:
        """A rewind brings another world, and a change of population moves soldiers' rows."""
        training = self._training
        if training.world is not self._world or self._learners != self._trails.soldiers:
            self._world, self._trails = training.world, Trails(self._learners)

    @property
    def scenario(self) -> Scenario:
        return self._training.scenario

    @property
    def tick(self) -> int:
        return self._training.tick

    @property
    def world(self) -> World:
        return self._training.world

    def get_ready(self, seconds: float) -> int:
        """The physics is built anew at each snapshot."""
        return min(super().get_ready(seconds), SNAPSHOT_TICKS - self.tick % SNAPSHOT_TICKS)

    def advance(self, ticks: int) -> None:
        self._training.advance(ticks)

    def sample_trails(self) -> None:
        self._renew_trails()
        world = self._training.world
        at = positions_of(world.blue)
        if self.scenario.red_team:
            at = np.concatenate([at, positions_of(world.red)])
        self._trails.record(self.tick, at)

    def frame(self) -> Frame:
        return self._training.world.frame()

    def _set_scene(self, frame: Frame, at: NDArray[np.float32]) -> Picture:
        self._renew_trails()
        scenario = self.scenario
        if self._scenery[0] is not scenario:
            self._scenery = scenario, self._scenery_of(scenario)
        picture = Picture()
        picture.add(self._scenery[1])
        if scenario.has_zones:
            picture.add(zoned_scenery(scenario, frame))
        if scenario.goal.reach == "enemy":
            enemies = (frame.side == RED) & frame.alive
            picture.floor_markers.append(goal_zones(scenario, at[enemies]))
        picture.add(self.annotate())
        return picture
