"""The offer of a guided start. It is no dialog, so the soldiers keep moving behind it."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.campaign.missions import Missions
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import FIXED_WINDOW, Widgets, shortcut
from drillyard_app.window.library import Library

_WIDTH, _SKIP_WIDTH = 470.0, 110.0
_LOW_WINDOW = 780.0


class Welcome:
    def __init__(self, missions: Missions) -> None:
        self._missions = missions
        self.is_open = False

    def offer_if_first_launch(self, library: Library) -> None:
        record = self._missions.record
        if record.is_new and not library.runs.own_files():
            self.is_open = True
            record.change()  # from now on there is a file

    def draw(self, ui: Widgets, area: Rect) -> None:
        # Whoever starts to build something has made a choice.
        if self._missions.guide or self._missions.train.session.training.timeline.log:
            self.is_open = False
        if not self.is_open:
            return
        # Above the dummy or, in a low window, between it and the recruits.
        y = area.y + 56 if area.height > _LOW_WINDOW else area.centre[1] - 64
        imgui.set_next_window_pos((area.centre[0] - 22, y), imgui.Cond_.always, (0.5, 0))
        imgui.set_next_window_size((_WIDTH, 0))
        imgui.push_style_var(imgui.StyleVar_.window_padding, (24, 20))
        imgui.push_style_var(imgui.StyleVar_.window_border_size, 1)
        imgui.begin("Welcome", None, FIXED_WINDOW)
        imgui.pop_style_var(2)
        with ui.font(26, bold=True):
            ui.label("Welcome to Drillyard", theme.ACCENT)
        ui.paragraph(
            "These recruits know nothing yet, and you can't give them orders. You build exercises "
            "and say what is good, and evolution does the rest.",
            theme.TEXT,
        )
        ui.paragraph("The first mission takes about a minute.")
        ui.reserve(4)
        self._draw_answers(ui)
        imgui.end()

    def _draw_answers(self, ui: Widgets) -> None:
        tip, width = "Learn the game in short missions", ui.share(1) - _SKIP_WIDTH - theme.GAP
        icon = icons.ICON_FA_PLAY
        if ui.button("Show me how", tip, icon=icon, width=width, height=34, look="primary"):
            self._missions.start(self._missions.all[0])
        imgui.same_line()
        tip = "Explore by yourself. The missions stay under Campaign. (Esc)"
        if ui.button("Skip", tip, width=_SKIP_WIDTH, height=34) or shortcut(imgui.Key.escape):
            self.is_open = False
