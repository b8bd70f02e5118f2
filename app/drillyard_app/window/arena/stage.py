"""A training run or a battle as it is watched: its pace, its camera and its trails."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from drillyard_app.window.arena.actors import actors, colours_of, positions_of
from drillyard_app.window.arena.camera import Camera
from drillyard_app.window.arena.painter import Painter, Picture
from drillyard_app.window.arena.palette import SpeciesColours
from drillyard_app.window.arena.scenery import goal_zones
from drillyard_app.window.arena.trails import Trails
from drillyard_app.window.arena.viewport import FOOTER_HEIGHT
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.pacing import Pacer
from drillyard_sim.battle import Battle
from drillyard_sim.engine.constants import NOT_AN_ENEMY
from drillyard_sim.scenario import Scenario
from drillyard_sim.training import Training

_MARGIN = 14.0


class Stage:
    def __init__(
        self, painter: Painter, scenery_of: Callable[[Scenario], Picture], run: Training | Battle
    ) -> None:
        self.camera = Camera()
        self.pacer = Pacer()
        self.overlay = Picture()  # drawn on top, such as the editor's selection
        self._box = self._view = self.camera.frame
        self._painter = painter
        self._scenery_of = scenery_of
        self._scenery: tuple[Scenario | None, Picture] = None, Picture()
        self.show(run)

    def show(self, run: Training | Battle) -> None:
        self._run = run
        self.species_colours = SpeciesColours()
        self._trails = Trails(len(self._soldier_positions()))

    @property
    def tick(self) -> int:
        return self._run.tick

    def advance(self, ticks: int) -> None:
        self._run.advance(ticks)

    def sample_trails(self) -> None:
        self._trails.record(self.tick, self._soldier_positions())

    def frame_arena(self, box: Rect, header_height: float) -> Rect:
        """Fit the arena between the header and the footer of `box`, and return that view."""
        view = box.inset(top=header_height, bottom=FOOTER_HEIGHT)
        self._box, self._view = box, view
        self.camera.show(self._run.scenario.size, view.inset(_MARGIN, 2, _MARGIN, 2))
        return view

    def paint(self) -> None:
        scenario, frame = self._run.scenario, self._run.world.frame()
        if self._scenery[0] is not scenario:
            self._scenery = scenario, self._scenery_of(scenario)
        at, colours = np.column_stack([frame.x, frame.y]), colours_of(frame, self.species_colours)
        picture = Picture()
        picture.add(self._scenery[1])
        if scenario.goal.reach == "enemy":
            picture.floor_markers.append(goal_zones(scenario, at[frame.kind != NOT_AN_ENEMY]))
        picture.floor_lines.append(self._trails.rows(frame.tick, at, frame.spawned_at, colours))
        picture.add(actors(frame, at, colours, self.camera.scale))
        picture.add(self.overlay)
        self._painter.paint(picture, self.camera, self._box, self._view)

    def _soldier_positions(self) -> NDArray[np.float32]:
        """A frame's first rows, without scripted enemies, at a fraction of a frame's cost."""
        world = self._run.world
        armies = (world.blue, world.red) if world.red["thinks"] else (world.blue,)
        return np.concatenate([positions_of(army) for army in armies])
