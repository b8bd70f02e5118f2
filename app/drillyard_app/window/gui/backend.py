"""ImGui's life in an arcade window: set-up, frames and shut-down."""

import time
from typing import Any

import arcade
from imgui_bundle import imgui, implot

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.input import GuiInput
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.renderer import GuiRenderer
from drillyard_app.window.gui.widgets import Widgets


class GuiBackend:
    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._context = imgui.create_context()
        self._plot_context = implot.create_context()
        imgui.get_io().set_ini_filename("")
        self._renderer = GuiRenderer(window.ctx)
        self._input = GuiInput(window)
        self._last_frame = time.perf_counter()
        theme.apply_style()
        self.widgets = Widgets(theme.load_fonts())

    def begin_frame(self) -> Rect:
        """Clear the window and return its area, in units that don't depend on pixel density."""
        io = imgui.get_io()
        ratio = self._window.get_pixel_ratio()
        width, height = (pixels / ratio for pixels in self._window.get_framebuffer_size())
        io.display_size = imgui.ImVec2(width, height)
        io.display_framebuffer_scale = imgui.ImVec2(ratio, ratio)
        now = time.perf_counter()
        io.delta_time, self._last_frame = max(now - self._last_frame, 1e-4), now

        # arcade truncates units times ratio, which would lose a pixel at scales such as 1.25.
        viewport: Any = (0, 0, width + 0.01, height + 0.01)
        self._window.ctx.screen.viewport = viewport
        self._window.ctx.screen.clear(color_normalized=theme.PANEL)
        imgui.new_frame()
        self.widgets.begin_frame()
        return Rect(0, 0, width, height)

    def end_frame(self) -> None:
        imgui.render()
        self._renderer.render(imgui.get_draw_data())
        self._input.show_cursor()

    def close(self) -> None:
        self._input.detach()
        implot.destroy_context(self._plot_context)
        imgui.destroy_context(self._context)
