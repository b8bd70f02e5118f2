"""Exporting a GIF from the window: which part, and where to."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window import busy
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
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
            picture = busy.cancellable(
                f"Drawing {path.name}", render_gif, replay, clip, busy.report
            )
            write_atomically(path, picture)
            services.announce(f"Saved {path.name}")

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
