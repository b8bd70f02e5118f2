"""What pyglet gets wrong on X11. On other systems these mends do nothing."""

from typing import Any

import arcade

_LISTS_TYPES_ELSEWHERE = 1  # a flag in the XdndEnter message
_KEY_PRESS = 2


class _MeasuredInBytes(str):
    def __len__(self) -> int:
        return len(self.encode())


class MendedOnX11(arcade.Window):
    def __init__(self, *args: Any, **options: Any) -> None:
        self._held: dict[int, int] = {}  # the symbol that each key went down as, by its code
        super().__init__(*args, **options)

    def _event_text_symbol(self: Any, event: Any) -> tuple[str | None, int]:
        event.xkey.window = self._window  # or dead keys are lost while the pointer is inside
        try:
            text, symbol = super()._event_text_symbol(event)  # type: ignore[misc]
        except UnicodeDecodeError as error:  # it expects ASCII unless the locale's name says UTF-8
            text, symbol = error.object.decode("latin-1"), 0
        # A + that comes up as = would count as held for ever.
        if event.type != _KEY_PRESS:
            return text, self._held.pop(event.xkey.keycode, symbol)
        return text, symbol and self._held.setdefault(event.xkey.keycode, symbol)

    def on_deactivate(self) -> None:
        """Another window will hear of the releases."""
        for symbol in self._held.values():
            self.pressed_keys.discard(symbol)  # type: ignore[attr-defined]
        self._held.clear()

    def set_clipboard_text(self, text: str) -> None:
        super().set_clipboard_text(text)
        if hasattr(self, "_clipboard_str"):  # it hands over as many bytes as the text is long
            self._clipboard_str = _MeasuredInBytes(text)

    def _event_drag_enter(self: Any, event: Any) -> None:
        """It crashes if a drag offers three types or fewer, as most do."""
        source, flags, *types = event.xclient.data.l
        if flags & _LISTS_TYPES_ELSEWHERE:
            super()._event_drag_enter(event)  # type: ignore[misc]
            return
        self._reset_xdnd_state()
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types else None
