"""The firing range, as the Armoury shows it."""

from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.services import Services
from drillyard_sim.armoury.weapon import Weapon


class RangePane:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.stage: BaseStage | None = None

    def enter(self) -> None:
        """The pane is about to be shown."""

    def equip(self, weapon: Weapon) -> None:
        """Put this weapon in the player's hands."""

    def draw(self, ui: Widgets, area: Rect) -> None:
        """Fill `area` with the range."""
