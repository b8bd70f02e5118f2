"""Which soldier is being inspected, and what the arena shows of it."""

import numpy as np

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import Shape, lines, markers
from drillyard_app.window.arena.painter import Picture
from drillyard_app.window.train.session import Session
from drillyard_sim.engine.constants import BLUE, RADIUS
from drillyard_sim.insight.sight import sight_of
from drillyard_sim.insight.soldiers import find_slot, soldier_near
from drillyard_sim.scenario import Point

_PICKING_REACH = 16.0  # window units
_FOLLOWING_ZOOM = 2.0
# The radius of each subject's radar, and its colour.
_RADARS = {"enemy": (90.0, palette.ENEMY), "flag": (60.0, palette.FLAG)}


class Selection:
    """Slots are reused and reshuffled, so a soldier is known by its birth number too."""

    def __init__(self, session: Session) -> None:
        self._session, self._training = session, session.training
        self.slot: int | None = None
        self.birth = 0
        self.replaced: int | None = None  # who was selected, if this one has taken its place
        self.wants_champion = False

    def select(self, slot: int | None) -> None:
        self._training = self._session.training
        self.slot, self.replaced, self.wants_champion = slot, None, False
        if slot is None:
            self._session.stage.camera.is_following = False
        else:
            self.birth = int(self._training.world.pools[BLUE].members["birth"][slot])

    def select_birth(self, birth: int) -> None:
        self.select(find_slot(self._session.training.world, birth))

    def pick(self, point: Point) -> bool:
        """Select the soldier there, if there is one."""
        reach = max(_PICKING_REACH / self._session.stage.camera.scale, 2 * RADIUS)
        if (slot := soldier_near(self._session.training.world, point, reach)) is not None:
            self.select(slot)
        return slot is not None

    def go_to_champion(self) -> None:
        if (slot := self._session.training.champion()) is not None:
            self.select(slot)
            self.wants_champion = True

    def toggle_following(self) -> None:
        camera = self._session.stage.camera
        if camera.is_following:
            camera.fit()
        else:
            camera.is_following, camera.zoom = True, max(camera.zoom, _FOLLOWING_ZOOM)

    def update(self) -> None:
        """Keep hold of the soldier. When it is replaced, pass on to a successor."""
        training = self._session.training
        if self.slot is None or training is not self._training:
            self.select(None)
        elif (slot := find_slot(training.world, self.birth)) is not None:
            self.slot = slot
        elif self.wants_champion and training.champion() is not None:
            self.go_to_champion()
        else:
            gone = self.birth
            self.select(self.slot if self.slot < training.population else None)
            self.replaced = gone

    def picture(self) -> Picture:
        """Its ring, rays and radars. The camera is moved here, so that it never lags a tick."""
        self.update()
        if self.slot is None:
            return Picture()
        world, camera, slot = self._training.world, self._session.stage.camera, self.slot
        army, sight = world.blue, sight_of(world, slot)
        at = np.array([army["x"][slot], army["y"][slot]])
        heading = np.arctan2(army["facing_y"][slot], army["facing_x"][slot])
        if camera.is_following:
            camera.look_at((float(at[0]), float(at[1])))

        def towards(bearings: list[float], lengths: list[float]) -> np.ndarray:
            angles = heading + np.array(bearings)
            return at + (np.array([np.cos(angles), np.sin(angles)]) * lengths).T

        ring = max(2.6 * RADIUS, 11 / camera.scale)
        picture = Picture(markers=[markers(Shape.RING, at, ring, palette.SELECTION, detail=0.8)])
        if not sight.rays:
            return picture
        bearings, lengths, touches = map(list, zip(*sight.rays, strict=True))
        ends, alpha = towards(bearings, lengths), np.where(touches, 0.9, 0.35)
        picture.lines.append(lines([at] * len(ends), ends, 0, palette.SPAWN, alpha=alpha))
        picture.markers.append(markers(Shape.GLOW, ends[touches], 7, palette.FLASH))
        for subject, bearing, half_width, reading in sight.radars:
            radius, colour = _RADARS[subject]
            strength = 0.3 + 0.6 * reading if reading > 0 else 0.07
            pose = {"heading": heading + bearing, "detail": half_width - 0.03}
            picture.floor_markers.append(
                markers(Shape.SECTOR, at, radius, colour, alpha=strength, **pose)
            )
        for subject, bearing in sight.bearings.items():
            start, end = towards([bearing] * 2, [ring + 3, ring + 22])
            picture.lines.append(lines(start, end, 1.2, _RADARS[subject][1]))
        return picture
