"""The middle of the Battle screen: the score, the arena, and following a soldier."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.viewport import FOOTER_HEIGHT, drag_map, draw_footer, take_pointer
from drillyard_app.window.battle import scoreboard
from drillyard_app.window.battle.stage import BattleStage
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, hit_count
from drillyard_app.window.gui.widgets import Widgets, shortcut
from drillyard_app.window.sounds import Sounds

_ADVICE = "Click a soldier to follow it. Drag to pan. The wheel zooms."
_CARD_SIZE = (270.0, 50.0)
_MUTE_WIDTH = 72.0


def draw_field(
    ui: Widgets, stage: BattleStage, box: Rect, advice: str = "", footer_extra: float = 0
) -> None:
    """Call this within a panel that covers `box`."""
    camera = stage.camera
    view = stage.frame_arena(box, scoreboard.HEIGHT, footer_extra)
    if pointer := take_pointer(ui, camera, view):
        if pointer.pressed:
            stage.followed = stage.soldier_at(pointer.at)
            if stage.followed is not None:
                stage.follow(stage.followed)
        elif pointer.dragging and stage.followed is None:
            drag_map(camera)
    scoreboard.draw_scoreboard(ui, stage, box.top_strip(scoreboard.HEIGHT))
    if draw_footer(ui, camera, box.inset(right=_MUTE_WIDTH), advice or _ADVICE):
        stage.followed = None
    if shortcut(imgui.Key.escape):
        stage.followed = None
    _draw_mute(ui, stage.sounds, box.bottom_strip(FOOTER_HEIGHT).inset(top=4, right=8, bottom=4))
    if stage.followed is not None:
        _draw_followed(ui, stage, stage.followed, Rect(view.x + 12, view.y + 10, *_CARD_SIZE))


def _draw_mute(ui: Widgets, sounds: Sounds, footer: Rect) -> None:
    tip = f"Turn the sounds of shots and hits {'on' if sounds.muted else 'off'} (M)"
    imgui.set_cursor_screen_pos((footer.right - _MUTE_WIDTH, footer.y))
    with ui.font(theme.SMALL):
        if ui.button(
            "Mute",
            tip + ("" if sounds.has_device else ". No sound device was found."),
            icon=icons.ICON_FA_VOLUME_XMARK if sounds.muted else icons.ICON_FA_VOLUME_HIGH,
            text="Muted" if sounds.muted else "Sound",
            width=_MUTE_WIDTH,
            height=footer.height,
            look="quiet",
        ) or shortcut(imgui.Key.m):
            sounds.toggle_mute()


def _draw_followed(ui: Widgets, stage: BattleStage, row: int, card: Rect) -> None:
    frame, armies = stage.frame(), stage.billing.armies
    side = int(frame.side[row])
    number = 1 + row - side * len(armies[0].soldiers)
    state = f"Health {frame.health[row]:.0%}" if frame.alive[row] else "Fallen"
    fill(card, theme.faded(theme.RAISED, 0.92), theme.ROUNDING)
    lines = card.inset(12, 6, 36, 6)
    with ui.font(bold=True):
        name = f"Soldier {number} of {armies[side].squads[frame.squad[row]]}"
        ui.write(name, lines.top_strip(20), palette.SIDES[side])
    with ui.font(theme.SMALL):
        shots = f"{hit_count(frame.hits[row])} of {frame.fired[row]:,.0f} shots hit"
        ui.write(f"{state}  ·  {shots}", lines.bottom_strip(18), theme.MUTED)
    imgui.set_cursor_screen_pos((card.right - 34, card.centre[1] - 14))
    tip = "Let the camera go (Esc)"
    if ui.button("Stop following", tip, icon=icons.ICON_FA_XMARK, text="", width=28, look="quiet"):
        stage.followed = None
