"""Photographs every screen and dialog of the real window, and says what doesn't fit.

Run with `python -m tests.benchmarks.screenshots FOLDER [--size 1280x648] [--scale 2] [TOUR...]`.
`docs/images manual` retakes the manual's pictures. It needs Xvfb.
"""

import argparse
import contextlib
import os
import tempfile
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

from imgui_bundle import imgui
from PIL import Image

from drillyard_app.window.gui import text, widgets
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.launch import create_window
from tests.app.window.display import virtual_display
from tests.app.window.player import Player
from tests.benchmarks.screenshot_tours import TOURS

# These are only words, have a line of advice beside them, or make tooltips of their own.
SELF_EXPLAINING = ("Arena", "Timeline", "Matrix", "Advice text", "Mission ")


class Photographer(Player):
    def __init__(self, window, folder):
        super().__init__(window)
        self._folder, self._told = folder, set()

    def shoot(self, name, colours=None):
        self.window.dispatch_event("on_mouse_leave", 0, 0)
        self.wait(4)
        for fault in self._faults():
            if fault not in self._told:
                self._told.add(fault)
                print(f"{name}: {fault}")
        with self.rasterizing():
            self.window.on_draw()
            self.save(name, colours)

    @contextlib.contextmanager
    def rasterizing(self):
        from pyglet.graphics.api import gl

        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
        yield
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)

    def save(self, name, colours=None):
        """A name with an extension is for the manual, and is made small."""
        size = self.window.get_framebuffer_size()
        pixels = self.window.ctx.screen.read(viewport=(0, 0, *size), components=4)
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if "." not in name:
            image.save(self._folder / f"{name}.png", compress_level=1)
        else:
            image = image.quantize(colours, Image.Quantize.MAXCOVERAGE) if colours else image
            image.save(self._folder / name, optimize=True, quality=88)

    def _faults(self):
        """Lays the panels out once more, and listens in."""
        faults, shown = [], []
        register, elided = widgets.Widgets.register, text.elided
        screen = Rect(0, 0, *imgui.get_io().display_size)

        def check_control(ui, name, tip):
            box, clip = register(ui, name, tip), imgui.get_window_draw_list().get_clip_rect_max()
            scrolls = imgui.get_scroll_max_y() > 0
            if box.right > min(clip.x, screen.right) + 1 or (
                box.bottom > min(clip.y, screen.bottom) + 1 and not scrolls
            ):
                faults.append(f"{name!r} leaves its panel")
            if not tip and not name.startswith(SELF_EXPLAINING):
                faults.append(f"{name!r} has no tooltip")
            if imgui.is_item_visible():
                shown.append((imgui.internal.get_current_window().id_, name, box))
            return box

        def check_text(words, width):
            line = elided(words, width)
            if line != text.printable(words):
                faults.append(f"{words!r} is cut to {line!r}")
            return line

        text.forget_fonts()
        with (
            patch.object(widgets.Widgets, "register", check_control),
            patch.object(text, "elided", check_text),
        ):
            self.wait()
        for (panel, name, box), (other_panel, other_name, other) in combinations(shown, 2):
            across = min(box.right, other.right) - max(box.x, other.x)
            down = min(box.bottom, other.bottom) - max(box.y, other.y)
            # A button may lie on a card or on the map.
            is_within = (across, down) in ((box.width, box.height), (other.width, other.height))
            if panel == other_panel and min(across, down) > 1 and not is_within:
                faults.append(f"{name!r} overlaps {other_name!r}")
        return faults


def photograph(tour, folder, size):
    """Each tour is a first launch, in a home of its own."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRILLYARD_HOME"] = home
        with patch("drillyard_app.window.game_window._starting_size", lambda: size):
            window = create_window(None, 1)
        with contextlib.closing(window):
            tour(Photographer(window, folder), Path(home))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tours", nargs="*", help=", ".join(TOURS))
    parser.add_argument("--size", default="1280x720", help="in window units")
    parser.add_argument("--scale", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    size, scale = tuple(map(int, arguments.size.split("x"))), arguments.scale
    with virtual_display(f"{size[0] * scale}x{size[1] * scale}") as display:
        os.environ["DISPLAY"] = display
        with patch("pyglet.display.xlib.XlibScreen.get_dpi", lambda _: 96 * scale):
            for name in arguments.tours or [each for each in TOURS if each != "manual"]:
                photograph(TOURS[name], arguments.folder, size)


if __name__ == "__main__":
    main()
