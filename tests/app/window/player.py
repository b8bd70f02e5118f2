"""Plays the real window a frame at a time, through the events that a mouse and keyboard send."""

import time
from contextlib import contextmanager

LEFT, RIGHT = 1, 4  # pyglet's buttons; importing it here would need OpenGL at collection


def endless(*_):
    """Work that only a cancel ends, or else a minute."""
    for _ in range(6000):
        time.sleep(0.01)
    raise AssertionError("It wasn't cancelled")


class Player:
    def __init__(self, window):
        from pyglet.graphics.api import gl

        self.window = window
        # Software rendering would take most of the tests' time, and only `colour_at` needs pixels.
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        while window.game is None:
            self.wait()
        self.wait(2)

    @property
    def game(self):
        return self.window.game

    @property
    def session(self):
        return self.game.train.session

    @property
    def training(self):
        return self.session.training

    @property
    def controls(self):
        return self.window.gui.widgets.controls

    def sees(self, text):
        return any(text in shown for shown in self.window.gui.widgets.texts)

    def colour_at(self, at):
        import arcade
        from pyglet.graphics.api import gl

        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
        self.window.on_draw()
        return arcade.get_pixel(int(at[0]), int(self.window.height - at[1]))[:3]

    def wait(self, frames=1):
        for _ in range(frames):
            if not self.window.closed:
                self.window.dispatch_events()
                self.window.on_update(1 / 30)
            if not self.window.closed:
                self.window.gui.invalidate()  # or readings would follow the real clock
                self.window.on_draw()

    def wait_until(self, condition, frames=300):
        """A busy machine does less in a frame, so it gives up only after a minute as well."""
        deadline = time.monotonic() + 60
        while frames > 0 or time.monotonic() < deadline:
            if condition():
                return
            self.wait()
            frames -= 1
        raise AssertionError(f"Still waiting, with this shown: {self.window.gui.widgets.texts}")

    def place_of(self, name, along=0.5):
        assert name in self.controls, f"No {name!r} among {list(self.controls)}"
        box = self.controls[name]
        return box.x + 1 + (box.width - 2) * along, box.centre[1]

    def on_map(self, x, y):
        return (self.game.screen.stage or self.game.train.stage).camera.to_window((x, y))

    def click(self, name, along=0.5):
        self.drag(self.place_of(name, along))

    def drag(self, start, end=None, button=LEFT):
        self._mouse("on_mouse_motion", start, 0, 0)
        self._mouse("on_mouse_press", start, button, 0)
        if end:
            self._mouse("on_mouse_drag", end, 0, 0, button, 0)
        self._mouse("on_mouse_release", end or start, button, 0)
        self.wait(2)

    def scroll(self, at, notches):
        self._mouse("on_mouse_motion", at, 0, 0)
        self._mouse("on_mouse_scroll", at, 0, notches)
        self.wait()

    def press(self, name):
        from pyglet.window import key

        for event in ("on_key_press", "on_key_release"):
            self.window.dispatch_event(event, getattr(key, name), 0)
            self.wait()
        self.wait(2)  # a dialog takes two frames to find its size and place

    def choose(self, chooser, option):
        self.click(chooser)
        self.click(f"{chooser}: {option}")

    def pick_file(self, button, typed):
        self.click(button)
        self.type(typed)
        self.press("ENTER")

    def type(self, text):
        self.wait()
        self.window.dispatch_event("on_text", str(text))
        self.wait()

    def drop(self, *paths):
        self.window.dispatch_event("on_file_drop", 300, 300, [str(path) for path in paths])
        self.wait(3)

    @contextmanager
    def cancelling(self):
        """Click Cancel when long work offers it. Yields what its dialog has said."""
        window, seen = self.window, []

        def look():
            ui = window.veil.gui.widgets
            if box := ui.controls.get("Cancel"):
                seen.extend(ui.texts)
                x, y = box.centre
                for event in ("on_mouse_press", "on_mouse_release"):
                    window.dispatch_event(event, x, window.height - y, LEFT, 0)

        window.flip = look
        try:
            yield seen
        finally:
            del window.flip

    def wait_for_timeline(self):
        self.wait_until(lambda: not self.session.is_winding)
        self.wait(2)

    def quit(self):
        self.window.dispatch_event("on_close")
        self.wait(3)

    def wait_for_library(self):
        while self.game.teams.library.shelf.is_reading:
            self.wait()
        self.wait()

    def _mouse(self, event, at, *details):
        self.window.dispatch_event(event, at[0], self.window.height - at[1], *details)
        self.wait()
