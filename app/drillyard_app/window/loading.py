"""The first thing that the window shows, while the sim loads or is compiled."""

import subprocess
import sys
import threading

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim import warmup


class Compilation:
    """Compiles the kernels in a child process, so that the window stays alive.

    If the child fails, the game compiles them itself on first use, and any error shows there.
    """

    def __init__(self) -> None:
        self.notice = warmup.prepare()
        self.steps_begun: list[str] = []
        self._process = subprocess.Popen(
            # -P keeps the working directory's modules from hiding ours.
            [sys.executable, "-P", "-u", "-m", warmup.__name__],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # Windows can't poll a pipe, so a thread waits on it.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def finished(self) -> bool:
        return not self._reader.is_alive()

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()

    def _read(self) -> None:
        with self._process:
            for line in self._process.stdout or ():
                self.steps_begun.append(line.strip())


class LoadingScreen:
    def __init__(self) -> None:
        self._compilation = None if warmup.is_warm() else Compilation()
        self._frames_shown = 0

    @property
    def compiling(self) -> bool:
        return self._compilation is not None and not self._compilation.finished

    @property
    def finished(self) -> bool:
        # Loading the sim blocks, so there must be something on the screen first.
        return self._frames_shown >= 2 and not self.compiling

    def close(self) -> None:
        if self._compilation:
            self._compilation.stop()

    def draw(self, ui: Widgets, area: Rect) -> None:
        self._frames_shown += 1
        x, y = area.centre
        with ui.panel("Loading", Rect(x - 240, y - 100, 480, 280), padding=(0, 0)):
            with ui.font(44, bold=True):
                ui.label("DRILLYARD", theme.ACCENT, align=0.5)
            ui.label("Build the drill. Evolution does the rest.", theme.MUTED, align=0.5)
            ui.reserve(24)
            if self._compilation:
                _draw_progress(ui, self._compilation.steps_begun, self._compilation.notice)
            else:
                ui.label("Mustering the soldiers…", align=0.5)


def _draw_progress(ui: Widgets, steps_begun: list[str], notice: str) -> None:
    bar = ui.reserve(6)
    share = min((len(steps_begun) + 0.5) / (warmup.STEPS + 1), 1)
    fill(bar, theme.CONTROL, 3)
    fill(bar.left_strip(bar.width * share), theme.ACCENT, 3)
    ui.reserve(4)
    ui.label(steps_begun[-1] if steps_begun else "Starting the compiler", align=0.5)
    with ui.font(theme.SMALL):
        if width_of(notice) <= bar.width:
            ui.label(notice, theme.MUTED, align=0.5)
        else:
            ui.paragraph(notice, theme.MUTED)
