"""Exporting a GIF from the window: which part, where to, and progress while a thread draws it."""

import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, Question, answer_row
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.replay.gif import LONGEST_SECONDS, Clip, render_gif
from drillyard_app.window.replay.saving import stem_for
from drillyard_app.window.replay.stage import ReplayStage
from drillyard_app.window.services import Services
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.disk import write_atomically

_CLIP_SECONDS = 10


def ask_to_export(services: Services, stage: ReplayStage) -> None:
    replay, camera, speed = stage.replay, stage.camera, stage.pacer.speeds[stage.pacer.notch]
    whole = Clip(
        0, replay.ticks, 1, camera.to_arena(camera.frame.centre), camera.zoom, stage.followed
    )
    end = min(stage.time + _CLIP_SECONDS * TICKS_PER_SECOND * speed, replay.ticks)

    def pick_file(clip: Clip) -> None:
        def use(path: Path) -> None:
            services.dialogs.open(Export(services, stage, clip, path))

        kind = FileKind("GIF", ".gif", icons.ICON_FA_IMAGE, services.library.replays.own_folder, [])
        services.dialogs.open(FilePicker("Export a GIF", kind, use, save_as=stem_for(replay)))

    answers = [
        Answer("Whole battle", "From the first tick to the last", lambda: pick_file(whole)),
        Answer(
            "From here",
            "From the moment on show, at the present speed",
            lambda: pick_file(whole._replace(start=stage.time, end=end, speed=speed)),
            enabled=not stage.is_over,
        ),
        CANCEL,
    ]
    text = (
        f"The whole battle: sped up if need be, to last at most {LONGEST_SECONDS} seconds.\n"
        f"From here: {_CLIP_SECONDS} seconds at the present speed.\n"
        "Both keep the zoom, and the soldier that you follow."
    )
    services.dialogs.open(Question("Which part?", text, answers))


class _Progress:
    def __init__(self) -> None:
        self.share = 0.0
        self.cancelled = threading.Event()

    def __call__(self, share: float) -> None:
        self.share = share
        if self.cancelled.is_set() or not threading.main_thread().is_alive():
            raise InterruptedError


class Export:
    """A dialog. It writes the file itself, so however it is closed early, nothing is written."""

    title = "Exporting a GIF"
    width: float = 420

    def __init__(self, services: Services, stage: ReplayStage, clip: Clip, path: Path) -> None:
        self._services, self._path = services, path
        self._progress = _Progress()
        weakref.finalize(self, self._progress.cancelled.set)
        pool = ThreadPoolExecutor(1, "gif")
        self._picture = pool.submit(render_gif, stage.replay, clip, self._progress)
        pool.shutdown(wait=False)

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        share = self._progress.share
        ui.label(f"{share:.0%} of {self._path.name}", theme.MUTED)
        bar = ui.reserve(8)
        fill(bar, theme.CONTROL, 4)
        fill(bar.left_strip(bar.width * share), theme.ACCENT, 4)
        if answer_row(ui, [CANCEL]):
            dialogs.close(self)
        elif self._picture.done():
            dialogs.close(self)
            dialogs.attempt("Can't save that GIF", self._save)

    def _save(self) -> None:
        write_atomically(self._path, self._picture.result())
        self._services.announce(f"Saved {self._path.name}")
