"""Editing the exercise with the pointer and keys, while evolution runs."""

import math
from dataclasses import dataclass, field
from typing import Any

from imgui_bundle import imgui
from msgspec.structs import replace

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import markers
from drillyard_app.window.arena.painter import Picture
from drillyard_app.window.arena.scenery import wall_lines
from drillyard_app.window.arena.viewport import Pointer
from drillyard_app.window.editing import gestures, overlay, picking
from drillyard_app.window.editing.driving import Driver
from drillyard_app.window.editing.gestures import GRID_STEP, Gesture, Grid
from drillyard_app.window.editing.keys import follow_keys
from drillyard_app.window.editing.opponents import Opponents
from drillyard_app.window.editing.picking import Thing
from drillyard_app.window.editing.red_team import RedTeamProperties
from drillyard_app.window.editing.selection import Selection
from drillyard_app.window.editing.sender import Sender
from drillyard_app.window.editing.tools import Tool
from drillyard_app.window.gui.theme import faded
from drillyard_app.window.gui.widgets import shortcut
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import Edit, PutEnemy, PutWall, Set, Together
from drillyard_sim.engine.constants import MAX_WAYPOINTS
from drillyard_sim.scenario import Enemy, Point, Wall

_SLACK = 7.0  # window units by which a click may miss
_STILL = 3.0  # window units that a click may move
_ARENA = "arena"
_NEW_ENEMIES: dict[Tool, dict[str, Any]] = {
    Tool.DUMMY: {"kind": "dummy"},
    Tool.PATROL: {"kind": "patrol"},
    Tool.CHASER: {"kind": "chaser", "speed": 35.0},
    Tool.TURRET: {"kind": "turret"},
    Tool.AIMER: {"kind": "aiming-turret"},
}


@dataclass
class _Drag:
    start: Point
    gesture: Gesture | None  # without one, it draws a box
    at: Point | None = None  # once it has moved
    sent: Edit | None = None
    # Walls take effect when they are let go, or they would sweep soldiers along on their way.
    walls: list[PutWall] = field(default_factory=list)


