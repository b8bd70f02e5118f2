"""Feeds the window's events to ImGui.

All input goes this way, the arena's too: the arena is one more control, so a click on a panel
can't reach it.
"""

import string
import sys

import arcade
from imgui_bundle import imgui
from pyglet.window import key, mouse

_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_MOUSE, _TOUCH = imgui.MouseSource.mouse, imgui.MouseSource.touch_screen

_KEYS = {
    key.TAB: imgui.Key.tab,
    key.LEFT: imgui.Key.left_arrow,
    key.RIGHT: imgui.Key.right_arrow,
    key.UP: imgui.Key.up_arrow,
    key.DOWN: imgui.Key.down_arrow,
    key.PAGEUP: imgui.Key.page_up,
    key.PAGEDOWN: imgui.Key.page_down,
    key.HOME: imgui.Key.home,
    key.END: imgui.Key.end,
    key.INSERT: imgui.Key.insert,
    key.DELETE: imgui.Key.delete,
    key.BACKSPACE: imgui.Key.backspace,
    key.SPACE: imgui.Key.space,
    key.ENTER: imgui.Key.enter,
    key.NUM_ENTER: imgui.Key.keypad_enter,
    key.ESCAPE: imgui.Key.escape,
    key.PERIOD: imgui.Key.period,
    key.BRACKETLEFT: imgui.Key.left_bracket,
    key.BRACKETRIGHT: imgui.Key.right_bracket,
    key.MINUS: imgui.Key.minus,
    key.NUM_SUBTRACT: imgui.Key.minus,
    key.EQUAL: imgui.Key.equal,
    key.PLUS: imgui.Key.equal,
    key.NUM_ADD: imgui.Key.equal,
    **{getattr(key, name.upper()): imgui.Key[name] for name in string.ascii_lowercase},
    **{getattr(key, f"_{digit}"): imgui.Key[f"_{digit}"] for digit in string.digits},
    **{getattr(key, f"F{number}"): imgui.Key[f"f{number}"] for number in range(1, 13)},
}

# Each modifier's bit in an event's mask, and its own keys.
_MODIFIERS = {
    imgui.Key.mod_ctrl: (key.MOD_CTRL, (key.LCTRL, key.RCTRL)),
    imgui.Key.mod_shift: (key.MOD_SHIFT, (key.LSHIFT, key.RSHIFT)),
    imgui.Key.mod_alt: (key.MOD_ALT | key.MOD_OPTION, (key.LALT, key.RALT, key.LOPTION)),
    imgui.Key.mod_super: (key.MOD_COMMAND, (key.LCOMMAND, key.RCOMMAND)),
}

_CURSORS = {
    imgui.MouseCursor_.text_input.value: arcade.Window.CURSOR_TEXT,
    imgui.MouseCursor_.resize_all.value: arcade.Window.CURSOR_SIZE,
    imgui.MouseCursor_.hand.value: arcade.Window.CURSOR_HAND,
    imgui.MouseCursor_.not_allowed.value: arcade.Window.CURSOR_NO,
}


class GuiInput:
    """A pyglet event handler."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._io = imgui.get_io()
        self._chord_key: imgui.Key | None = None
        self._cursor: str | None = None
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)
        window.push_handlers(self)

    @property
    def has_news(self) -> bool:
        """Whether events are waiting. ImGui takes only one change of a key in each frame."""
        return self._io.ctx.input_events_queue.size() > 0

    def detach(self) -> None:
        self._window.remove_handlers(self)

    def show_cursor(self) -> None:
        wanted = _CURSORS.get(imgui.get_mouse_cursor())
        if wanted != self._cursor:
            self._cursor = wanted
            shape = self._window.get_system_mouse_cursor(wanted) if wanted else None
            self._window.set_mouse_cursor(shape)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._io.add_mouse_pos_event(x, self._window.height - y)

    def on_mouse_drag(self, x: float, y: float, *_: float) -> None:
        self.on_mouse_motion(x, y)

    def on_mouse_leave(self, *_: float) -> None:
        if not imgui.is_any_mouse_down():
            self._io.add_mouse_pos_event(-imgui.FLT_MAX, -imgui.FLT_MAX)

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        self._button(x, y, button, down=True)

    def on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        self._button(x, y, button, down=False)

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        if sys.platform != "win32":  # where pyglet gives this one event in pixels
            self.on_mouse_motion(x, y)
        self._io.add_mouse_wheel_event(-across, up)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._key(symbol, modifiers, down=True)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key(symbol, modifiers, down=False)

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._io.add_input_characters_utf8(text)

    def on_activate(self) -> None:
        self._io.add_focus_event(True)

    def on_deactivate(self) -> None:
        # Releases every key, or one let go in another window would stick.
        self._io.add_focus_event(False)

    def _button(self, x: float, y: float, button: int, *, down: bool) -> None:
        if button in _BUTTONS:
            self.on_mouse_motion(x, y)
            # ImGui lets a touch hover for a frame before it lands. The arena needs that frame.
            self._io.add_mouse_source_event(_TOUCH if down else _MOUSE)
            self._io.add_mouse_button_event(_BUTTONS[button], down)
            self._io.add_mouse_source_event(_MOUSE)

    def _key(self, symbol: int, modifiers: int, *, down: bool) -> None:
        if self._chord_key and not down:
            # ImGui would merge a chord's press with Ctrl's release into one frame, and miss the
            # chord. It does wait a frame at a second change of the same key.
            self._io.add_key_event(self._chord_key, False)
        is_chord = down and modifiers & (key.MOD_CTRL | key.MOD_COMMAND)
        self._chord_key = _KEYS.get(symbol) if is_chord else None
        for modifier, (bit, own_keys) in _MODIFIERS.items():
            # On X11 the mask of a modifier's own event still shows the state before it.
            self._io.add_key_event(modifier, down if symbol in own_keys else bool(modifiers & bit))
        if symbol in _KEYS:
            self._io.add_key_event(_KEYS[symbol], down)
