"""The one window: it shows the loading screen, and then the game."""

import sys
import time
from pathlib import Path

import pyglet

from drillyard_app.window import busy
from drillyard_app.window.arena.painter import Painter
from drillyard_app.window.base_window import BaseWindow
from drillyard_app.window.gui.backend import GuiBackend
from drillyard_app.window.gui.veil import Veil
from drillyard_app.window.interpreter import Housekeeper, load_game
from drillyard_app.window.loading import LoadingScreen
from drillyard_sim.files.folders import assets_folder
lazy from drillyard_app.window.game import Game

_FRAME = 1 / 60
_FRAME_WHILE_COMPILING = 1 / 4
_PREFERRED_SIZE = (1440, 860)
_SMALLEST_SIZE = (1024, 600)


class GameWindow(BaseWindow):
    def __init__(self, file: Path | None, seed: int | None) -> None:
        # The shaders smooth their own edges; multisampling would triple a software frame.
        super().__init__(
            *_starting_size(),
            title="Drillyard",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
            file_drops=True,
        )
        self.gui = GuiBackend(self)
        self.set_minimum_size(*_SMALLEST_SIZE)
        self.set_icon(pyglet.image.load(str(assets_folder() / "icon.png")))
        self.game: Game | None = None
        self._painter = Painter(self.ctx)
        self._file, self._seed = file, seed
        self._dropped: list[Path] = []
        self._is_asked_to_quit = False
        self.veil = Veil(self, self._draw_last_picture)
        busy.attendant = self.veil.attend
        self._housekeeper = Housekeeper()
        self._draw_seconds, self._drawn_tick = 0.0, 0
        self._loading = LoadingScreen()
        if self._loading.compiling:
            self.set_update_rate(_FRAME_WHILE_COMPILING)

    def on_update(self, delta_time: float) -> None:
        self.veil.begin_frame()
        if self.game and self._is_asked_to_quit:
            self._is_asked_to_quit = False
            self.game.ask_to_quit()
            self.gui.invalidate()
        if self.game is None:
            if self._is_asked_to_quit:
                self.close()
            elif self._loading.finished:
                self._start_game()
        elif self.game.has_quit:
            self.close()
        else:
            # A drop waits for an open dialog, so that what the dialog asks about stays true.
            if self._dropped and not self.game.services.dialogs.is_open:
                dropped, self._dropped = self._dropped, []
                self.game.open_files(dropped)
                self.gui.invalidate()
            self._housekeeper.update()
            self.game.update(delta_time, self._draw_seconds)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._dropped += map(Path, paths)

    def draw_frame(self) -> None:
        stage = self.game.screen.stage if self.game else None
        tick = stage.tick if stage else 0
        if tick == self._drawn_tick and not self.gui.is_stale:
            return
        start, self._drawn_tick = time.perf_counter(), tick
        super().draw_frame()
        self._draw_seconds += 0.2 * (time.perf_counter() - start - self._draw_seconds)

    def on_draw(self) -> None:
        if self.gui.is_stale:
            self.gui.build((self.game or self._loading).draw)
        self.gui.clear()
        self._painter.last = None
        if self.game:
            self.game.paint_arena()
        self.gui.render()

    def _draw_last_picture(self) -> None:
        self.gui.clear()
        if self._painter.last:
            self._painter.paint(*self._painter.last)
        self.gui.render()

    def on_resize(self, width: int, height: int) -> None:
        self.gui.invalidate()

    def on_close(self) -> None:
        self._is_asked_to_quit = True  # it may come in the middle of long work

    def close(self) -> None:
        if self.closed:
            return
        pyglet.clock.unschedule(self._dispatch_frame)
        busy.attendant = None
        self.set_visible(False)  # as children may take a moment to stop
        self._loading.close()
        if self.game:
            self.game.close()
        self._housekeeper.close()
        self.veil.close()
        self.gui.close()
        super().close()

    def _start_game(self) -> None:
        busy.uninterrupted("", load_game)  # which would have delayed the window by a second

        self.veil.begin_frame()
        self.game = Game(self._painter, self._file, self._seed)
        self.gui.invalidate()
        self.set_update_rate(_FRAME)


def _starting_size() -> tuple[int, int]:
    screen = pyglet.display.get_display().get_default_screen()
    # macOS measures its screens in window units, the others in pixels.
    scale = 1.0 if sys.platform == "darwin" else screen.get_scale()
    room = (screen.width / scale, screen.height / scale * 0.9)
    width, height = (
        int(max(min(preferred, available), smallest))
        for preferred, available, smallest in zip(
            _PREFERRED_SIZE, room, _SMALLEST_SIZE, strict=True
        )
    )
    return width, height
