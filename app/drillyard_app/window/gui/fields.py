"""Rows of a form: a name on the left, and its number, switch or choice on the right."""

from collections.abc import Sequence
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import Widgets

HEIGHT = 23.0
VALUE_WIDTH = 84.0
WIDE = 2 * 60.0 + theme.GAP

_PADDING = imgui.ImVec2(6, (HEIGHT - theme.BODY) / 2)
_SWITCH_WIDTH = 30.0


class Scale(NamedTuple):
    low: float
    high: float
    unit: str = ""
    digits: int = 0
    speed: float = 1.0  # for each window unit of a drag
    live: bool = True  # whether a drag takes effect before it is let go


def begin_row(ui: Widgets, name: str, width: float) -> bool:
    """Write the name, and leave room for `width` beside it. False if it is scrolled out of view."""
    box = ui.reserve(HEIGHT, max(imgui.get_content_region_avail().x - width - theme.GAP, 1))
    if not imgui.is_item_visible():
        return False
    paint(name, box)
    imgui.same_line()
    return True


def number(
    ui: Widgets, name: str, tip: str, value: float, scale: Scale, width: float = VALUE_WIDTH
) -> float | None:
    """Drag it, or click and type. Returns a new value; a typed one only when it is complete."""
    imgui.set_next_item_width(width)
    imgui.push_style_var(imgui.StyleVar_.frame_padding, _PADDING)
    changed, shown = imgui.drag_float(
        f"##{name}",
        ui.drafts.get(name, value),
        scale.speed,
        scale.low,
        scale.high,
        f"%.{scale.digits}f{scale.unit.replace('%', '%%')}",
        imgui.SliderFlags_.always_clamp,
    )
    imgui.pop_style_var()
    active = imgui.is_item_active()
    ui.register(name, f"{tip}. Drag, or click and type.")
    if changed:
        ui.drafts[name] = shown
    dragged = scale.live and not imgui.get_io().want_text_input
    if name not in ui.drafts or (active and not dragged):
        return None
    wanted = min(max(round(ui.drafts.pop(name), scale.digits), scale.low), scale.high)
    return None if wanted == value else wanted


def switch(ui: Widgets, name: str, tip: str, on: bool) -> bool:
    """Returns whether it was clicked."""
    clicked = imgui.invisible_button(f"{name} switch", imgui.ImVec2(_SWITCH_WIDTH, HEIGHT))
    off = theme.CONTROL_HELD if imgui.is_item_hovered() else theme.CONTROL_HOVERED
    box = ui.register(name, tip).inset(top=3.5, bottom=3.5)
    fill(box, theme.ACCENT if on else off, 8)
    knob = Rect(box.right - 14 if on else box.x + 2, box.y + 2, 12, 12)
    fill(knob, theme.ON_ACCENT if on else theme.MUTED, 6)
    return clicked


def switch_row(ui: Widgets, name: str, tip: str, on: bool) -> bool:
    return begin_row(ui, name, _SWITCH_WIDTH) and switch(ui, name, tip, on)


def number_row(ui: Widgets, name: str, tip: str, value: float, scale: Scale) -> float | None:
    return number(ui, name, tip, value, scale) if begin_row(ui, name, VALUE_WIDTH) else None


def optional_row(
    ui: Widgets, name: str, tip: str, value: float | None, scale: Scale, first: float
) -> float | None:
    """A number that can be switched off. Returns it as it now is; it comes on at `first`."""
    if not begin_row(ui, name, _SWITCH_WIDTH + (value is not None) * (54 + theme.GAP)):
        return value
    wanted = None
    if value is not None:
        wanted = number(ui, f"{name} value", tip, value, scale, 54)
        imgui.same_line()
    if switch(ui, name, tip, value is not None):
        return first if value is None else None
    return value if wanted is None else wanted


def pair_row(
    ui: Widgets, name: str, tip: str, value: tuple[float, float], scales: Sequence[Scale]
) -> tuple[float, float] | None:
    if not begin_row(ui, name, WIDE):
        return None
    x = number(ui, f"{name} x", f"{tip}, across", value[0], scales[0], 60)
    imgui.same_line()
    y = number(ui, f"{name} y", f"{tip}, upwards", value[1], scales[1], 60)
    if x is None and y is None:
        return None
    return value[0] if x is None else x, value[1] if y is None else y


def choice_row(
    ui: Widgets, name: str, tip: str, current: str, options: Sequence[str]
) -> int | None:
    if not begin_row(ui, name, WIDE):
        return None
    picked = ui.chooser(name, tip, current, options, width=WIDE, height=HEIGHT)
    return None if picked is None or options[picked] == current else picked


def text_block(ui: Widgets, name: str, tip: str, value: str, lines: int) -> str | None:
    """Returns new text when the player leaves the field."""
    text = ui.text_area(name, tip, ui.drafts.pop(name, value), lines=lines)
    if imgui.is_item_active():
        ui.drafts[name] = text
        return None
    return None if text == value else text


def fold(ui: Widgets, name: str, tip: str, is_open: bool) -> bool:
    """A heading that hides what follows. Returns whether it is now open."""
    icon = icons.ICON_FA_CHEVRON_DOWN if is_open else icons.ICON_FA_CHEVRON_RIGHT
    clicked = ui.row(name, tip, name, icon=icon)
    ui.reserve(1)
    return is_open != clicked
