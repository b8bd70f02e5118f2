"""Editing the exercise with the pointer, while evolution runs."""

import math

from imgui_bundle import imgui

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.actors import DUMMY_RADIUS, TURRET_RADIUS
from drillyard_app.window.arena.batches import Shape, markers
from drillyard_app.window.arena.painter import Picture
from drillyard_app.window.arena.scenery import FLAG_HEIGHT, SPAWN_RADIUS, wall_lines
from drillyard_app.window.arena.viewport import Pointer, drag_map
from drillyard_app.window.gui.theme import Colour, faded
from drillyard_app.window.gui.widgets import shortcut
from drillyard_app.window.train import gestures
from drillyard_app.window.train.gestures import Gesture
from drillyard_app.window.train.opponents import Opponents
from drillyard_app.window.train.picking import (
    POST_RADIUS,
    Thing,
    as_it_is_now,
    position_of,
    thing_at,
)
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.tools import Tool
from drillyard_sim.commands import Command, PutEnemy, PutWall, Remove, Set
from drillyard_sim.scenario import Enemy, Point, Wall

_SLACK = 7.0  # window units by which a click may miss
_HANDLE_RADIUS = 5.0  # window units
_AIM_HANDLE_DISTANCE = 55.0

# What each tool shows under the pointer before a click.
_GHOSTS = {
    Tool.WALL: (Shape.CROSS, 5.0, palette.WALL),
    Tool.DUMMY: (Shape.DUMMY, DUMMY_RADIUS, palette.ENEMY),
    Tool.TURRET: (Shape.TURRET, TURRET_RADIUS, palette.ENEMY),
    Tool.SQUAD: (Shape.SPAWN, POST_RADIUS, palette.ENEMY),
    Tool.FLAG: (Shape.FLAG, FLAG_HEIGHT, palette.FLAG),
    Tool.SPAWN: (Shape.SPAWN, SPAWN_RADIUS, palette.SPAWN),
}


