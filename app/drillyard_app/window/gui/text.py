"""Text that may come from the player: shown as it is, whatever it holds.

ImGui reads `##` in a label as the start of an id, so names never go into labels.
"""

import re
import sys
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


def with_local_keys(text: str) -> str:
    """On a Mac, ImGui takes Cmd for Ctrl."""
    return text.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else text


def width_of(text: str) -> float:
    return imgui.calc_text_size(text, hide_text_after_double_hash=False).x


def elided(text: str, width: float) -> str:
    """One line, cut with an ellipsis if it is wider than `width` in the current font."""
    line = printable(text[:_LONGEST_LINE])
    full_width = width_of(line)
    if full_width <= width + 0.5:
        return line
    length = min(len(line), int(len(line) * width / full_width) + 4)
    while length > 0 and width_of(line[:length] + "…") > width:
        length -= 1
    return line[:length].rstrip() + "…"


def paint(text: str, box: Rect, colour: Colour = theme.TEXT, align: float = 0.0) -> str:
    """Draw one line in a box, with no effect on layout, and return as much of it as fitted.

    `align` is 0 for left to 1 for right.
    """
    at, line = _placed(text, box, align, imgui.get_font(), imgui.get_font_size())
    imgui.get_window_draw_list().add_text(at, theme.packed(colour), line)
    return line


# Most of a frame is as the last one was, so what is worked out for it is kept.
@lru_cache(maxsize=1024)
def _placed(
    text: str, box: Rect, align: float, _font: imgui.ImFont, size: float
) -> tuple[imgui.ImVec2, str]:
    line = elided(text, box.width)
    x = box.x + align * (box.width - width_of(line)) if align else box.x
    return imgui.ImVec2(x // 1, (box.y + (box.height - size) / 2) // 1), line


def fill(box: Rect, colour: Colour, rounding: float = 0.0) -> None:
    first, last = _corners(box)
    imgui.get_window_draw_list().add_rect_filled(first, last, theme.packed(colour), rounding)


@lru_cache(maxsize=1024)
def _corners(box: Rect) -> tuple[imgui.ImVec2, imgui.ImVec2]:
    return imgui.ImVec2(box.x, box.y), imgui.ImVec2(box.right, box.bottom)


def forget_fonts() -> None:
    """Call this before the fonts are destroyed."""
    _placed.cache_clear()


def hit_count(hits: float) -> str:
    """A pellet is a part of a hit."""
    return f"{hits:,.1f}".removesuffix(".0")


def clock(seconds: float) -> str:
    """As `2:05`, or `1:02:05` from an hour on."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
