"""What the window shows during long work: its last picture, a moving bar, and then a dialog."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import arcade
from arcade.gl import Framebuffer
from imgui_bundle import imgui
from pyglet.graphics.api import gl

from drillyard_app.window.busy import Task
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.backend import GuiBackend
from drillyard_app.window.gui.dialogs import CANCEL, Dialogs, answer_row
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill
from drillyard_app.window.gui.widgets import Widgets

# Seconds from the start of the frame that the work holds up.
_BAR_AFTER, _DIALOG_AFTER = 0.055, 0.4
_LEAST_WAIT, _FRAME, _SLOW_FRAME = 0.01, 0.025, 0.15
_SWEEP_SECONDS, _SWEEP_SHARE = 1.4, 0.25


def draw_progress(bar: Rect, share: float | None) -> None:
    """Without a share, a part of the bar sweeps along it."""
    start, end = 0.0, share or 0.0
    if share is None:
        end = time.monotonic() / _SWEEP_SECONDS % 1 * (1 + _SWEEP_SHARE)
        start = max(end - _SWEEP_SHARE, 0)
    fill(bar, theme.CONTROL, bar.height / 2)
    if end > start:
        lit = bar.left_strip(bar.width * min(end, 1)).inset(left=bar.width * start)
        fill(lit, theme.ACCENT, bar.height / 2)


class Veil:
    """Work may begin in the middle of an ImGui frame, so this has an ImGui context of its own."""

    def __init__(self, window: arcade.Window, draw_last_picture: Callable[[], None]) -> None:
        self._window, self._draw_last_picture = window, draw_last_picture
        self.gui: GuiBackend | None = None  # until it is needed
        self.begin_frame()

    def begin_frame(self) -> None:
        self._held_since = time.perf_counter()
        self._due = self._held_since + _BAR_AFTER
        self._backdrop: Framebuffer | None = None

    def attend(self, task: Task[object]) -> None:
        dialogs, was_slow = Dialogs(), False
        with ExitStack() as listening:
            while not task.ended.wait(max(self._due - time.perf_counter(), _LEAST_WAIT)):
                gui = self.gui = self.gui or GuiBackend(self._window, is_overlay=True)
                is_late = time.perf_counter() > self._held_since + _DIALOG_AFTER
                if task.title and is_late and not dialogs.is_open:
                    listening.close()
                    listening.enter_context(self._taking_input(gui))
                    dialogs.open(_Waiting(task, self._held_since))
                self._due = time.perf_counter() + _FRAME
                self._window.dispatch_events()
                with task.held(), gui.current():
                    gui.build(partial(_lay_out, task, dialogs))
                    self._draw_backdrop(was_slow)
                    gui.render()
                self._window.flip()
                was_slow = time.perf_counter() > self._due + _SLOW_FRAME

    def close(self) -> None:
        if self.gui:
            self.gui.close()

    def _draw_backdrop(self, was_slow: bool) -> None:
        """With no graphics card a crowd is slow to draw, so then it is kept and copied."""
        ctx, size = self._window.ctx, self._window.get_framebuffer_size()
        if self._backdrop and self._backdrop.size == size:
            _copy(self._backdrop, ctx.screen, size)
            return
        self._draw_last_picture()
        if was_slow:
            self._backdrop = ctx.framebuffer(color_attachments=[ctx.texture(size)])
            _copy(ctx.screen, self._backdrop, size)

    @contextmanager
    def _taking_input(self, gui: GuiBackend) -> Iterator[None]:
        """The game still hears of releases, or its keys would stick."""
        presses = ("on_mouse_press", "on_mouse_scroll", "on_key_press", "on_text")
        self._window.push_handlers(**dict.fromkeys(presses, lambda *_: True))
        try:
            with gui.listening():
                yield
        finally:
            self._window.pop_handlers()


def _copy(source: Any, target: Any, size: tuple[int, int]) -> None:
    """arcade's own copy can't read the screen."""
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target.glo)
    gl.glBlitFramebuffer(0, 0, *size, 0, 0, *size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)


def _lay_out(task: Task[object], dialogs: Dialogs, ui: Widgets, area: Rect) -> None:
    if not dialogs.is_open:
        with ui.panel("Busy", area.top_strip(3), padding=(0, 0)):
            draw_progress(area.top_strip(3), task.share)
        if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):  # left by the last task
            imgui.internal.close_popup_to_level(0, False)
    dialogs.draw(ui, area)


class _Waiting:
    width: float = 420

    def __init__(self, task: Task[object], since: float) -> None:
        self.title, self._task, self._since = task.title, task, since
        self._offers_cancel = task.can_cancel

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        task = self._task
        done = "" if task.share is None else f"{task.share:.0%} done, "
        state = f"{done}{clock(time.perf_counter() - self._since)} so far"
        ui.label("Cancelling…" if task.can_cancel != self._offers_cancel else state, theme.MUTED)
        draw_progress(ui.reserve(8), task.share)
        if self._offers_cancel and answer_row(ui, [CANCEL._replace(enabled=task.can_cancel)]):
            task.cancel()
        if imgui.is_key_pressed(imgui.Key.escape, False):
            task.cancel()
