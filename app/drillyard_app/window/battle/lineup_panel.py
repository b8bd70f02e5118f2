"""The match settings: the two teams, the map and the size of the armies."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.battle.match import Match
from drillyard_app.window.battle.scoreboard import COLOURS
from drillyard_app.window.editing.presets import exercise_against
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.library import Choice, scenario_file, team_file
from drillyard_app.window.services import Services
from drillyard_app.window.teams.arming import draw_weapons_switch, in_words
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.rules import STANDARD
from drillyard_sim.team import Team

_FROM_FILE = "Open a file…"
_ARMY_SIZES = (1, 5, 10, 20, 30, 50, 100, 200, 500)
_VICTORIES = {
    "survivors": "The side with most soldiers standing wins. Damage, then ground, breaks a tie.",
    "damage": "The side that deals most damage wins.",
    "flag": "Hold the ring round the flag to win.",
}


class LineupPanel:
    def __init__(self, services: Services, match: Match, trainees: Choice[Team]) -> None:
        self._services, self._library = services, services.library
        self._match, self._trainees = match, trainees
        self.list_choices()

    def list_choices(self) -> None:
        library = self._library
        self._teams = [self._trainees, *library.shipped_teams(), *library.own_teams()]
        self._maps = [
            *library.shipped_scenarios(battle_maps=True),
            Choice("The exercise in training", self._services.current_exercise),
            *library.own_scenarios(),
            *library.shipped_scenarios(battle_maps=False),
        ]

    def attempt(self, action: Callable[[], object]) -> None:
        self._services.dialogs.attempt("Can't line up that battle", action)

    def draw(self, ui: Widgets) -> None:
        battle = self._match.battle
        self._draw_team(ui, "blue", battle.blue)
        self._draw_team(ui, "red", battle.red)
        ui.heading(icons.ICON_FA_MAP, "Map")
        tip = "Any scenario serves as a map: its walls count, and its enemies don't"
        self._draw_chooser(ui, "map", tip, self._maps, self._library.scenarios, scenario_file)
        self._draw_army(ui)
        self._draw_weapons(ui)
        with ui.font(theme.SMALL):
            ui.paragraph(_VICTORIES[battle.victory])
        ui.reserve(2)
        waiting = self._match.is_waiting
        if not battle.is_over and ui.button(
            "Fight",
            "Start the battle" if waiting else "Start again, from new starting places",
            icon=icons.ICON_FA_BOLT if waiting else icons.ICON_FA_ROTATE_RIGHT,
            text="Fight" if waiting else "Start again",
            width=FULL_WIDTH,
            height=32,
            look="primary" if waiting else "plain",
        ):
            self.attempt(self._match.start)
        tip = "Make an exercise of this map and the red team, for the team in training"
        if ui.button("Train against red", tip, icon=icons.ICON_FA_DUMBBELL, width=FULL_WIDTH):
            self.attempt(self._train_against_red)

    def _train_against_red(self) -> None:
        battle = self._match.battle
        red = battle.red if battle.scenario.custom_weapons else battle.red.armed_with(None)
        self._services.train_in(exercise_against(red, self._match.lineup.map.load()))

    def _draw_team(self, ui: Widgets, side: str, team: Team) -> None:
        ui.heading(icons.ICON_FA_USERS, f"{side} team", COLOURS[side])
        tip = f"Who fights for {side}: a saved or shipped team, or the one in training"
        self._draw_chooser(ui, side, tip, self._teams, self._library.teams, team_file)
        if team.rule_set is not STANDARD:
            ui.reading("Rules", team.rules, "Only teams of the same rules can meet")
        if any(team.weapons):
            weapon = in_words(team.weapons)
            ui.reading("Weapon", weapon, "It is used if Custom weapons is on.")
        if team.author:
            ui.reading("Author", team.author, "Who trained it")
        if team.trained_ticks:
            trained = clock(team.trained_ticks / TICKS_PER_SECOND)
            ui.reading("Trained for", trained, "Game time, over all its exercises")
        if team.notes:
            with ui.font(theme.SMALL):
                notes = " ".join(team.notes.split())
                ui.paragraph(notes if len(notes) <= 110 else f"{notes[:110]}…")

    def _draw_army(self, ui: Widgets) -> None:
        match = self._match
        own = f"{match.map_army:,} a side, as on the map"
        sizes = [None, *_ARMY_SIZES]
        options = [own if size is None else f"{size} a side" for size in sizes]
        current = options[sizes.index(match.lineup.army)]
        tip = "The size of both armies. A smaller team fields copies of its brains."
        if (picked := ui.chooser("Army", tip, current, options)) is not None:
            self.attempt(lambda: match.change(army=sizes[picked]))

    def _draw_weapons(self, ui: Widgets) -> None:
        battle = self._match.battle
        is_on = battle.scenario.custom_weapons
        armed = [team.name for team in (battle.blue, battle.red) if any(team.weapons)]
        if draw_weapons_switch(ui, is_on, armed):
            self.attempt(lambda: self._match.change(custom_weapons=not is_on))

    def _draw_chooser(
        self,
        ui: Widgets,
        place: str,
        tip: str,
        choices: Sequence[Choice[Any]],
        kind: FileKind,
        from_file: Callable[[Path], Choice[Any]],
    ) -> None:
        def use(choice: Any) -> None:
            self._match.change(**{place: choice})

        current = getattr(self._match.lineup, place).label
        labels = [*(choice.label for choice in choices), _FROM_FILE]
        picked = ui.chooser(place.capitalize(), tip, current, labels)
        if picked == len(choices):
            picker = FilePicker(f"Open a {kind.noun}", kind, lambda path: use(from_file(path)))
            self._services.dialogs.open(picker)
        elif picked is not None:
            self.attempt(lambda: use(choices[picked]))
