"""arcade's window, mended where it or pyglet falls short."""

from typing import Any

import arcade

_LISTS_TYPES_ELSEWHERE = 1  # a flag in X11's XdndEnter message


class BaseWindow(arcade.Window):
    def _dispatch_frame(self, delta_time: float) -> None:
        """arcade's own passes by `draw`, and by `flip`, which frees buffers and ends a resize."""
        self.dispatch_event("on_update", delta_time)
        if not self.closed:
            self.draw(delta_time)

    def draw(self, dt: float) -> None:
        self.switch_to()
        self.dispatch_event("on_draw")
        self.flip()

    def _event_drag_enter(self: Any, event: Any) -> None:
        """On X11, pyglet crashes if a drag offers three types or fewer, as most do."""
        source, flags, *types = event.xclient.data.l
        if flags & _LISTS_TYPES_ELSEWHERE:
            super()._event_drag_enter(event)  # type: ignore[misc]
            return
        self._reset_xdnd_state()
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types else None
