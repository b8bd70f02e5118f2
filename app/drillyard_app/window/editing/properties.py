"""The properties of what is selected."""

import math
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from msgspec.structs import replace

from drillyard_app.window.armoury.preview import draw_preview
from drillyard_app.window.editing.editor import Editor
from drillyard_app.window.editing.gestures import ANGLE_STEP, RESIZE_STEP
from drillyard_app.window.editing.picking import Landmark, points_of
from drillyard_app.window.editing.red_team import draw_switch
from drillyard_app.window.editing.schema_rows import Row, draw_row, name_of
from drillyard_app.window.editing.settings import draw_rows
from drillyard_app.window.editing.tools import Tool
from drillyard_app.window.gui import fields, theme
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.teams.arming import draw_weapon_row
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.commands import PutEnemy, PutWall
from drillyard_sim.engine.constants import ENEMY_KINDS, MAX_WAYPOINTS, TICKS_PER_SECOND
from drillyard_sim.rules import STANDARD
from drillyard_sim.scenario import SHORTEST_WALL, Enemy, Point, Scenario, Wall

_ZONE = Row("zone", "Zone", "It is placed anew within this distance from time to time; 0 for never")
_ZONE_TIME = Row(
    "zone_ticks",
    "Placed anew every",
    "Game time between new places, for everything that has a zone",
    " s",
    per_unit=TICKS_PER_SECOND,
)
_SPEED = Row("speed", "Walking speed", "Units a second; a soldier makes 60", " /s")
_RATE = Row("rate", "Turning rate", "Degrees a second", "°/s")
_ENEMY_ROWS = {
    "patrol": (_SPEED,),
    "chaser": (_SPEED,),
    "turret": (
        Row("heading", "Heading", "The middle of its sweep, anticlockwise from the right", "°"),
        Row("arc", "Arc", "How far it sweeps to each side", "°"),
        _RATE,
    ),
    "aiming-turret": (_RATE,),
}
_LANDMARK_ROWS = {
    "flag": (_ZONE._replace(key="flag_zone"),),
    "spawn": (
        Row("spawn_radius", "Scatter", "Each life starts within this distance of the spawn point"),
        _ZONE._replace(key="spawn_zone"),
    ),
}
_PREVIEW_HEIGHTS = 40.0, 110.0
_KIND_NAMES = [name_of(kind) for kind in ENEMY_KINDS]


def draw_properties(ui: Widgets, editor: Editor) -> None:
    things, thing = editor.selection.things, editor.selection.only
    if editor.tool is Tool.SQUAD:
        ui.heading(Tool.SQUAD.icon, "New squad")
        editor.opponents.draw(ui, None)
    elif editor.driver.orders:
        ui.heading(Tool.DRIVE.icon, "Driving")
        ui.paragraph(editor.advice)
        if ui.button("Let go", "Give the enemy back to its script (Esc)", width=FULL_WIDTH):
            editor.pick_up(Tool.SELECT)
    elif not things:
        ui.heading(icons.ICON_FA_PEN_RULER, "Properties")
        ui.paragraph("Select a wall, an enemy, the flag or the spawn point to change it here.")
        draw_switch(ui, editor.sender)
    else:
        if isinstance(thing, Wall):
            _draw_wall(ui, editor, thing)
        elif isinstance(thing, Enemy):
            _draw_enemy(ui, editor, thing)
        elif thing:
            _draw_landmark(ui, editor, thing)
        else:
            ui.heading(icons.ICON_FA_OBJECT_GROUP, f"{len(things):,} selected")
            ui.paragraph("Drag one to move them all, a corner to resize, or the ring to turn.")
        _draw_actions(ui, editor)
        if isinstance(thing, Enemy) and thing.weapon:
            _draw_pattern(ui, thing.weapon)


def _draw_wall(ui: Widgets, editor: Editor, wall: Wall) -> None:
    ui.heading(Tool.WALL.icon, "Wall")
    scenario = editor.sender.scenario
    start = _draw_point(ui, scenario, "From", wall.start, live=False) or wall.start
    end = _draw_point(ui, scenario, "To", wall.end, live=False) or wall.end
    if (start, end) != (wall.start, wall.end) and math.dist(start, end) >= SHORTEST_WALL:
        editor.sender.send(PutWall(replace(wall, start=start, end=end)))
    length = math.dist(wall.start, wall.end)
    scale = fields.Scale(2 * SHORTEST_WALL, math.hypot(*scenario.size), live=False)
    if wanted := fields.number_row(ui, "Length", "It grows from its middle", length, scale):
        editor.transform(factor=wanted / length)


