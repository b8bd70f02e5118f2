"""What a round robin and sparring show alike."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.veil import draw_progress
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.tournament.background import BackgroundRun
from drillyard_sim.files.names import file_stem, free_path

START_HEIGHT = 60.0


def dated_folder(parent: Path, entries: Sequence[Path]) -> Path:
    """Its name is what the list of earlier results shows."""
    who = entries[0].stem[:40] + f" and {len(entries) - 1} more" * (len(entries) > 1)
    return free_path(parent, file_stem(f"{time.strftime('%Y-%m-%d %H.%M')} {who}"), "")


def draw_start(
    ui: Widgets,
    noun: str,
    note: str,
    tips: tuple[str, str],
    run: BackgroundRun[Any] | None,
    *,
    is_ready: bool,
) -> bool:
    """Start, or during a run Cancel, with a tip for each. Returns whether Start was pressed."""
    with ui.font(theme.SMALL):
        ui.label(note, theme.MUTED)
    pressed = ui.button(
        f"Cancel {noun}" if run else f"Start {noun}",
        tips[run is not None],
        icon=icons.ICON_FA_STOP if run else icons.ICON_FA_BOLT,
        width=FULL_WIDTH,
        height=32,
        look="plain" if run else "primary",
        enabled=not run.is_stopping if run else is_ready,
    )
    if pressed and run:
        run.stop()
    return pressed and not run


def draw_welcome(ui: Widgets, box: Rect, icon: str, title: str, advice: str) -> None:
    middle = box.inset(top=box.height / 2 - 100)
    with ui.font(64):
        ui.write(icon, middle.top_strip(72), theme.CONTROL_HELD, 0.5)
    with ui.font(theme.LARGE, bold=True):
        ui.write(title, middle.inset(top=84).top_strip(24), align=0.5)
    ui.write(advice, middle.inset(top=112).top_strip(22), theme.MUTED, 0.5)


def draw_bar(ui: Widgets, done: int, total: int) -> None:
    draw_progress(ui.reserve(8), done / total if total else None)
