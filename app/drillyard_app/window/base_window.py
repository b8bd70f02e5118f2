"""The event loop and its frames, where arcade's own fall short."""

from typing import Any

import pyglet

from drillyard_app.window.x11_mends import MendedOnX11


class BaseWindow(MendedOnX11):
    _is_in_frame = False

    def run(self, view: Any = None) -> None:
        """arcade's own would take Ctrl-C from the guard."""
        pyglet.app.event_loop.run(None)

    def draw_frame(self) -> None:
        self.switch_to()
        self.dispatch_event("on_draw")
        self.flip()

    def draw(self, dt: float) -> None:
        """Windows calls this while the window is dragged, even in the middle of long work."""
        self._dispatch_frame(None)

    def _dispatch_frame(self, delta_time: float | None) -> None:
        """arcade's own passes by `flip`, which frees buffers and ends a resize."""
        if self._is_in_frame:
            return
        self._is_in_frame = True
        try:
            if delta_time is not None:
                self.dispatch_event("on_update", delta_time)
            if not self.closed:
                self.draw_frame()
        finally:
            self._is_in_frame = False
