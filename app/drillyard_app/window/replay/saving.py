"""Saving a replay from the window."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window import busy
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import file_stem
from drillyard_app.window.services import Services
from drillyard_sim.files.replays import save_replay
from drillyard_sim.replays.replay import Replay


def stem_for(replay: Replay) -> str:
    return file_stem(" v ".join(army.name[:36] for army in replay.billing.armies))


def draw_save_button(ui: Widgets, services: Services, replay: Replay, width: float) -> None:
    def use(path: Path) -> None:
        busy.cancellable("Saving the replay", save_replay, replay, path)
        services.announce(f"Saved {path.name}")

    tip = "Keep this battle as one file, which plays anywhere without the teams"
    if ui.button("Save replay", tip, icon=icons.ICON_FA_FLOPPY_DISK, width=width):
        kind = services.library.replays
        services.dialogs.open(FilePicker("Save the replay", kind, use, save_as=stem_for(replay)))