class Editor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.sender, self.driver, self.grid = Sender(session), Driver(session), Grid()
        self.opponents = Opponents(session, self.sender)
        self.red_team = RedTeamProperties(self.sender)
        self.tool = Tool.SELECT
        self.clicked_ground: Point | None = None  # for one frame, after a click on nothing
        self.wants_attention = False  # there is something new to show under the tools
        self._selection = Selection(session.scenario, [])
        self._drag: _Drag | None = None

    @property
    def selection(self) -> Selection:
        scenario, things = self._session.scenario, self._selection.things
        if self._selection.scenario is not scenario:
            same = scenario.name == self._selection.scenario.name  # ids recur in other exercises
            things = picking.as_they_are_now(scenario, things) if things and same else []
            self._selection = Selection(scenario, things)
        return self._selection

    def select(self, *things: Thing) -> None:
        scenario = self._session.scenario
        self._selection = Selection(scenario, picking.as_they_are_now(scenario, things))

    def pick_up(self, tool: Tool) -> None:
        self.driver.let_go()
        if tool is not Tool.SELECT:
            self.select()
        self.tool, self.wants_attention = tool, True

    def drive(self, enemy: Enemy) -> None:
        self.pick_up(Tool.DRIVE)
        self.driver.take(enemy)

    def transform(self, shift: Point = (0, 0), degrees: float = 0, factor: float = 1) -> None:
        self.sender.send(self.selection.transformed(shift, degrees, factor))

    def duplicate(self) -> None:
        copies = self.selection.copies()
        if edit := copies.transformed((GRID_STEP, -GRID_STEP)):
            self.sender.send(edit)
            self.select(*copies.things)

    def delete(self) -> None:
        self.sender.send(self.selection.removal())

    @property
    def advice(self) -> str:
        if self.driver.orders:
            return "W and S move, the pointer aims, a click fires. Esc lets go."
        if self._route_in_hand:
            return "Click to add a waypoint. Esc ends the route."
        if self.tool is not Tool.SELECT or not self.selection.things:
            return f"{self.tool.advice}. The wheel zooms."
        return "Drag it, or a handle. Shift+click adds more, R turns, Delete removes."

    def update(self, pointer: Pointer | None) -> Picture:
        """Act on the pointer and keys, and return what to show on top of the arena."""
        self.clicked_ground, self.grid.size = None, self._session.scenario.size
        if shortcut(imgui.Key.escape):
            self._escape()
        if self._drag is None:
            follow_keys(self, self._session)
        if self.driver.orders:
            self.driver.steer(pointer)
        elif pointer and pointer.pressed:
            self._drag = self._press(pointer.at)
        elif self._drag:
            if pointer:
                self._follow(self._drag, pointer.at)
            if not (pointer and pointer.held):
                self._let_go(self._drag)
        return self._overlay(pointer)

    def _escape(self) -> None:
        if self._drag and self._drag.sent:
            self._session.undo()
        self._drag, self.tool = None, Tool.SELECT
        self.driver.let_go()
        self.select()

    def _press(self, exact: Point) -> _Drag | None:
        scenario, gesture = self._session.scenario, None
        if self.tool is Tool.SELECT:
            return self._grab(exact)
        if self.tool is Tool.WALL:
            gesture = gestures.stretch_wall(self.grid, scenario.next_id(), self.grid.point(exact))
        elif self.tool is Tool.DELETE:
            if thing := self._thing_at(exact):
                self.sender.send(Selection(scenario, [thing]).removal())
        elif self.tool is Tool.DRIVE:
            if enemy := _drivable(self._thing_at(exact)):
                self.drive(enemy)
            else:
                self._session.services.announce("Click a dummy, a patrol, a chaser or a turret")
        elif self._is_inside(exact):
            gesture = self._place(exact)
        return _Drag(exact, gesture) if gesture else None

    def _place(self, exact: Point) -> Gesture | None:
        scenario, at = self._session.scenario, self.grid.point(exact)
        if scenario.red_team and (self.tool is Tool.SQUAD or self.tool in _NEW_ENEMIES):
            self._session.services.announce("Switch the red team off before you add other enemies")
            return None
        if self.tool is Tool.SQUAD:
            self.opponents.place(at)
            return None
        if patrol := self._route_in_hand:
            self.sender.send(PutEnemy(replace(patrol, waypoints=(*patrol.waypoints, at))), _ARENA)
            return gestures.move_waypoint(self.grid, patrol, len(patrol.waypoints))
        thing: Thing
        if self.tool in _NEW_ENEMIES:
            thing = Enemy(at=at, id=scenario.next_id(), **_NEW_ENEMIES[self.tool])
            if thing.kind.endswith("turret"):
                heading = self.grid.angle(gestures.bearing(at, scenario.spawn_point))
                thing = replace(thing, heading=heading)
            self.sender.send(PutEnemy(thing), _ARENA)
        else:
            thing = "flag" if self.tool is Tool.FLAG else "spawn"
            self.sender.send(Set(thing, at), _ARENA)
        self.select(thing)
        if isinstance(thing, Enemy) and thing.kind == "turret":
            return gestures.aim(self.grid, thing)
        return gestures.move(self.grid, self.selection, at, exact)

    @property
    def _route_in_hand(self) -> Enemy | None:
        thing = self.selection.only
        if self.tool is Tool.PATROL and isinstance(thing, Enemy) and thing.kind == "patrol":
            return thing if len(thing.waypoints) < MAX_WAYPOINTS - 1 else None
        return None

    def _grab(self, exact: Point) -> _Drag | None:
        if gesture := self._handle_at(exact):
            return _Drag(exact, gesture)
        thing, held = self._thing_at(exact), self.selection.things
        if thing is None:
            return _Drag(exact, None)
        if imgui.get_io().key_shift:
            self.select(*([t for t in held if t != thing] if thing in held else [*held, thing]))
            self.wants_attention = True
            return None
        if thing not in held:
            self.select(thing)
        anchor, grip = picking.points_of(self._session.scenario, thing)[0], exact
        # An edit sends what has wandered back to its post, so the post comes to the pointer.
        if not isinstance(thing, Wall) and self.selection.only:
            now = picking.position_of(self._session.training, thing)
            grip = anchor if math.dist(now, anchor) > _SLACK else exact
        return _Drag(exact, gestures.move(self.grid, self.selection, anchor, grip))

    def _follow(self, drag: _Drag, at: Point) -> None:
        if at == drag.at or (drag.at is None and math.dist(at, drag.start) * self._scale < _STILL):
            return
        drag.at = at
        if drag.gesture is None:
            return
        edit: Any = drag.gesture(at)
        if edit is None and self.tool is Tool.SELECT:
            return  # it stays as it last fitted
        parts = edit.edits if isinstance(edit, Together) else (edit,) if edit else ()
        drag.walls = [part for part in parts if isinstance(part, PutWall)]
        rest = Together(tuple(part for part in parts if not isinstance(part, PutWall)))
        if rest.edits and rest != drag.sent:
            drag.sent = rest
            self.sender.send(rest, _ARENA)

    def _let_go(self, drag: _Drag) -> None:
        self._drag = None
        if drag.walls:
            self.sender.send(Together(tuple(drag.walls)), _ARENA)
            if self.tool is Tool.WALL:
                self.select(drag.walls[0].wall)
        elif drag.gesture is None:
            kept = self.selection.things if imgui.get_io().key_shift else []
            boxed = drag.at and picking.things_within(self._session.training, drag.start, drag.at)
            self.select(*dict.fromkeys([*kept, *(boxed or [])]))
            self.clicked_ground = None if drag.at else drag.start
        # Moving something leaves the open tab alone; picking it out shows its properties.
        if self.tool is Tool.SELECT and self.selection.things and not (drag.gesture and drag.at):
            self.wants_attention = True

    def _overlay(self, pointer: Pointer | None) -> Picture:
        training, drag, selection = self._session.training, self._drag, self.selection
        picture = Picture()
        if (enemy := self.driver.enemy) and self.driver.orders:
            picture.add(overlay.outlines(training, [enemy], palette.GOAL))
            picture.add(
                overlay.sights(picking.position_of(training, enemy), self.driver.orders.aim)
            )
            return picture
        if drag and drag.walls:
            picture.lines.append(wall_lines([put.wall for put in drag.walls], palette.GOAL, 0.5))
        elif selection.things:
            picture.add(overlay.outlines(training, selection.things, palette.SELECTION))
            if self.tool is Tool.SELECT:
                picture.add(overlay.handles(self.grid, selection, self._scale))
        if drag and drag.at and drag.gesture is None:
            picture.lines.append(overlay.box(drag.start, drag.at))
        if pointer and not pointer.held:
            self._hover(picture, pointer.at)
        return picture

    def _hover(self, picture: Picture, at: Point) -> None:
        cursors = imgui.MouseCursor_
        if self.tool in overlay.GHOSTS:
            if self._is_inside(at):
                shape, radius, colour = overlay.GHOSTS[self.tool]
                picture.markers.append(
                    markers(shape, self.grid.point(at), radius, colour, alpha=0.5)
                )
        elif self._handle_at(at):
            imgui.set_mouse_cursor(cursors.resize_all)
        elif thing := self._thing_at(at):
            deleting = self.tool is Tool.DELETE
            colour = palette.ENEMY if deleting else faded(palette.FLASH, 0.4)
            picture.add(overlay.outlines(self._session.training, [thing], colour))
            refused = (
                thing == "spawn" if deleting else self.tool is Tool.DRIVE and not _drivable(thing)
            )
            imgui.set_mouse_cursor(cursors.not_allowed if refused else cursors.hand)

    def _handle_at(self, at: Point) -> Gesture | None:
        for handles in (gestures.shaping_handles, gestures.turning_handles):
            for place, gesture in handles(self.grid, self.selection, self._scale):
                if math.dist(place, at) * self._scale <= overlay.HANDLE_RADIUS + _SLACK:
                    return gesture
        return None

    def _thing_at(self, at: Point) -> Thing | None:
        return picking.thing_at(self._session.training, at, _SLACK / self._scale)

    def _is_inside(self, at: Point) -> bool:
        return self._session.stage.camera.within_arena(at) == at

    @property
    def _scale(self) -> float:
        return self._session.stage.camera.scale


def _drivable(thing: Thing | None) -> Enemy | None:
    return thing if isinstance(thing, Enemy) and thing.is_scripted else None
