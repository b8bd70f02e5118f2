"""The Train screen: the exercise on the left, the arena, and the team on the right."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.arena.viewport import draw_footer, take_pointer
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import paint
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.insight.right_side import RightSide
from drillyard_app.window.services import Services
from drillyard_app.window.train import timeline_bar
from drillyard_app.window.train.left_side import LeftSide
from drillyard_app.window.train.session import Session

_LEFT_WIDTH, _RIGHT_WIDTH = 252.0, 296.0
_HINT_HEIGHT = 40.0
_DEFAULT_HINT = "Change the arena or move a slider, and watch the team adapt."


class TrainScreen:
    name, icon = "Train", icons.ICON_FA_DUMBBELL
    tip = "Build exercises, and watch the team learn"

    def __init__(self, services: Services, fight_now: Callable[[], None]) -> None:
        self.session = Session(services)
        self.left = LeftSide(self.session)
        self.editor = self.left.editor
        self.timeline = timeline_bar.TimelineBar(self.session)
        self.right = RightSide(services, self.session, fight_now)
        # It may draw at the top of the arena's column, in place of the hint. It returns the rest.
        self.banner: Callable[[Widgets, Rect], Rect] = lambda _, box: box

    @property
    def stage(self) -> BaseStage:
        """While the player records an example, training waits."""
        studio = self.left.examples.studio
        return studio.stage if studio else self.session.stage

    def enter(self) -> None:
        self.editor.select()

    def update(self) -> None:
        self.left.update()
        self.timeline.update()
        self.right.update()

    def close(self) -> None:
        self.right.exams.close()

    def draw(self, ui: Widgets, area: Rect) -> None:
        if studio := self.left.examples.studio:
            studio.draw(ui, area.left_strip(_LEFT_WIDTH), area.inset(left=_LEFT_WIDTH))
            return
        if left := self.right.board_width(area.width - _RIGHT_WIDTH):
            self.right.draw_board(ui, area.left_strip(left))
        else:
            self.left.draw(ui, area.left_strip(left := _LEFT_WIDTH))
        middle = area.inset(left=left, right=_RIGHT_WIDTH)
        self.timeline.draw(ui, middle.bottom_strip(timeline_bar.HEIGHT))
        narrow, column = left != _LEFT_WIDTH, middle.inset(bottom=timeline_bar.HEIGHT)
        yard = column if narrow else self.banner(ui, column)
        self._draw_arena(ui, yard, narrow, has_hint=not narrow and yard == column)
        self.right.draw(ui, area.right_strip(_RIGHT_WIDTH))

    def _draw_arena(self, ui: Widgets, box: Rect, narrow: bool, has_hint: bool) -> None:
        with ui.panel("Yard", box, padding=(0, 0)):
            stage = self.session.stage
            view = stage.frame_arena(box, _HINT_HEIGHT if has_hint else 8)
            stage.overlay = self.editor.update(take_pointer(ui, stage.camera, view))
            if point := self.editor.clicked_ground:
                self.right.pick(point)
            if has_hint:
                self._draw_hint(ui, box.top_strip(_HINT_HEIGHT))
            with ui.font(theme.LARGE, bold=True):
                self.right.lesson.label_arena(view)
            draw_footer(ui, stage.camera, box, "" if narrow else self.editor.advice)

    def _draw_hint(self, ui: Widgets, strip: Rect) -> None:
        """The exercise's description or, more urgently, why learning has stalled."""
        hint = self.session.scenario.description or _DEFAULT_HINT
        icon, ink = icons.ICON_FA_LIGHTBULB, theme.TEXT
        if cause := self.right.stall:
            hint = f"Learning has stalled. {cause}"
            icon, ink = icons.ICON_FA_TRIANGLE_EXCLAMATION, theme.WARNING
        line = strip.inset(left=theme.PADDING + 22, right=theme.PADDING)
        paint(icon, strip.inset(left=theme.PADDING + 2), theme.WARNING)
        ui.fit(hint, line, ink)
