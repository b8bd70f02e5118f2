"""The selected soldier: its record, its brain, and what the player can do to it."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill, paint
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.insight.brain_view import BrainView
from drillyard_app.window.insight.selection import Selection
from drillyard_app.window.services import Services
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import Converge, Smite
from drillyard_sim.insight.names import species_name
from drillyard_sim.insight.soldiers import Profile, Standings, activations
from drillyard_sim.sliders import SLIDER_INFO

_LEAST_ROW = 12.0  # for each sense in the brain; if there is less room, the panel scrolls
_WIDEST_SCORE = 2.5
_CHAMPION_TIP = "Inspect the fittest of the soldiers that have been judged (C)"


def draw_name(ui: Widgets, session: Session, soldier: Profile, box: Rect, size: float) -> None:
    """Its number, and its species in that species' colour."""
    with ui.font(size, bold=True):
        ui.write(f"#{soldier.birth}", box)
        taken = imgui.calc_text_size(f"#{soldier.birth}").x + 0.5 * size
    with ui.font(0.85 * size // 1):
        colour = session.stage.species_colours.colour_of(soldier.species)
        ui.write(species_name(soldier.species), box.inset(left=taken), colour)


def standing(soldier: Profile) -> str:
    return "on trial" if soldier.rank is None else f"no. {soldier.rank:,} of {soldier.judged:,}"


class Inspector:
    def __init__(self, services: Services, session: Session, selection: Selection) -> None:
        self._services, self._session, self._selection = services, session, selection
        self.is_enlarged = False
        self.marked: tuple[int, tuple[int, ...]] = (-1, ())  # a birth number and its mutated genes
        self._view: tuple[object, BrainView] | None = None

    def draw(self, ui: Widgets) -> None:
        selection, training = self._selection, self._session.training
        if selection.slot is None:
            ui.paragraph("With the Select tool, click a soldier to see what it senses and thinks.")
            self._draw_champion_button(ui, FULL_WIDTH)
            return
        soldier = Standings(training.world).profile(selection.slot)
        title = ui.reserve(22)
        draw_name(ui, self._session, soldier, title.inset(right=26), theme.LARGE)
        imgui.set_cursor_screen_pos((title.right - 24, title.y))
        tip = "Stop inspecting this soldier"
        if ui.button(
            "Deselect", tip, icon=icons.ICON_FA_XMARK, text="", width=24, height=22, look="quiet"
        ):
            selection.select(None)
            return
        with ui.font(theme.SMALL):
            self._draw_actions(ui, soldier)
            imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 1)
            self._draw_record(ui, soldier)
            imgui.pop_style_var()
        ui.reserve(0)
        if self.is_enlarged:
            ui.paragraph("Its brain is shown enlarged, on the left.")
            return
        least = _LEAST_ROW * len(training.world.rules.senses) + 26
        self._draw_brain(ui, max(imgui.get_content_region_avail().y, least), can_enlarge=True)

    def draw_enlarged(self, ui: Widgets) -> None:
        self._draw_brain(ui, imgui.get_content_region_avail().y, can_enlarge=False)

    def _draw_champion_button(self, ui: Widgets, width: float) -> None:
        exists = self._session.training.eligible_share > 0
        tip = _CHAMPION_TIP if exists else "Nobody has finished a life in this exercise yet"
        icon = icons.ICON_FA_CROWN * (width == FULL_WIDTH)
        if ui.button("Champion", tip, icon=icon, width=width, enabled=exists):
            self._selection.go_to_champion()

    def _draw_actions(self, ui: Widgets, soldier: Profile) -> None:
        session, width = self._session, ui.share(4)
        self._draw_champion_button(ui, width + 7)
        imgui.same_line()
        following = session.stage.camera.is_following
        tip = "Keep the camera on this soldier, until you pan or press Fit"
        if ui.button("Follow", tip, width=width - 5, look="chosen" if following else "plain"):
            self._selection.toggle_following()
        imgui.same_line()
        if ui.button("Smite", "Replace this soldier now by a child of the best", width=width - 7):
            session.send(Smite(soldier.birth))
        imgui.same_line()
        tip = "Replace everyone else by children of this soldier"
        if ui.button("Converge", tip, width=width + 5):
            text = (
                f"Everyone else will be replaced by a child of #{soldier.birth}, and the team's "
                "variety will be gone. To take it back, rewind the timeline."
            )
            answer = Answer("Rebuild the team", tip, lambda: session.send(Converge(soldier.birth)))
            self._services.dialogs.open(
                Question("Converge on this soldier?", text, [answer, CANCEL])
            )

    def _draw_record(self, ui: Widgets, soldier: Profile) -> None:
        lives = f"{soldier.lives:,} {'life' if soldier.lives == 1 else 'lives'}"
        gone = self._selection.replaced
        age = f"{clock(soldier.age)}, {lives if gone is None else f'in place of #{gone}'}"
        ui.reading("Age", age, "Game time since its birth, and lives finished in this exercise")
        parents = " and ".join(f"#{birth}" for birth in soldier.parents) or "none: a founder"
        ui.reading("Parents", parents, "By birth number, the fitter first")
        ui.reading("Rank", standing(soldier), "By fitness, which is the sum of the scores below")
        for info in SLIDER_INFO:
            if (score := soldier.scores.get(info.name)) is None:
                continue
            row = ui.reserve(16)
            ui.register(
                f"Score: {info.label}", "How far above or below the team's mean, times the slider"
            )
            paint(info.label, row, theme.MUTED)
            ui.write("none yet" if soldier.rank is None else f"{score:+.2f}", row, align=1)
            rail = row.inset(left=112, right=56, top=5, bottom=5)
            reach = rail.width / 2 * min(abs(score) / _WIDEST_SCORE, 1)
            fill(rail, theme.WELL, 2)
            bar = Rect(rail.centre[0] - reach * (score < 0), rail.y, max(reach, 1), rail.height)
            fill(bar, theme.NEGATIVE if score < 0 else theme.ACCENT)

    def _draw_brain(self, ui: Widgets, height: float, can_enlarge: bool) -> None:
        training, selection = self._session.training, self._selection
        if selection.slot is None:
            return
        box = ui.reserve(height)
        # After a rewind, the same number may be given to another brain.
        key = (id(training.world), selection.birth, box)
        values = activations(training.world, selection.slot)
        if self._view is None or self._view[0] != (key, len(values)):
            genome = training.brain(selection.slot).genome
            self._view = (key, len(values)), BrainView(genome, training.world.rules, box)
        self._view[1].draw(ui, values, self.marked[1] if self.marked[0] == selection.birth else ())
        if can_enlarge:
            imgui.set_cursor_screen_pos((box.right - 26, box.y + 2))
            tip, icon = "Show this brain large, beside the arena", icons.ICON_FA_MAXIMIZE
            if ui.button("Enlarge", tip, icon=icon, text="", width=24, height=24, look="quiet"):
                self.is_enlarged = True
