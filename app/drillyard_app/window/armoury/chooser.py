"""A drop-down list of weapons, with their pictures."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.armoury.preview import draw_preview
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import paint
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets, begin_list
from drillyard_app.window.services import Services
from drillyard_sim.armoury.weapon import Weapon

RIFLE = "Rifle"
_ROW_HEIGHT, _PICTURE_WIDTH, _LEAST_WIDTH, _MOST_ROWS = 40.0, 76.0, 280.0, 8.5
_ROOM_FOR_PICTURE = 175.0


def choose_weapon(
    ui: Widgets,
    services: Services,
    label: str,
    tip: str,
    weapon: Weapon | None,
    *,
    width: float = FULL_WIDTH,
) -> Weapon | None:
    """Returns what is now chosen; None is the rifle. `label` names the control, and isn't shown."""
    popup = ascii(f"{label} list")
    if ui.button(label, tip, text="", width=width):
        services.armoury.refresh()
        imgui.open_popup(popup)
    box = ui.controls[label]
    words = box.inset(left=10, right=24)
    if weapon and box.width >= _ROOM_FOR_PICTURE:
        # A still, because moving panels would take time from the training.
        draw_preview(ui, box.inset(3, 3, 3, 3).left_strip(42), weapon, moving=False)
        words = words.inset(left=42)
    ui.fit(weapon.name if weapon else RIFLE, words)
    paint(icons.ICON_FA_CARET_DOWN, box.inset(right=10), theme.MUTED, align=1)
    if not imgui.is_popup_open(popup):
        return weapon

    options = [None, *services.armoury.weapons, *services.armoury.shipped]
    if not begin_list(popup, box, _LEAST_WIDTH, min(len(options), _MOST_ROWS) * _ROW_HEIGHT):
        return weapon
    clipper = imgui.ListClipper()
    clipper.begin(len(options), _ROW_HEIGHT)
    while clipper.step():
        for index in range(clipper.display_start, clipper.display_end):
            imgui.push_id(index)
            if _draw_option(ui, label, options[index], weapon):
                weapon = options[index]
                imgui.close_current_popup()
            imgui.pop_id()
    if imgui.is_key_pressed(imgui.Key.escape):
        imgui.close_current_popup()
    imgui.end_popup()
    return weapon


def _draw_option(ui: Widgets, label: str, option: Weapon | None, chosen: Weapon | None) -> bool:
    name = option.name if option else RIFLE
    tip = f"{name}, generation {option.generation:,}" if option else "One straight shot at a time"
    lit = option.fingerprint == chosen.fingerprint if option and chosen else option is chosen
    clicked = ui.row(f"{label}: {name}", tip, "", lit=lit, height=_ROW_HEIGHT)
    if imgui.is_item_visible():
        row = ui.controls[f"{label}: {name}"]
        picture = row.inset(3, 3, 3, 3).left_strip(_PICTURE_WIDTH)
        if option:
            draw_preview(ui, picture, option)
        else:
            paint(icons.ICON_FA_ARROW_RIGHT_LONG, picture, theme.MUTED, align=0.5)
        paint(name, row.inset(left=_PICTURE_WIDTH + 12), theme.ACCENT if lit else theme.TEXT)
    return clicked
