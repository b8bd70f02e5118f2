"""Files dropped on a window, which pyglet can report but arcade doesn't ask it to."""

from typing import Any

import arcade

_LISTS_TYPES_ELSEWHERE = 1  # a flag in X11's XdndEnter message


class DropWindow(arcade.Window):
    """A window that gets `on_file_drop` events."""

    def _create(self) -> None:
        self._file_drops = True
        super()._create()

    def _event_drag_enter(self, event: Any) -> None:
        """On X11, pyglet crashes if a drag offers three types or fewer, as most do."""
        source, flags, *types = event.xclient.data.l
        if flags & _LISTS_TYPES_ELSEWHERE:
            super()._event_drag_enter(event)
            return
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types else None
