"""The Train screen: the exercise on the left, the arena, and the team on the right."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.viewport import draw_footer, take_pointer
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import paint, printable, width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.services import Services
from drillyard_app.window.train.editor import Editor
from drillyard_app.window.train.exercise_panel import draw_exercise, draw_rewards
from drillyard_app.window.train.opponents import Opponents
from drillyard_app.window.train.progress_panel import draw_progress
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.team_panel import draw_team
from drillyard_app.window.train.tools import Tool, draw_tools
from drillyard_sim.scenario import Enemy

_LEFT_WIDTH, _RIGHT_WIDTH = 252.0, 276.0
_HINT_HEIGHT = 40.0
_DEFAULT_HINT = "Change the arena or move a slider, and watch the team adapt."


class TrainScreen:
    name, icon = "Train", icons.ICON_FA_DUMBBELL
    tip = "Build exercises, and watch the team learn"

    def __init__(self, services: Services, fight_now: Callable[[], None]) -> None:
        self.session = Session(services)
        self.stage = self.session.stage
        self._opponents = Opponents(services, self.session)
        self.editor = Editor(self.session, self._opponents)
        self._fight_now = fight_now

    def enter(self) -> None:
        self.editor.selected = None

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Exercise", area.left_strip(_LEFT_WIDTH)):
            draw_exercise(ui, self.session)
            ui.heading(icons.ICON_FA_HAMMER, "Build")
            self.editor.tool = draw_tools(ui, self.editor.tool)
            draw_rewards(ui, self.session)
        with ui.panel("Team", area.right_strip(_RIGHT_WIDTH)):
            draw_team(ui, self.session, self._fight_now)
            draw_progress(ui, self.session.training)
        box = area.inset(left=_LEFT_WIDTH, right=_RIGHT_WIDTH)
        with ui.panel("Yard", box, padding=(0, 0)):
            view = self.stage.frame_arena(box, _HINT_HEIGHT)
            self.stage.overlay = self.editor.update(take_pointer(ui, self.stage.camera, view))
            self._draw_header(ui, box.top_strip(_HINT_HEIGHT))
            draw_footer(ui, self.stage.camera, box, self.editor.advice)

    def _draw_header(self, ui: Widgets, strip: Rect) -> None:
        selected = self.editor.selected
        squad = selected if isinstance(selected, Enemy) and selected.team else None
        if squad or self.editor.tool is Tool.SQUAD:
            self._opponents.draw(ui, strip, squad)
        else:
            self._draw_hint(ui, strip)

    def _draw_hint(self, ui: Widgets, strip: Rect) -> None:
        hint = self.session.scenario.description or _DEFAULT_HINT
        line = strip.inset(left=theme.PADDING + 20, right=theme.PADDING)
        fits = width_of(printable(hint[:400])) <= line.width
        paint(icons.ICON_FA_LIGHTBULB, strip.inset(left=theme.PADDING + 2), theme.WARNING)
        imgui.set_cursor_screen_pos((line.x, line.y))
        ui.reserve(line.height, line.width)
        ui.register("Hint", None if fits else hint)
        with ui.font(theme.BODY if fits else theme.SMALL):
            ui.write(hint, line)
