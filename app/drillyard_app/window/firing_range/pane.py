"""The firing range, as the Armoury shows it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.arena import palette
from drillyard_app.window.arena.viewport import draw_footer, take_pointer
from drillyard_app.window.editing.driving import read_controls
from drillyard_app.window.firing_range.cards import draw_bar, draw_cards
from drillyard_app.window.firing_range.outfit import Outfit
from drillyard_app.window.firing_range.stage import RangeStage
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import FIXED_WINDOW, FULL_WIDTH, Widgets, shortcut
from drillyard_app.window.services import Services
from drillyard_sim.armoury.firing_range import FULL_HEALTH
from drillyard_sim.armoury.waves import wave_of
from drillyard_sim.engine.constants import TICKS_PER_SECOND

_CARDS_WIDTH, _HEADER_HEIGHT, _NOTICE_WIDTH = 330.0, 44.0, 470.0
_ADVICE = "W and S move, the pointer aims, hold the button to fire, and 1, 2 and 3 change weapons."
_HOW_TO = (
    (icons.ICON_FA_GAMEPAD, "W and S move. The pointer aims; hold its button to fire."),
    (icons.ICON_FA_DNA, "1, 2 and 3 change weapons. The ones that you fire breed."),
    (icons.ICON_FA_GEM, "Fallen enemies drop new weapons as gems. Walk over them."),
    (icons.ICON_FA_HAND, "Take or leave each when you like: the next wave waits."),
    (
        icons.ICON_FA_TRIANGLE_EXCLAMATION,
        "Hollow orange diamonds and orange streaks are enemy fire.",
    ),
)


class RangePane:
    """Nothing is built until it is first shown."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._has_started = False
        self._wave_saved = (0, True)

    @cached_property
    def outfit(self) -> Outfit:
        return Outfit(self._services)

    @cached_property
    def stage(self) -> RangeStage:
        return RangeStage(self._services.painter, self.outfit.field)

    def enter(self) -> None:
        busy.uninterrupted("Reading your weapons", self._services.armoury.refresh)
        self.stage.pacer.paused = True
        self.outfit.restock()

    def close(self) -> None:
        if "outfit" in vars(self):
            self.outfit.save()

    def draw(self, ui: Widgets, area: Rect) -> None:
        stage, field = self.stage, self.outfit.field
        cards, arena = area.left_strip(_CARDS_WIDTH), area.inset(left=_CARDS_WIDTH)
        self._has_started |= not stage.pacer.paused or stage.tick > 0
        with ui.panel("Range", arena, padding=(0, 0)):
            pointer = take_pointer(ui, stage.camera, stage.frame_arena(arena, _HEADER_HEIGHT))
            field.controls = read_controls(pointer, field.controls.aim)
            if pointer:
                stage.pacer.paused &= not pointer.pressed
            corners = (cards.x, cards.y), (cards.right, cards.bottom)
            stage.is_held = not pointer and imgui.is_mouse_hovering_rect(*corners, False)
            self._draw_header(ui, arena.top_strip(_HEADER_HEIGHT))
            draw_footer(ui, stage.camera, arena, _ADVICE)
        draw_cards(ui, cards, self.outfit)
        if not self._has_started:
            self._draw_how_to(ui, arena)
        elif field.has_fallen:
            self._draw_fall(ui, arena)
        if self._has_started and field.has_fallen:
            self.outfit.save()
        elif self._wave_saved != (wave := (field.wave, bool(field.breather))):
            self._wave_saved = wave
            self.outfit.save()

    def _draw_header(self, ui: Widgets, box: Rect) -> None:
        field, box = self.outfit.field, box.inset(left=theme.PADDING, right=theme.PADDING)
        share = field.health / FULL_HEALTH
        ink = palette.BLUE if share > 1 / 3 else theme.WARNING
        ui.write(icons.ICON_FA_HEART, box, ink)
        draw_bar(Rect(box.x + 22, box.centre[1] - 5, 120, 10), share, ink)
        words, ink = self._state()
        with ui.font(theme.LARGE):
            ui.write(words, box.inset(left=150, right=150), ink, align=0.5)
        with ui.font(theme.LARGE, bold=True):
            ui.write(f"{field.score:,}", box.inset(top=4).top_strip(22), align=1)
        with ui.font(theme.SMALL):
            best = f"Best {self.outfit.best_score:,}"
            ui.write(best, box.bottom_strip(20), theme.MUTED, align=1)

    def _state(self) -> tuple[str, theme.Colour]:
        stage, field = self.stage, self.outfit.field
        if not self._has_started or field.has_fallen:
            return "", theme.TEXT
        if stage.pacer.paused:
            return "Paused. Click the map to carry on.", theme.WARNING
        if stage.is_held:
            return "Time stands still while you point at the cards", theme.WARNING
        if field.breather and field.offers:
            return "Take or leave your new weapon", theme.WARNING
        if field.breather:
            seconds = math.ceil(field.breather / TICKS_PER_SECOND)
            return f"Wave {field.wave + 1} in {seconds}", theme.ACCENT
        name = wave_of(field.wave).name
        return f"Wave {field.wave}: {name}, {field.enemies_left} left", theme.TEXT

    def _draw_how_to(self, ui: Widgets, arena: Rect) -> None:
        with _notice(ui, arena, "The firing range"):
            for icon, words in _HOW_TO:
                row = ui.reserve(22)
                ui.write(icon, row.left_strip(20), theme.ACCENT, align=0.5)
                ui.write(words, row.inset(left=30))
            if _go_button(ui, "Start", "Send in the first wave"):
                self.stage.pacer.paused = False

    def _draw_fall(self, ui: Widgets, arena: Rect) -> None:
        field = self.outfit.field
        with _notice(ui, arena, f"You fell in wave {field.wave}"):
            is_best = field.score and field.score == self.outfit.best_score
            ui.label(f"You scored {field.score:,}{', your best yet' if is_best else ''}.")
            ui.paragraph("You keep your weapons, and they go on evolving.")
            if _go_button(ui, "Go again", "Start from the first wave, with these weapons"):
                self.stage.restart()
                self.stage.pacer.paused = False


@contextmanager
def _notice(ui: Widgets, arena: Rect, title: str) -> Iterator[None]:
    imgui.set_next_window_pos(arena.centre, pivot=(0.5, 0.5))
    imgui.set_next_window_size((_NOTICE_WIDTH, 0))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (22, 18))
    imgui.begin("Range notice", None, FIXED_WINDOW | imgui.WindowFlags_.no_focus_on_appearing)
    imgui.pop_style_var()
    with ui.font(theme.LARGE, bold=True):
        ui.label(title)
    ui.reserve(2)
    yield
    imgui.end()


def _go_button(ui: Widgets, name: str, tip: str) -> bool:
    ui.reserve(2)
    clicked = ui.button(name, f"{tip} (Enter)", width=FULL_WIDTH, height=34, look="primary")
    return clicked or shortcut(imgui.Key.enter)
