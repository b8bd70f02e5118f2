"""The controls. Each has a tooltip, and records its name and place for tests to click on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.clipping import rows_in_view
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import elided, fill, paint, printable, width_of, with_local_keys
from drillyard_app.window.gui.theme import Colour

Look = Literal["plain", "primary", "quiet", "chosen"]

FULL_WIDTH = -1.0
CONTROL_HEIGHT = 28.0
ROW_HEIGHT = 24.0

# The colours of a button: at rest, under the pointer, and of its text.
_LOOKS: dict[Look, tuple[Colour, Colour, Colour]] = {
    "plain": (theme.CONTROL, theme.CONTROL_HOVERED, theme.TEXT),
    "primary": (theme.ACCENT, theme.ACCENT_HOVERED, theme.ON_ACCENT),
    "quiet": (theme.CLEAR, theme.CONTROL, theme.MUTED),
    "chosen": (theme.faded(theme.ACCENT, 0.16), theme.faded(theme.ACCENT, 0.24), theme.ACCENT),
}
_DISABLED = (theme.faded(theme.CONTROL, 0.5), theme.CLEAR, theme.faded(theme.MUTED, 0.6))

_TOAST_RISE = 104.0  # clear of the timeline and of the advice above it
_TOAST_RISE_UNDER_DIALOG = 27.0
_WIDEST_LIST, _LOWEST_LIST = 420.0, 180.0
_FOR_TOOLTIP = imgui.HoveredFlags_.for_tooltip.value

FIXED_WINDOW = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_saved_settings
)


class _InFont:
    """A context that is entered dozens of times a frame, where a generator would be slow."""

    def __init__(self, font: imgui.ImFont, size: float) -> None:
        self._font, self._size = font, size

    def __enter__(self) -> None:
        imgui.push_font(self._font, self._size)

    def __exit__(self, *_: object) -> None:
        imgui.pop_font()


class Widgets:
    def __init__(self, fonts: theme.Fonts) -> None:
        self._fonts = fonts
        self._just_clicked = False
        self._tooltip = ""  # what this frame's says so far
        self.controls: dict[str, Rect] = {}  # those of the last frame, by name
        self.texts: list[str] = []  # the labels and paragraphs of the last frame
        self.drafts: dict[str, Any] = {}  # values that are still being typed or dragged, by name
        self.is_animated = False  # something in the last frame moves, so the next is due at once

    def begin_frame(self) -> None:
        self._fonts.begin_frame()
        self.is_animated = False
        # Until the pointer moves on, a tooltip would hide what the click has opened.
        moved = imgui.get_io().mouse_delta
        resting = self._just_clicked and not (moved.x or moved.y)
        self._just_clicked = resting or imgui.is_any_mouse_down()
        self.drafts = {name: draft for name, draft in self.drafts.items() if name in self.controls}
        self.controls, self.texts, self._tooltip = {}, [], ""

    def register(self, name: str, tip: str | None) -> Rect:
        """Name the ImGui item just made, and give it its tooltip."""
        corner, size = imgui.get_item_rect_min(), imgui.get_item_rect_size()
        self.controls[name] = box = Rect(corner.x, corner.y, size.x, size.y)
        if tip and imgui.is_item_hovered(_FOR_TOOLTIP):
            self._add_to_tooltip(with_local_keys(tip))
        return box

    def _add_to_tooltip(self, line: str) -> None:
        if line not in self._tooltip and not self._just_clicked and imgui.begin_tooltip():
            self._tooltip += line
            with self.font():
                imgui.push_text_wrap_pos(imgui.get_io().display_size.x * 0.7)
                imgui.text_unformatted(printable(line[:1000]))
                imgui.pop_text_wrap_pos()
            imgui.end_tooltip()

    def font(self, size: float = theme.BODY, *, bold: bool = False) -> _InFont:
        return _InFont(self._fonts.bold if bold else self._fonts.regular, size)

    @contextmanager
    def panel(
        self, name: str, box: Rect, *, padding: tuple[float, float] | None = None
    ) -> Iterator[None]:
        """A fixed area for controls. One with the standard padding scrolls if it must.

        It has no background: the window is cleared to the panels' colour, which a software
        renderer does much faster than it fills triangles.
        """
        flags = (
            FIXED_WINDOW
            | imgui.WindowFlags_.no_background
            | imgui.WindowFlags_.no_bring_to_front_on_focus
            | imgui.WindowFlags_.no_focus_on_appearing
        )
        imgui.set_next_window_pos((box.x, box.y))
        imgui.set_next_window_size((box.width, box.height))
        if padding:
            flags |= imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
            imgui.push_style_var(imgui.StyleVar_.window_padding, padding)
        imgui.begin(name, None, flags)
        if padding:
            imgui.pop_style_var()
        yield
        imgui.end()

    @contextmanager
    def scrolling(self, name: str, height: float = 0, flags: int = 0) -> Iterator[None]:
        """A well that scrolls. By default it takes the rest of the panel."""
        imgui.push_style_var(imgui.StyleVar_.window_padding, (6, 6))
        imgui.begin_child(name, (0, height), imgui.ChildFlags_.always_use_window_padding, flags)
        imgui.pop_style_var()
        yield
        imgui.end_child()

    def reserve(self, height: float, width: float = FULL_WIDTH) -> Rect:
        """Take room in the layout, to paint in."""
        corner, width = imgui.get_cursor_screen_pos(), _resolved(width)
        imgui.dummy(imgui.ImVec2(width, height))
        return Rect(corner.x, corner.y, width, height)

    def share(self, count: int) -> float:
        """The width of each of `count` controls that fill a row."""
        return (_resolved(FULL_WIDTH) - theme.GAP * (count - 1)) / count

    def write(self, text: str, box: Rect, colour: Colour = theme.TEXT, align: float = 0) -> None:
        """One line. If it is cut short, the pointer brings up all of it."""
        self.texts.append(text)
        self._paint(text, box, colour, align, whole=text)

    def fit(self, text: str, box: Rect, colour: Colour = theme.TEXT) -> None:
        """A text that may be too long: it is then smaller, and on two lines if there is room."""
        self.texts.append(text)
        is_short = elided(text, box.width) == text
        with self.font(imgui.get_font_size() if is_short else theme.SMALL):
            line = elided(text, box.width)
            cut = max(line.rfind(" "), line.rfind("-")) + 1
            if line == text or not cut or box.height < 2 * theme.SMALL:
                self._paint(text, box, colour, 0, whole=text)
                return
            step = min(box.height / 2 - 1, theme.SMALL + 2)
            for part, y in ((text[:cut].rstrip(), -step), (text[cut:], 0)):
                self._paint(part, Rect(box.x, box.centre[1] + y, box.width, step), colour, 0, text)

    def _paint(self, text: str, box: Rect, colour: Colour, align: float, whole: str) -> None:
        if (
            paint(text, box, colour, align) != text
            and imgui.is_mouse_hovering_rect((box.x, box.y), (box.right, box.bottom))
            and imgui.is_window_hovered()
        ):
            self._add_to_tooltip(whole)

    def label(self, text: str, colour: Colour = theme.TEXT, align: float = 0) -> None:
        self.write(text, self.reserve(imgui.get_font_size()), colour, align)

    def paragraph(self, text: str, colour: Colour = theme.MUTED) -> None:
        self.texts.append(text)
        imgui.push_style_color(imgui.Col_.text, colour)
        imgui.push_text_wrap_pos(0)
        imgui.text_unformatted("\n".join(map(printable, text[:2000].splitlines())))
        imgui.pop_text_wrap_pos()
        imgui.pop_style_color()

    def warning(self, text: str) -> None:
        """A note that belongs to the control above it."""
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - theme.GAP + 1)
        with self.font(theme.SMALL):
            self.paragraph(f"{icons.ICON_FA_TRIANGLE_EXCLAMATION}  {text}", theme.WARNING)

    def toast(self, text: str, area: Rect) -> None:
        """A passing note near the foot of `area`. It lies over everything, and takes no clicks."""
        self.texts.append(text)
        line = elided(text, area.width * 0.6)
        width, layer = width_of(line), imgui.get_foreground_draw_list()
        rise = _TOAST_RISE_UNDER_DIALOG if _is_popup_open() else _TOAST_RISE
        x, y = (area.centre[0] - width / 2) // 1, area.bottom - rise
        corners = (x - 16, y - 8), (x + width + 16, y + theme.BODY + 8)
        layer.add_rect_filled(*corners, theme.packed(theme.RAISED), 15)
        layer.add_rect(*corners, theme.packed(theme.faded(theme.ACCENT, 0.6)), 15)
        layer.add_text(imgui.ImVec2(x, y), theme.packed(theme.ACCENT), line)

    def heading(self, icon: str, title: str, colour: Colour = theme.MUTED) -> None:
        if imgui.get_cursor_pos_y() > theme.PADDING:
            self.reserve(2)
        box = self.reserve(18)
        with self.font(theme.SMALL, bold=True):
            text = f"{icon}  {title.upper()}".lstrip()
            paint(text, box, colour)
            fill(box.inset(left=width_of(text) + 8, top=9, bottom=8), theme.BORDER)

    def reading(self, name: str, value: str, tip: str) -> None:
        """A row with a name on the left and its value on the right."""
        self.reserve(16)
        box = self.register(name, tip)
        room = box.inset(left=min(width_of(name), 0.4 * box.width) + 2 * theme.GAP)
        paint(name, box.inset(right=min(width_of(value), room.width) + theme.GAP), theme.MUTED)
        self.write(value, room, align=1)

    def button(
        self,
        name: str,
        tip: str,
        *,
        icon: str = "",
        text: str | None = None,
        width: float | None = None,
        height: float = CONTROL_HEIGHT,
        look: Look = "plain",
        enabled: bool = True,
    ) -> bool:
        """Shows `name`, unless there is a `text`."""
        words = name if text is None else text
        caption = f"{icon}  {words}" if icon and words else icon or words
        width = _resolved(width) if width else width_of(printable(caption)) + 24
        imgui.begin_disabled(not enabled)
        clicked = imgui.invisible_button(_id(name), imgui.ImVec2(width, height))
        rest, hovered, ink = _LOOKS[look] if enabled else _DISABLED
        ground = hovered if imgui.is_item_hovered() else rest
        box = self.register(name, tip)
        fill(box, ground, theme.ROUNDING)
        if caption:
            paint(caption, box.inset(left=3, right=3), ink, align=0.5)
        imgui.end_disabled()
        return clicked

    def row(
        self,
        name: str,
        tip: str,
        text: str,
        *,
        icon: str = "",
        note: str = "",
        lit: bool = False,
        height: float = ROW_HEIGHT,
    ) -> bool:
        """One line of a list."""
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 0)
        clicked = imgui.invisible_button(_id(name), imgui.ImVec2(_resolved(FULL_WIDTH), height))
        imgui.pop_style_var()
        if not imgui.is_item_visible():
            return False
        hovered = imgui.is_item_hovered()
        box = self.register(name, tip)
        if lit or hovered:
            fill(box, _LOOKS["chosen"][0] if lit else theme.CONTROL, theme.ROUNDING)
        box = box.inset(left=8, right=8)
        if icon:
            paint(icon, box, theme.ACCENT if lit else theme.MUTED)
            box = box.inset(left=24)
        paint(note, box, theme.MUTED, align=1)
        paint(text, box.inset(right=width_of(note) + 8), theme.ACCENT if lit else theme.TEXT)
        return clicked

    def chooser(
        self,
        name: str,
        tip: str,
        current: str,
        options: Sequence[str] | Callable[[], Sequence[str]],
        *,
        width: float = FULL_WIDTH,
        height: float = CONTROL_HEIGHT,
    ) -> int | None:
        """A drop-down list. Returns the index of an option when it is picked.

        Options that are costly to list can be a function, which is called only while it is open.
        """
        if self.button(name, tip, text="", width=width, height=height):
            imgui.open_popup(_id(name))
        box = self.controls[name]
        self.fit(current, box.inset(left=10, right=24))
        paint(icons.ICON_FA_CARET_DOWN, box.inset(right=10), theme.MUTED, align=1)
        picked = None
        if not imgui.is_popup_open(_id(name)):
            return None
        listed = options() if callable(options) else options
        longest = printable(max(listed, key=len, default="")[:100])
        if begin_list(_id(name), box, width_of(longest) + 48, len(listed) * ROW_HEIGHT):
            for index in rows_in_view(len(listed), ROW_HEIGHT):
                option = listed[index]
                imgui.push_id(index)
                if self.row(f"{name}: {option}", option, option, lit=option == current):
                    picked = index
                imgui.pop_id()
            if picked is not None or imgui.is_key_pressed(imgui.Key.escape):
                imgui.close_current_popup()
            imgui.end_popup()
        return picked

    def track(
        self,
        name: str,
        tip: str,
        share: float,
        *,
        origin: float = 0.0,
        colour: Colour = theme.ACCENT,
        width: float = FULL_WIDTH,
        height: float = 16,
    ) -> float | None:
        """A bare slider from 0 to 1, filled from `origin`. Returns where it is being held."""
        imgui.invisible_button(_id(name), imgui.ImVec2(_resolved(width), height))
        held, hovered = imgui.is_item_active(), imgui.is_item_hovered()
        radius = 6
        rail = self.register(name, tip).inset(radius, height / 2 - 2, radius, height / 2 - 2)
        start, knob = (rail.x + rail.width * min(max(at, 0), 1) for at in (origin, share))
        fill(rail, theme.CONTROL_HOVERED, 2)
        if origin:
            fill(Rect(start - 1, rail.y - 3, 2, 10), theme.CONTROL_HELD)
        fill(Rect(min(start, knob), rail.y, abs(knob - start), rail.height), colour, 2)
        ink = theme.TEXT if held or hovered or share != origin else theme.MUTED
        imgui.get_window_draw_list().add_circle_filled(
            imgui.ImVec2(knob, rail.centre[1]), radius, theme.packed(ink)
        )
        if not held or not imgui.is_mouse_pos_valid():
            return None
        return min(max((imgui.get_mouse_pos().x - rail.x) / rail.width, 0.0), 1.0)

    def slider(
        self,
        name: str,
        tip: str,
        value: float,
        *,
        limits: tuple[float, float],
        step: float,
        shown: str,
        colour: Colour = theme.ACCENT,
    ) -> float | None:
        """A named slider with its value. Returns the value when it changes."""
        low, high = limits
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 1)
        caption = self.reserve(16)
        imgui.pop_style_var()
        paint(name, caption)
        self.write(shown, caption, colour if value else theme.MUTED, align=1)
        span = high - low
        held = self.track(
            name, tip, (value - low) / span, origin=max(-low / span, 0), colour=colour
        )
        if held is None:
            return None
        snapped = round(round((low + held * span) / step) * step, 6) + 0.0
        return snapped if snapped != value else None

    def text_field(
        self, name: str, tip: str, value: str, *, hint: str = "", width: float = FULL_WIDTH
    ) -> tuple[str, bool]:
        """Returns the text, and whether Enter was pressed in it."""
        imgui.set_next_item_width(_resolved(width))
        _, text = imgui.input_text_with_hint(
            f"##{name}", hint, printable(value), imgui.InputTextFlags_.auto_select_all
        )
        entered = imgui.is_item_deactivated() and enter_pressed()
        self.register(name, tip)
        return (value if text == printable(value) else text), entered

    def text_area(self, name: str, tip: str, value: str, *, lines: int) -> str:
        shown = "\n".join(map(printable, value.split("\n")))
        size = _resolved(FULL_WIDTH), lines * imgui.get_font_size() + 12
        _, text = imgui.input_text_multiline(
            f"##{name}", shown, size, imgui.InputTextFlags_.word_wrap
        )
        self.register(name, tip)
        return value if text == shown else text


def begin_list(popup: str, button: Rect, width: float, height: float) -> bool:
    """A drop-down list's popup, at least as wide as its button, and below it if there is room."""
    screen = imgui.get_io().display_size
    width, height = max(min(width, _WIDEST_LIST), button.width), height + 8
    below = screen.y - button.bottom - 12
    drops = below >= min(height, _LOWEST_LIST)
    height = min(height, below if drops else button.y - 12)
    y = button.bottom + 2 if drops else button.y - 2 - height
    imgui.set_next_window_pos((min(button.x, screen.x - width - 4), y))
    imgui.set_next_window_size((width, height))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (4, 4))
    is_open = imgui.begin_popup(popup, FIXED_WINDOW)
    imgui.pop_style_var()
    return is_open


def enter_pressed() -> bool:
    return any(imgui.is_key_pressed(k, False) for k in (imgui.Key.enter, imgui.Key.keypad_enter))


def shortcut(key: imgui.Key, *, ctrl: bool = False, repeat: bool = False) -> bool:
    """Whether a key was pressed for the game, and not for a dialog or a text field."""
    return imgui.is_key_pressed(key, repeat) and _keys_are_free(ctrl)


def key_held(*keys: imgui.Key) -> bool:
    return any(map(imgui.is_key_down, keys)) and _keys_are_free(ctrl=False)


def _keys_are_free(ctrl: bool) -> bool:
    io = imgui.get_io()
    return io.key_ctrl == ctrl and not io.want_text_input and not _is_popup_open()


def _is_popup_open() -> bool:
    return imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


def _resolved(width: float) -> float:
    return max(imgui.get_content_region_avail().x, 1) if width == FULL_WIDTH else width


def _id(name: str) -> str:
    return name.encode("utf-8", "replace").hex()
