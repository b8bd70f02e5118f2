"""A field for advice, with line numbers, that can underline a mistake and be typed into by code."""

from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, paint, printable, width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.coaching.advice import AdviceError

_NAME = "Advice text"
_LABEL = f"##{_NAME}"
_GUTTER = 26.0


class AdviceField:
    def __init__(self) -> None:
        self.text = ""
        self._cursor = 0  # in characters; ImGui counts bytes
        self._wants_focus = self._moves_cursor = False

    def show(self, text: str) -> None:
        self.text = "\n".join(map(printable, text.split("\n")))
        self._cursor = len(self.text)

    def insert(self, words: str, starts_line: bool = False) -> None:
        """At the cursor, with the spaces that it needs. Typing goes on from there."""
        before, after = self.text[: self._cursor], self.text[self._cursor :]
        if starts_line and before.rpartition("\n")[2].strip():
            before = before.rstrip(" ") + "\n"
        before += " " * bool(before[-1:].strip()) + words + " "
        self.text = before + after.removeprefix(" ")
        self._put_cursor(len(before))

    def focus(self) -> None:
        self._put_cursor(self._cursor)

    def go_to(self, mistake: AdviceError) -> None:
        above = self.text.split("\n")[: mistake.line - 1]
        self._put_cursor(sum(len(line) + 1 for line in above) + mistake.column - 1)

    def _put_cursor(self, place: int) -> None:
        self._cursor, self._wants_focus, self._moves_cursor = place, True, True

    def draw(self, ui: Widgets, height: float, mistake: AdviceError | None) -> None:
        gutter = ui.reserve(height, _GUTTER)
        imgui.same_line(spacing=0)
        if self._wants_focus and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        size = imgui.get_content_region_avail().x, height
        flags = imgui.InputTextFlags_.callback_always
        imgui.push_style_color(imgui.Col_.frame_bg, theme.CLEAR)  # the marks lie under the text
        _, text = imgui.input_text_multiline(_LABEL, self.text, size, flags, self._track)
        imgui.pop_style_color()
        if not imgui.is_key_pressed(imgui.Key.escape):  # ImGui would take back all the typing
            self.text = text
        box = ui.register(_NAME, None if self.text else "Type rules here, or click on the words")
        first_line = _first_line(box)
        fill(box, theme.WELL, theme.ROUNDING)
        imgui.push_clip_rect((box.x, box.y), (box.right, box.bottom), True)
        if not self.text:
            paint("if SENSE > NUMBER then ORDER", first_line, theme.faded(theme.MUTED, 0.5))
        if mistake:
            self._underline(mistake, first_line)
        imgui.pop_clip_rect()
        self._number_lines(gutter, first_line.y, mistake)

    def _track(self, field: imgui.InputTextCallbackData) -> int:
        if self._moves_cursor:
            place = len(self.text[: self._cursor].encode())
            field.cursor_pos = field.selection_start = field.selection_end = place
            self._moves_cursor = False
        self._cursor = len(str(field.buf).encode()[: field.cursor_pos].decode(errors="ignore"))
        return 0

    def _underline(self, mistake: AdviceError, first_line: Rect) -> None:
        line = "".join(self.text.split("\n")[mistake.line - 1 : mistake.line])
        start, pitch = mistake.column - 1, first_line.height
        x, y = first_line.x + width_of(line[:start]), first_line.y + pitch * (mistake.line - 1)
        place = Rect(x, y, max(width_of(line[start : start + mistake.length]), 9), pitch + 1)
        fill(place, theme.faded(theme.WARNING, 0.22))
        fill(place.bottom_strip(2), theme.WARNING)

    def _number_lines(self, gutter: Rect, top: float, mistake: AdviceError | None) -> None:
        pitch = imgui.get_font_size()
        for line in range(self.text.count("\n") + 1):
            if gutter.y <= (y := top + line * pitch) <= gutter.bottom - pitch:
                is_wrong = mistake and mistake.line == line + 1
                ink = theme.WARNING if is_wrong else theme.faded(theme.MUTED, 0.7)
                paint(str(line + 1), Rect(gutter.x - 6, y, gutter.width, pitch), ink, align=1)


def _first_line(box: Rect) -> Rect:
    """Where the field that was just made has scrolled it to, which only ImGui's internals tell."""
    id, padding = imgui.get_id(_LABEL), imgui.get_style().frame_padding
    parent = imgui.internal.get_current_window().name
    window = imgui.internal.find_window_by_name(f"{parent}/{_LABEL}_{id:08X}")
    state = imgui.internal.get_input_text_state(id) if imgui.is_item_active() else None
    x = box.x + padding.x - (state.scroll.x if state else 0)
    y = box.y + padding.y - (window.scroll.y if window else 0)
    return Rect(x, y, box.width, imgui.get_font_size())
