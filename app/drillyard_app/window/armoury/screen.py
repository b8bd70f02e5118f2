"""The Armoury screen: the firing range where weapons are bred, and the collection of those kept."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.armoury.collection_pane import CollectionPane
from drillyard_app.window.armoury.details import Exits
from drillyard_app.window.firing_range.pane import RangePane
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Look, Widgets
from drillyard_app.window.services import Services
from drillyard_sim.armoury.weapon import Weapon

_TABS_HEIGHT = 38.0


class ArmouryScreen:
    name, icon = "Armoury", icons.ICON_FA_BURST
    tip = "Breed weapons on the firing range, and keep the best"

    def __init__(
        self, services: Services, arm_team: Callable[[Weapon], None], open: Callable[[Path], None]
    ) -> None:
        self.range = RangePane(services)
        exits = Exits(self._take_to_range, arm_team, open, lambda: self._switch_to(self.range))
        self.collection = CollectionPane(services, exits)
        self._pane: RangePane | CollectionPane = self.range
        self._laid_out: RangePane | CollectionPane = self._pane

    @property
    def stage(self) -> BaseStage | None:
        """That of the pane which was drawn, so that what is painted has been laid out."""
        return self.range.stage if self._laid_out is self.range else None

    def enter(self) -> None:
        self._pane.enter()

    def reveal(self, weapon: Weapon) -> None:
        self._pane = self._laid_out = self.collection
        self.collection.enter()
        self.collection.reveal(weapon)

    def draw(self, ui: Widgets, area: Rect) -> None:
        strip = area.top_strip(_TABS_HEIGHT)
        padding = theme.PADDING, (_TABS_HEIGHT - CONTROL_HEIGHT) / 2
        with ui.panel("Armoury tabs", strip, padding=padding):
            fill(strip.bottom_strip(1), theme.BORDER)
            tip = "Fight waves of enemies, who drop children of the weapons that you use most"
            self._draw_tab(ui, "Firing range", tip, icons.ICON_FA_CROSSHAIRS, self.range)
            imgui.same_line()
            tip = "The weapons that you have kept, and their family trees"
            self._draw_tab(ui, "Collection", tip, icons.ICON_FA_TABLE_CELLS_LARGE, self.collection)
        self._laid_out = self._pane
        self._pane.draw(ui, area.inset(top=_TABS_HEIGHT))

    def _draw_tab(
        self, ui: Widgets, name: str, tip: str, icon: str, pane: RangePane | CollectionPane
    ) -> None:
        look: Look = "chosen" if pane is self._pane else "quiet"
        if ui.button(name, tip, icon=icon, look=look):
            self._switch_to(pane)

    def _switch_to(self, pane: RangePane | CollectionPane) -> None:
        if pane is not self._pane:
            self._pane = pane
            pane.enter()

    def _take_to_range(self, weapon: Weapon) -> None:
        self._switch_to(self.range)
        self.range.outfit.equip(weapon)
