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
from drillyard_app.window.train import timeline_bar
from drillyard_app.window.train.left_side import LeftSide
from drillyard_app.window.train.progress_panel import draw_progress
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.team_panel import draw_team

_LEFT_WIDTH, _RIGHT_WIDTH = 252.0, 276.0
_HINT_HEIGHT = 40.0
_DEFAULT_HINT = "Change the arena or move a slider, and watch the team adapt."


class TrainScreen:
    name, icon = "Train", icons.ICON_FA_DUMBBELL
    tip = "Build exercises, and watch the team learn"

    def __init__(self, services: Services, fight_now: Callable[[], None]) -> None:
        self.session = Session(services)
        self.stage = self.session.stage
        self.left = LeftSide(self.session)
        self.editor = self.left.editor
        self.timeline = timeline_bar.TimelineBar(self.session)
        self._fight_now = fight_now

    def enter(self) -> None:
        pass

    def update(self) -> None:
        self.left.update()
        self.timeline.update()

    def draw(self, ui: Widgets, area: Rect) -> None:
        self.left.draw(ui, area.left_strip(_LEFT_WIDTH))
        with ui.panel("Team", area.right_strip(_RIGHT_WIDTH)):
            draw_team(ui, self.session, self._fight_now)
            draw_progress(ui, self.session.training)
        middle = area.inset(left=_LEFT_WIDTH, right=_RIGHT_WIDTH)
        self.timeline.draw(ui, middle.bottom_strip(timeline_bar.HEIGHT))
        box = middle.inset(bottom=timeline_bar.HEIGHT)
        with ui.panel("Yard", box, padding=(0, 0)):
            view = self.stage.frame_arena(box, _HINT_HEIGHT)
            self.stage.overlay = self.editor.update(take_pointer(ui, self.stage.camera, view))
            self._draw_hint(ui, box.top_strip(_HINT_HEIGHT))
            draw_footer(ui, self.stage.camera, box, self.editor.advice)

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
