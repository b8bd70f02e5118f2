"""Text that may come from the player: shown as it is, whatever it holds.

ImGui reads `##` in a label as the start of an id, so names never go into labels.
"""

import re
from functools import lru_cache

from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.theme import Colour

_LONGEST_LINE = 400
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Without control characters, nor the surrogates that stand for bad bytes in a file name."""
    return _UNPRINTABLE.sub(" ", text)


def width_of(text: str) -> float:
    return imgui.calc_text_size(text, hide_text_after_double_hash=False).x


def elided(text: str, width: float) -> str:
    """One line, cut with an ellipsis if it is wider than `width` in the current font."""
    line = printable(text[:_LONGEST_LINE])
    full_width = width_of(line)
    return line if full_width <= width + 0.5 else _cut(line, width, full_width)


@lru_cache(maxsize=256)
def _cut(line: str, width: float, full_width: float) -> str:
    # `full_width` is part of the cache's key on behalf of the font.
    length = min(len(line), int(len(line) * width / full_width) + 4)
    while length > 0 and width_of(line[:length] + "…") > width:
        length -= 1
    return line[:length].rstrip() + "…"


def paint(text: str, box: Rect, colour: Colour = theme.TEXT, align: float = 0.0) -> None:
    """Draw one line in a box, with no effect on layout. `align` is 0 for left to 1 for right."""
    line = elided(text, box.width)
    x = box.x + align * (box.width - width_of(line)) if align else box.x
    y = box.y + (box.height - imgui.get_font_size()) / 2
    imgui.get_window_draw_list().add_text(imgui.ImVec2(x // 1, y // 1), theme.packed(colour), line)


def fill(box: Rect, colour: Colour, rounding: float = 0.0) -> None:
    imgui.get_window_draw_list().add_rect_filled(
        imgui.ImVec2(box.x, box.y),
        imgui.ImVec2(box.right, box.bottom),
        theme.packed(colour),
        rounding,
    )


def clock(seconds: float) -> str:
    """As `2:05`, or `1:02:05` from an hour on."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
