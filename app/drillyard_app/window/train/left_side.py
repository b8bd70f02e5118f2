"""The Train screen's left panel, and the editor that it serves."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.coach.advice import AdviceSection
from drillyard_app.window.coach.courses import CoursesSection
from drillyard_app.window.coach.examples import ExamplesSection
from drillyard_app.window.coach.milestones import MilestonesSection
from drillyard_app.window.editing.editor import Editor
from drillyard_app.window.editing.gestures import ANGLE_STEP, GRID_STEP
from drillyard_app.window.editing.goal_watch import GoalWatch
from drillyard_app.window.editing.properties import draw_properties
from drillyard_app.window.editing.rewards import draw_rewards
from drillyard_app.window.editing.settings import SettingsTab
from drillyard_app.window.editing.tools import draw_tools
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, width_of
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Look, Widgets
from drillyard_app.window.help import draw_help_button
from drillyard_app.window.train import prompts
from drillyard_app.window.train.session import Session

_HEAD_HEIGHT, _FOOT_HEIGHT = 74.0, 42.0
_ICON_WIDTH = 30.0
_TABS = {
    "Build": "Place walls and enemies, and change what is selected",
    "Rewards": "Say what counts as good",
    "Coach": "Milestones, advice, examples and courses",
    "Settings": "The goal, distances, the team's size and evolution",
}


class LeftSide:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.editor = Editor(session)
        self._goal_watch = GoalWatch(session)
        self._settings = SettingsTab(self.editor.sender)
        self.milestones, self.advice = MilestonesSection(session), AdviceSection(session)
        self.examples, self.courses = ExamplesSection(session), CoursesSection(session)
        self.tab = "Build"

    def update(self) -> None:
        """Call every frame, whether or not the panels are built."""
        self._goal_watch.update()
        self.editor.driver.update()

    def draw(self, ui: Widgets, box: Rect) -> None:
        if self.editor.wants_attention:
            self.tab, self.editor.wants_attention = "Build", False
        with ui.panel("Exercise", box.top_strip(_HEAD_HEIGHT), padding=(theme.PADDING, 10)):
            self._draw_exercise(ui)
            self._draw_tabs(ui)
        with ui.panel(f"{self.tab} tab", box.inset(top=_HEAD_HEIGHT, bottom=_FOOT_HEIGHT)):
            if self.tab == "Build":
                if tool := draw_tools(ui, self.editor.tool):
                    self.editor.pick_up(tool)
                draw_properties(ui, self.editor)
            elif self.tab == "Rewards":
                draw_rewards(ui, self.editor.sender)
                self._goal_watch.draw(ui)
            elif self.tab == "Coach":
                for section in (self.advice, self.examples, self.courses, self.milestones):
                    section.draw(ui)
            else:
                self._settings.draw(ui)
        foot = box.bottom_strip(_FOOT_HEIGHT)
        with ui.panel("Edits", foot, padding=(theme.PADDING, (foot.height - CONTROL_HEIGHT) / 2)):
            fill(foot.top_strip(1), theme.BORDER)
            self._draw_foot(ui)

    def _draw_exercise(self, ui: Widgets) -> None:
        session = self._session
        tip = "Change the exercise. The team stays, with all that it has learned."
        picked = ui.chooser(
            "Exercise",
            tip,
            session.exercise_label,
            lambda: [choice.label for choice in session.exercises.choices(session.scenario)],
            width=ui.share(1) - 2 * (_ICON_WIDTH + theme.GAP),
        )
        if picked is not None:
            prompts.choose_exercise(session, session.exercises.choices(session.scenario)[picked])
        imgui.same_line()
        tip = "Open a scenario file as the exercise. The team stays."
        if _icon_button(ui, "Load scenario", tip, icons.ICON_FA_FOLDER_OPEN):
            prompts.ask_to_load_exercise(session)
        imgui.same_line()
        tip = "Save the arena, the sliders and the goal as a scenario file"
        if _icon_button(ui, "Save scenario", tip, icons.ICON_FA_FLOPPY_DISK):
            prompts.ask_to_save_exercise(session)

    def _draw_tabs(self, ui: Widgets) -> None:
        spare = ui.share(len(_TABS)) - sum(map(width_of, _TABS)) / len(_TABS)
        for name, tip in _TABS.items():
            width = width_of(name) + spare
            if ui.button(name, tip, width=width, look="chosen" if name == self.tab else "quiet"):
                self.tab = name
            imgui.same_line()

    def _draw_foot(self, ui: Widgets) -> None:
        session, grid = self._session, self.editor.grid
        tip, icon = "Undo the last edit (Ctrl+Z)", icons.ICON_FA_REPLY
        if _icon_button(ui, "Undo", tip, icon, enabled=session.training.can_undo):
            session.undo()
        imgui.same_line()
        tip, icon = "Redo what was undone (Ctrl+Y)", icons.ICON_FA_SHARE
        if _icon_button(ui, "Redo", tip, icon, enabled=session.training.can_redo):
            session.redo()
        imgui.same_line()
        width = ui.share(2)
        tip = f"Snap to {GRID_STEP} units and {ANGLE_STEP} degrees (G)"
        look: Look = "chosen" if grid.snaps else "plain"
        grid.snaps ^= ui.button("Snap", tip, icon=icons.ICON_FA_MAGNET, width=width, look=look)
        imgui.same_line()
        draw_help_button(ui, session.services.dialogs, width)


def _icon_button(ui: Widgets, name: str, tip: str, icon: str, *, enabled: bool = True) -> bool:
    return ui.button(name, tip, icon=icon, text="", width=_ICON_WIDTH, enabled=enabled)
