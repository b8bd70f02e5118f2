"""Saving a run's charts as a table or as a picture."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.places import home_folder
from drillyard_app.window import busy
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.insight.poster import render_poster
from drillyard_app.window.library import file_stem
from drillyard_app.window.services import Services
from drillyard_app.window.train.session import Session
from drillyard_sim.files.disk import write_atomically
from drillyard_sim.insight.records import history_csv

HEIGHT = 24.0


def draw_exports(ui: Widgets, services: Services, session: Session) -> None:
    def ask(suffix: str, icon: str, content: Callable[[], bytes]) -> None:
        def use(path: Path) -> None:
            write_atomically(path, busy.cancellable("Exporting the charts", content))
            services.announce(f"Exported {path}")

        kind = FileKind("chart", suffix, icon, home_folder() / "charts", [])
        stem = file_stem(session.team_name)
        services.dialogs.open(FilePicker("Export the charts", kind, use, save_as=stem))

    training, width = session.training, ui.share(2)
    with ui.font(theme.SMALL):
        tip, icon = "Save the numbers behind every chart, for a spreadsheet", icons.ICON_FA_TABLE
        if ui.button("Export CSV", tip, icon=icon, width=width, height=HEIGHT):
            ask(".csv", icon, lambda: history_csv(training).encode(errors="replace"))
        imgui.same_line()
        tip, icon = "Save every chart as one picture", icons.ICON_FA_IMAGE
        if ui.button("Export PNG", tip, icon=icon, width=width, height=HEIGHT):
            colours = session.stage.species_colours
            ask(".png", icon, lambda: render_poster(training, session.team_name, colours))
