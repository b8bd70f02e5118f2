"""The Train screen's left panel, and the editor that it serves."""

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.editor import Editor
from drillyard_app.window.train.exercise_panel import draw_exercise, draw_rewards
from drillyard_app.window.train.opponents import Opponents
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.tools import draw_tools


class LeftSide:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.editor = Editor(session, Opponents(session._services, session))

    def update(self) -> None:
        """Call every frame, whether or not the panels are built."""

    def draw(self, ui: Widgets, box: Rect) -> None:
        with ui.panel("Exercise", box):
            draw_exercise(ui, self._session)
            ui.heading(icons.ICON_FA_HAMMER, "Build")
            self.editor.tool = draw_tools(ui, self.editor.tool)
            draw_rewards(ui, self._session)