def _draw_enemy(ui: Widgets, editor: Editor, enemy: Enemy) -> None:
    title = "Red team" if enemy.learns else "Enemy squad" if enemy.team else "Enemy"
    ui.heading(icons.ICON_FA_SKULL, title)
    changes: dict[str, Any] = {}
    if enemy.learns:
        editor.red_team.draw(ui, enemy)
    elif enemy.team:
        editor.opponents.draw(ui, enemy)
    else:
        picked = fields.choice_row(ui, "Kind", "How it behaves", name_of(enemy.kind), _KIND_NAMES)
        if picked is not None:
            changes = {"kind": ENEMY_KINDS[picked], "waypoints": ()}
            if not replace(enemy, **changes, weapon=None).is_turret:
                changes["weapon"] = None
        if enemy.is_turret:
            _draw_weapon(ui, editor, enemy)
    if at := _draw_point(ui, editor.sender.scenario, "Position", enemy.at):
        changes["at"] = at
    for row in (*_ENEMY_ROWS.get(enemy.kind, ()), _ZONE):
        changes |= draw_row(ui, enemy, row)
    if enemy.zone:
        draw_rows(ui, editor.sender, [_ZONE_TIME])
    if enemy.kind == "patrol":
        changes |= _draw_route(ui, editor, enemy)
    if changes:
        editor.sender.send(PutEnemy(replace(enemy, **changes)), " ".join(changes))


def _draw_weapon(ui: Widgets, editor: Editor, turret: Enemy) -> None:
    def arm(weapon: Weapon | None) -> None:
        editor.sender.send(PutEnemy(replace(turret, weapon=weapon)))

    tip, services = "What it fires, for the team to learn to dodge", editor.sender.session.services
    draw_weapon_row(ui, services, "Turret weapon", tip, STANDARD, [turret.weapon], arm)


def _draw_pattern(ui: Widgets, weapon: Weapon) -> None:
    least, most = _PREVIEW_HEIGHTS
    height = min(max(imgui.get_content_region_avail().y, least), most)
    draw_preview(ui, ui.reserve(height), weapon)
    ui.register("Weapon preview", f"How {weapon.name} fires")


def _draw_route(ui: Widgets, editor: Editor, patrol: Enemy) -> dict[str, Any]:
    half, count, adding = ui.share(2), len(patrol.waypoints), editor.tool is Tool.PATROL
    if ui.button(
        "Add waypoints",
        f"Click the map to extend its route, up to {MAX_WAYPOINTS - 1} waypoints",
        width=half,
        look="chosen" if adding else "plain",
        enabled=count < MAX_WAYPOINTS - 1,
    ):
        editor.tool = Tool.SELECT if adding else Tool.PATROL
    imgui.same_line()
    if ui.button("Drop the last", "Remove its last waypoint", width=half, enabled=count > 0):
        return {"waypoints": patrol.waypoints[:-1]}
    return {}


def _draw_landmark(ui: Widgets, editor: Editor, landmark: Landmark) -> None:
    ui.heading(Tool[landmark.upper()].icon, landmark)
    scenario = editor.sender.scenario
    if at := _draw_point(ui, scenario, "Position", points_of(scenario, landmark)[0]):
        editor.sender.set(landmark, at)
    draw_rows(ui, editor.sender, _LANDMARK_ROWS[landmark])
    if getattr(scenario, f"{landmark}_zone"):
        draw_rows(ui, editor.sender, [_ZONE_TIME])


def _draw_point(
    ui: Widgets, scenario: Scenario, name: str, at: Point, *, live: bool = True
) -> Point | None:
    scales = [fields.Scale(0, side, live=live) for side in scenario.size]
    return fields.pair_row(ui, name, "From the lower left corner", at, scales)


def _draw_actions(ui: Widgets, editor: Editor) -> None:
    selection, width = editor.selection, ui.share(6)
    has_size = selection.bounds[0] != selection.bounds[1]
    turns = has_size or (isinstance(selection.only, Enemy) and selection.only.kind == "turret")
    copyable = bool(selection.items) and selection.scenario.red_team not in selection.items
    removable = selection.only != "spawn"

    def action(name: str, keys: str, icon: str, enabled: bool) -> bool:
        clicked = ui.button(
            name, f"{name} ({keys})", icon=icon, text="", width=width, enabled=enabled
        )
        imgui.same_line(spacing=theme.GAP)
        return clicked

    if action("Turn left", "R", icons.ICON_FA_ROTATE_LEFT, turns):
        editor.transform(degrees=ANGLE_STEP)
    if action("Turn right", "Shift+R", icons.ICON_FA_ROTATE_RIGHT, turns):
        editor.transform(degrees=-ANGLE_STEP)
    if action("Shrink", "[", icons.ICON_FA_MINIMIZE, has_size):
        editor.transform(factor=1 / RESIZE_STEP)
    if action("Enlarge", "]", icons.ICON_FA_MAXIMIZE, has_size):
        editor.transform(factor=RESIZE_STEP)
    if action("Duplicate", "Ctrl+D", icons.ICON_FA_CLONE, copyable):
        editor.duplicate()
    if action("Remove", "Delete", icons.ICON_FA_TRASH, removable):
        editor.delete()
    imgui.new_line()
