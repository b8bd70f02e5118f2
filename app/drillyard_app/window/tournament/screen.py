"""The Tournament screen."""

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.services import Services


class TournamentScreen:
    name, icon = "Tournament", icons.ICON_FA_TROPHY
    tip = "Let many teams play each other in the background, and rank them"
    stage = None

    def __init__(self, services: Services) -> None:
        self._services = services

    def enter(self) -> None:
        pass

    def update(self) -> None:
        pass

    def close(self) -> None:
        pass

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Tournament", area):
            ui.heading(self.icon, self.name)
