"""ImGui's life in an arcade window: set-up, frames and shut-down."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import arcade
from imgui_bundle import imgui, implot

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.input import GuiInput
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.renderer import GuiRenderer
from drillyard_app.window.gui.text import forget_fonts
from drillyard_app.window.gui.widgets import Widgets

_IDLE_INTERVAL = 0.1
_SETTLING_FRAMES = 4  # ImGui takes a few to open, measure and place a popup


class GuiBackend:
    def __init__(self, window: arcade.Window, *, is_overlay: bool = False) -> None:
        """An overlay is a second context. It is used in `current`, and hears in `listening`."""
        self._window = window
        self._context = imgui.create_context()
        self._plot_context = None if is_overlay else implot.create_context()
        self._last_frame = time.perf_counter()
        self._frames_since_input = 0
        with self.current():
            imgui.get_io().set_ini_filename("")
            imgui.get_io().config_drag_click_to_input_text = True
            self._renderer = GuiRenderer(window.ctx)
            self._input = GuiInput(window)
            theme.apply_style()
            self.widgets = Widgets(theme.Fonts())
        if is_overlay:
            self._input.detach()

    @contextmanager
    def current(self) -> Iterator[None]:
        before = imgui.get_current_context()
        imgui.set_current_context(self._context)
        try:
            yield
        finally:
            imgui.set_current_context(before)

    @contextmanager
    def listening(self) -> Iterator[None]:
        self._window.push_handlers(self._input)
        try:
            yield
        finally:
            self._window.pop_handlers()
            self._input.on_deactivate()

    @property
    def is_stale(self) -> bool:
        """Whether the panels need building again. Left alone, they change only a few readings."""
        now = time.perf_counter()
        return (
            now - self._last_frame >= _IDLE_INTERVAL
            or self._frames_since_input < _SETTLING_FRAMES
            or self._input.has_news
            or self.widgets.is_animated
            or imgui.is_any_mouse_down()
        )

    def build(self, lay_out: Callable[[Widgets, Rect], None]) -> None:
        """Run one ImGui frame, on an area whose units don't depend on pixel density."""
        io = imgui.get_io()
        ratio = self._window.get_pixel_ratio()
        width, height = (pixels / ratio for pixels in self._window.get_framebuffer_size())
        io.display_size = imgui.ImVec2(width, height)
        io.display_framebuffer_scale = imgui.ImVec2(ratio, ratio)
        now = time.perf_counter()
        io.delta_time, self._last_frame = max(now - self._last_frame, 1e-4), now
        self._frames_since_input = 0 if self._input.has_news else self._frames_since_input + 1

        imgui.new_frame()
        self.widgets.begin_frame()
        lay_out(self.widgets, Rect(0, 0, width, height))
        imgui.render()
        self._renderer.load(imgui.get_draw_data())
        self._input.show_cursor()

    def clear(self) -> None:
        width, height = imgui.get_io().display_size
        # arcade truncates units times ratio, which would lose a pixel at scales such as 1.25.
        viewport: Any = (0, 0, width + 0.01, height + 0.01)
        self._window.ctx.screen.viewport = viewport
        self._window.ctx.screen.clear(color_normalized=theme.PANEL)

    def render(self) -> None:
        self._renderer.render()

    def invalidate(self) -> None:
        self._frames_since_input = 0

    def close(self) -> None:
        self._input.detach()
        forget_fonts()
        if self._plot_context:
            implot.destroy_context(self._plot_context)
        imgui.destroy_context(self._context)
