"""The Coach tab's section on examples."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.places import home_folder
from drillyard_app.window import busy
from drillyard_app.window.coach.example_stage import RehearsalStage
from drillyard_app.window.coach.example_studio import Studio
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import file_stem
from drillyard_app.window.train.session import Session
from drillyard_sim.coaching.example import Example
from drillyard_sim.coaching.rehearsal import Rehearsal
from drillyard_sim.commands import Imitate
from drillyard_sim.files.examples import (
    EXAMPLE_SUFFIX,
    load_example,
    save_example,
    shipped_examples,
)

_ICON_WIDTH = 30.0


class ExamplesSection:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.example: Example | None = None  # the last one that was recorded or opened
        self.studio: Studio | None = None  # while the player is in it
        self._last_studio: Studio | None = None
        folder, shipped = home_folder() / "examples", list(shipped_examples().values())
        self._files = FileKind("example", EXAMPLE_SUFFIX, icons.ICON_FA_GAMEPAD, folder, shipped)

    def draw(self, ui: Widgets) -> None:
        example = self.example
        ui.heading(icons.ICON_FA_GAMEPAD, "Examples")
        ui.label(example.describe() if example else "Drive, and the team copies you.", theme.MUTED)
        width = ui.share(2) - _ICON_WIDTH - theme.GAP
        tip = "Drive one soldier through this exercise. Training waits meanwhile."
        if ui.button("Record example", tip, text="Record", width=width):
            self._record()
        imgui.same_line()
        tip = "Train the team to do as the example does" if example else "Record or open one first"
        if ui.button("Teach example", tip, text="Teach", width=width, enabled=bool(example)):
            self._teach()
        imgui.same_line()
        tip, icon = "Open a shipped or saved example", icons.ICON_FA_FOLDER_OPEN
        if ui.button("Open example", tip, icon=icon, text="", width=_ICON_WIDTH):
            self._session.services.dialogs.open(
                FilePicker("Open an example", self._files, self._open)
            )
        imgui.same_line()
        tip, icon = "Save the example as a file", icons.ICON_FA_FLOPPY_DISK
        pressed = ui.button(
            "Save example", tip, icon=icon, text="", width=_ICON_WIDTH, enabled=bool(example)
        )
        if pressed and example:
            self._ask_to_save(example)

    def _record(self) -> None:
        """In an unchanged exercise, the last recording goes on."""
        session, last = self._session, self._last_studio
        rules = session.first_team.rule_set
        if not last or (last.stage.scenario, last.rehearsal.world.rules) != (
            session.scenario,
            rules,
        ):
            rehearsal = busy.uninterrupted(
                "", Rehearsal, session.scenario, rules, session.training.tick
            )
            stage = RehearsalStage(session.services.painter, rehearsal)
            self._last_studio = Studio(stage, self._leave, self._leave_and_teach)
        self.studio = self._last_studio

    def _leave(self) -> None:
        if self.studio:
            rehearsal, self.studio = self.studio.rehearsal, None
            rehearsal.restart_life()
            self.example = rehearsal.example() if rehearsal.lives else self.example

    def _leave_and_teach(self) -> None:
        self._leave()
        self._teach()

    def _teach(self) -> None:
        assert self.example
        session = self._session
        if session.send(Imitate(self.example)):
            session.services.announce(f"Taught {session.team_name}: {self.example.describe()}")

    def _open(self, path: Path) -> None:
        example = busy.cancellable("Reading the example", load_example, path)
        example.check_fits(self._session.first_team.rule_set)
        self.example = example

    def _ask_to_save(self, example: Example) -> None:
        services = self._session.services

        def use(path: Path) -> None:
            busy.cancellable("Saving the example", save_example, example, path)
            services.announce(f"Saved {path.name}")

        stem = file_stem(example.exercise)
        services.dialogs.open(FilePicker("Save the example", self._files, use, save_as=stem))
