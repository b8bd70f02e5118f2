"""The ladder of rivals: who is next, who fights for the player, and the battle that is on."""

from functools import cached_property

from imgui_bundle import icons_fontawesome_6 as icons
from msgspec.structs import replace

from drillyard_app.window.battle.match import mustered
from drillyard_app.window.battle.stage import LiveStage
from drillyard_app.window.campaign.bout import Bout, BoutExits
from drillyard_app.window.campaign.ornaments import write_wrapped
from drillyard_app.window.campaign.record import Record
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import FULL_WIDTH, Look, Widgets
from drillyard_app.window.library import Choice, read_team
from drillyard_app.window.services import Services
from drillyard_app.window.sounds import Sounds
from drillyard_sim.campaign.files import Ladder, Rival, load_ladder
from drillyard_sim.files.folders import assets_folder, shipped_teams
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

_RUNG_HEIGHTS = 44.0, 72.0
_FOOT_HEIGHT = 104.0


class LadderView:
    def __init__(
        self,
        services: Services,
        record: Record,
        trainees: Choice[Team],
        sounds: Sounds,
        exits: BoutExits,
    ) -> None:
        self._services, self._record, self._exits = services, record, exits
        self._trainees = self._fighter = trainees
        self._fighters = [trainees]
        self._stage = LiveStage(services.painter, sounds)
        self._picked: Rival | None = None
        self.bout: Bout | None = None

    @cached_property
    def ladder(self) -> Ladder:
        return load_ladder(assets_folder() / "ladder.toml")

    @property
    def next_rival(self) -> Rival | None:
        return next((each for each in self.ladder.rivals if not self._is_beaten(each)), None)

    @property
    def wins(self) -> int:
        return sum(map(self._is_beaten, self.ladder.rivals))

    def draw(self, ui: Widgets, box: Rect) -> None:
        rivals, (least, most) = self.ladder.rivals, _RUNG_HEIGHTS
        chosen = self._picked or self.next_rival or rivals[-1]
        rungs = box.inset(bottom=_FOOT_HEIGHT)
        height = min(max((rungs.height - 14) // len(rivals) - theme.GAP, least), most)
        with ui.panel("Rungs", rungs):
            for number, rival in reversed(list(enumerate(rivals, 1))):
                self._draw_rung(ui, number, rival, rival is chosen, height)
        with ui.panel("Challenge", box.bottom_strip(_FOOT_HEIGHT), padding=(theme.PADDING, 6)):
            self._draw_fighter(ui)
            tip, text = "Watch your team fight. A loss costs nothing.", f"Fight {_title(chosen)}"
            icon = icons.ICON_FA_BOLT
            if ui.button(
                "Fight", tip, text=text, icon=icon, width=FULL_WIDTH, height=36, look="primary"
            ):
                self._fight(chosen)

    def draw_bout(self, ui: Widgets, area: Rect, bout: Bout) -> None:
        if bout.recorder.is_over and not bout.report:
            bout.conclude()
            if bout.is_won:
                self._record.add_win(bout.rival.team)
                self._picked = None
        bout.draw(ui, area, lambda ui: self._draw_ways_on(ui, bout))

    def fight_again(self) -> bool:
        """If the player left a lost battle for an exercise, the team in training returns to it."""
        if not (self.bout and self.bout.report and not self.bout.is_won):
            return False
        self._fighter = self._trainees
        self._fight(self.bout.rival)
        return True

    def _is_beaten(self, rival: Rival) -> bool:
        return rival.team in self._record.progress.beaten

    def _fight(self, rival: Rival) -> None:
        def begin() -> None:
            blue, red = self._fighter.load(), read_team(shipped_teams()[rival.team])
            seed = self._services.next_seed()
            field = replace(shipped_scenario(self.ladder.map), custom_weapons=False)
            recorder = mustered(blue, red, field, seed)
            is_trainees = self._fighter is self._trainees
            self.bout = Bout(self._stage, recorder, rival, is_trainees, exits)

        def drill(scenario: Scenario, team: Team | None) -> None:
            self._fighter = self._trainees  # the pupil fights next time
            self._exits.drill(scenario, team)

        exits = self._exits._replace(drill=drill)
        self._services.dialogs.attempt("Can't start the battle", begin)

    def _draw_fighter(self, ui: Widgets) -> None:
        def labels() -> list[str]:
            self._fighters = [self._trainees, *self._services.library.own_teams()]
            return [each.label for each in self._fighters]

        with ui.font(theme.SMALL):
            ui.label("Who fights for you, with rifles", theme.MUTED)
        tip = "The team in training, or any team or army that you have saved"
        if (picked := ui.chooser("Your team", tip, self._fighter.label, labels)) is not None:
            self._fighter = self._fighters[picked]

    def _draw_ways_on(self, ui: Widgets, bout: Bout) -> None:
        if bout.report:
            if rival := self.next_rival if bout.is_won else bout.rival:
                self._draw_fighter(ui)
                if ui.button(
                    "Fight on",
                    rival.about
                    if bout.is_won
                    else "From new starting places, with the team as it is now",
                    text=f"Next: {_title(rival)}" if bout.is_won else "Fight again",
                    icon=icons.ICON_FA_BOLT,
                    width=FULL_WIDTH,
                    look="primary" if bout.is_won else "plain",
                ):
                    self._fight(rival)
            else:
                ui.paragraph("You have beaten every rival. The yard is yours.", theme.WARNING)
        tip, icon = "See all missions and rivals", icons.ICON_FA_ARROW_LEFT
        if ui.button("Back to the campaign", tip, icon=icon, width=FULL_WIDTH):
            self.bout = None

    def _draw_rung(
        self, ui: Widgets, number: int, rival: Rival, is_lit: bool, height: float
    ) -> None:
        is_beaten, name = self._is_beaten(rival), f"Rung {number}"
        is_open = is_beaten or rival is self.next_rival
        tip = rival.about if is_open else "Beat the rivals below first"
        look: Look = "chosen" if is_lit else "plain"
        if ui.button(
            name, tip, text="", width=FULL_WIDTH, height=height, look=look, enabled=is_open
        ):
            self._picked = rival
        box = ui.controls[name]
        ink = theme.ACCENT if is_beaten else theme.WARNING if is_open else theme.MUTED
        badge = Rect(box.x + 10, box.centre[1] - 16, 32, 32)
        fill(badge, theme.faded(ink, 0.16), 16)
        is_boss = number == len(self.ladder.rivals)
        sign = icons.ICON_FA_CHECK if is_beaten else icons.ICON_FA_CROWN if is_boss else str(number)
        has_two_lines = height >= 62
        words = box.inset(left=52, right=10, top=(height - (50 if has_two_lines else 36)) // 2)
        with ui.font(bold=True):
            paint(sign, badge, ink, align=0.5)
            ui.write(_title(rival), words.top_strip(20), theme.TEXT if is_open else theme.MUTED)
        with ui.font(theme.SMALL):
            state = "Beaten" if is_beaten else "Next" if is_open else icons.ICON_FA_LOCK
            paint(state, words.top_strip(20), ink, align=1)
            write_wrapped(ui, rival.about, words.inset(top=20), 1 + has_two_lines)


def _title(rival: Rival) -> str:
    return rival.team.replace("-", " ").capitalize()