class Editor:
    def __init__(self, session: Session, opponents: Opponents) -> None:
        self._session, self._opponents = session, opponents
        self._camera = session.stage.camera
        self.tool = Tool.SELECT
        self.selected: Thing | None = None
        self.clicked_ground: Point | None = None
        self._gesture: Gesture | None = None
        self._last_at: Point = (0, 0)
        # A wall takes effect when it is let go, or it would sweep soldiers along on its way.
        self._held_wall: PutWall | None = None

    @property
    def advice(self) -> str:
        if self.tool is not Tool.SELECT or self.selected is None:
            return f"{self.tool.advice}. The wheel zooms."
        if isinstance(self.selected, Wall):
            return "Drag the wall, or one of its ends. Delete removes it."
        if isinstance(self.selected, Enemy) and self.selected.kind == "turret":
            return "Drag the turret, or its handle to aim it. Delete removes it."
        return "Drag it to move it." + " Delete removes it." * (self.selected != "spawn")

    def update(self, pointer: Pointer | None) -> Picture:
        """Act on the pointer and keys, and return what to show on top of the arena."""
        self._follow_keys()
        if pointer and pointer.pressed:
            self._last_at = self._snapped(pointer.at)
            self._gesture = self._press(pointer.at)
        elif pointer and self._gesture:
            self._drag(self._gesture, self._snapped(pointer.at))
        elif pointer and pointer.dragging and self.tool is Tool.SELECT:
            drag_map(self._camera)
        if not (pointer and pointer.held):
            if self._held_wall:
                self._session.send(self._held_wall)
            self._gesture = self._held_wall = None
        self.selected = as_it_is_now(self._session.scenario, self.selected)
        return self._overlay(pointer)

    def _follow_keys(self) -> None:
        if shortcut(imgui.Key.escape):
            self.tool = Tool.SELECT
            self.selected = self._gesture = self._held_wall = None
        if self.tool is not Tool.SELECT:
            self.selected = None
        self.selected = as_it_is_now(self._session.scenario, self.selected)
        if shortcut(imgui.Key.delete) or shortcut(imgui.Key.backspace):
            self._delete(self.selected)
            self.selected = self._gesture = self._held_wall = None

    def _press(self, exact: Point) -> Gesture | None:
        session, at = self._session, self._snapped(exact)
        scenario = session.scenario
        if self.tool is Tool.SELECT:
            return self._grab(exact)
        if self.tool is Tool.DELETE:
            self._delete(self._thing_at(exact))
            return None
        if self.tool is Tool.WALL:
            return gestures.stretch_wall(scenario.next_id(), at)
        if not self._is_inside(exact):
            return None
        if self.tool is Tool.DUMMY:
            dummy = Enemy(kind="dummy", at=at, id=scenario.next_id())
            session.send(PutEnemy(dummy))
            return gestures.move_enemy(dummy, at, scenario.size)
        if self.tool is Tool.TURRET:
            heading = gestures.bearing(at, scenario.spawn_point)
            turret = Enemy(kind="turret", at=at, heading=heading, id=scenario.next_id())
            session.send(PutEnemy(turret))
            return gestures.aim_turret(turret)
        if self.tool is Tool.SQUAD:
            self._opponents.place(at)
            return None
        key = "flag" if self.tool is Tool.FLAG else "spawn"
        session.send(Set(key, at))
        return gestures.move_point(key, at, at, scenario.size)

    def _grab(self, exact: Point) -> Gesture | None:
        grip, arena = self._snapped(exact), self._session.scenario.size
        for place, gesture in self._handles():
            if math.dist(place, exact) * self._camera.scale <= _HANDLE_RADIUS + _SLACK:
                return gesture
        self.selected = thing = self._thing_at(exact)
        if thing is None:
            return None
        if isinstance(thing, Wall):
            return gestures.move_wall(thing, grip, arena)
        if isinstance(thing, Enemy):
            # A patrol starts again from its post when it is edited, so that is what is held.
            return gestures.move_enemy(thing, thing.at if thing.kind == "patrol" else grip, arena)
        return gestures.move_point(thing, position_of(self._session.training, thing), grip, arena)

    def _drag(self, gesture: Gesture, at: Point) -> None:
        if at == self._last_at:
            return
        self._last_at = at
        command: Command | None = gesture(at)
        self._held_wall = command if isinstance(command, PutWall) else None
        if command and not self._held_wall:
            self._session.send(command)

    def _delete(self, thing: Thing | None) -> None:
        if isinstance(thing, Wall | Enemy):
            self._session.send(Remove(thing.id))
        elif thing == "flag":
            self._session.send(Set("flag", None))

    def _handles(self) -> list[tuple[Point, Gesture]]:
        thing = self.selected
        if isinstance(thing, Wall):
            return [
                (thing.start, gestures.stretch_wall(thing.id, thing.end)),
                (thing.end, gestures.stretch_wall(thing.id, thing.start)),
            ]
        if isinstance(thing, Enemy) and thing.kind == "turret":
            angle = math.radians(thing.heading)
            x = thing.at[0] + _AIM_HANDLE_DISTANCE * math.cos(angle)
            y = thing.at[1] + _AIM_HANDLE_DISTANCE * math.sin(angle)
            return [((x, y), gestures.aim_turret(thing))]
        return []

    def _overlay(self, pointer: Pointer | None) -> Picture:
        picture = Picture()
        if posts := [enemy.at for enemy in self._session.scenario.enemies if enemy.team]:
            picture.floor_markers.append(markers(Shape.SPAWN, posts, POST_RADIUS, palette.ENEMY))
        if self._held_wall:
            picture.lines.append(wall_lines([self._held_wall.wall], palette.GOAL, margin=0.5))
        elif self.selected:
            self._outline(picture, self.selected, palette.SELECTION)
            places = [place for place, _ in self._handles()]
            radius = _HANDLE_RADIUS / self._camera.scale
            picture.markers.append(markers(Shape.DUMMY, places, radius, palette.FLASH))
        if pointer is None or pointer.held:
            return picture
        if self.tool in _GHOSTS:
            if self._is_inside(pointer.at):
                shape, radius, colour = _GHOSTS[self.tool]
                picture.markers.append(markers(shape, pointer.at, radius, colour, alpha=0.5))
        elif thing := self._thing_at(pointer.at):
            deleting = self.tool is Tool.DELETE
            self._outline(picture, thing, palette.ENEMY if deleting else faded(palette.FLASH, 0.4))
            refused = deleting and thing == "spawn"
            cursors = imgui.MouseCursor_
            imgui.set_mouse_cursor(cursors.not_allowed if refused else cursors.hand)
        return picture

    def _outline(self, picture: Picture, thing: Thing, colour: Colour) -> None:
        if isinstance(thing, Wall):
            picture.lines.append(wall_lines([thing], colour, margin=1.5))
        else:
            at = position_of(self._session.training, thing)
            radius = 22 if isinstance(thing, Enemy) and not thing.team else 36
            picture.markers.append(markers(Shape.RING, at, radius, colour))

    def _thing_at(self, at: Point) -> Thing | None:
        return thing_at(self._session.training, at, _SLACK / self._camera.scale)

    def _is_inside(self, at: Point) -> bool:
        return self._camera.within_arena(at) == at

    def _snapped(self, at: Point) -> Point:
        """Whole units keep saved scenarios tidy."""
        return self._camera.within_arena((float(round(at[0])), float(round(at[1]))))
