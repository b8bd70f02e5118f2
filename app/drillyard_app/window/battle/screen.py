"""The Battle screen: pick two teams and a map, watch, and see who won."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.viewport import drag_map, draw_footer, take_pointer
from drillyard_app.window.battle import scoreboard
from drillyard_app.window.battle.match import Lineup, Match
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.library import Choice, scenario_file, team_file
from drillyard_app.window.services import Services
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.team import Team

_PANEL_WIDTH = 252.0
_RESULT_SIZE = (440.0, 132.0)
_RETURN_SECONDS = 8.0
_FROM_FILE = "Open a file…"
_CANT_START = "Can't line up that battle"


class BattleScreen:
    name, icon = "Battle", icons.ICON_FA_SHIELD_HALVED
    tip = "Watch two teams fight. Training waits meanwhile."

    def __init__(
        self, services: Services, trainees: Choice[Team], back_to_training: Callable[[], None]
    ) -> None:
        self._services, self._library = services, services.library
        self._trainees = trainees
        self._back_to_training = back_to_training
        self._list_choices()
        # Opponents are read only when they are needed, which keeps them out of the start-up.
        self.match = Match(services, Lineup(trainees, trainees, self._maps[0]))
        self.stage = self.match.stage
        self._seconds_to_return: float | None = None  # set while a Fight now is on

    def enter(self) -> None:
        self._list_choices()
        self._seconds_to_return = None
        if self.match.is_waiting or self.match.battle.is_over:
            self._attempt(lambda: self.match.change(red=self._opponent()))

    def fight_now(self) -> None:
        """Send in the team in training, and go back to training when it is over."""
        self._list_choices()
        self.match.change(blue=self._trainees, red=self._opponent())
        self.match.start()
        self._seconds_to_return = _RETURN_SECONDS

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Line-up", area.left_strip(_PANEL_WIDTH)):
            self._draw_lineup(ui)
        box, camera = area.inset(left=_PANEL_WIDTH), self.stage.camera
        with ui.panel("Field", box, padding=(0, 0)):
            view = self.stage.frame_arena(box, scoreboard.HEIGHT)
            if (pointer := take_pointer(ui, camera, view)) and pointer.dragging:
                drag_map(camera)
            scoreboard.draw_scoreboard(ui, self.match.battle, box.top_strip(scoreboard.HEIGHT))
            waiting = "Pick the teams on the left, then press Fight. " * self.match.is_waiting
            draw_footer(ui, camera, box, f"{waiting}Drag to pan. The wheel zooms.")
            if self.match.battle.is_over:
                self._draw_result(ui, view)

    def _opponent(self) -> Choice[Team]:
        red, shipped = self.match.lineup.red, self._library.shipped_teams()
        return shipped[0] if red is self._trainees and shipped else red

    def _list_choices(self) -> None:
        library = self._library
        self._teams = [self._trainees, *library.shipped_teams(), *library.own_teams()]
        self._maps = [
            *library.shipped_scenarios(battle_maps=True),
            *library.own_scenarios(),
            *library.shipped_scenarios(battle_maps=False),
        ]

    def _attempt(self, action: Callable[[], object]) -> None:
        self._seconds_to_return = None
        self._services.dialogs.attempt(_CANT_START, action)

    def _draw_lineup(self, ui: Widgets) -> None:
        battle, score = self.match.battle, self.match.battle.score()
        sides = ("blue", battle.blue, score.blue_damage), ("red", battle.red, score.red_damage)
        for side, team, damage in sides:
            ui.heading(icons.ICON_FA_USERS, f"{side} team", scoreboard.COLOURS[side])
            tip = f"Who fights for {side}: a saved or shipped team, or the one in training"
            self._draw_chooser(ui, side, tip, self._teams, self._library.teams, team_file)
            trained = clock(team.trained_ticks / TICKS_PER_SECOND)
            ui.reading("Trained for", trained, "Game time, over all its exercises")
            ui.reading("Damage dealt", f"{damage:,}", "Hit points that the other side has lost")
            if team.notes:
                with ui.font(theme.SMALL):
                    ui.paragraph(team.notes[:200])
        ui.heading(icons.ICON_FA_MAP, "Map")
        tip = "Any scenario serves as a map: its walls count, and its enemies don't"
        self._draw_chooser(ui, "map", tip, self._maps, self._library.scenarios, scenario_file)
        with ui.font(theme.SMALL):
            ui.paragraph(
                f"{battle.scenario.army:,} a side. Nobody learns, and the dead stay dead. "
                "Most standing wins, and damage breaks a tie."
            )
        ui.reserve(2)
        waiting = self.match.is_waiting
        if ui.button(
            "Fight",
            "Start the battle" if waiting else "Start again, from new starting places",
            icon=icons.ICON_FA_BOLT if waiting else icons.ICON_FA_ROTATE_RIGHT,
            text="Fight" if waiting else "Start again",
            width=FULL_WIDTH,
            height=32,
            look="primary" if waiting else "plain",
        ):
            self._attempt(self.match.start)

    def _draw_chooser(
        self,
        ui: Widgets,
        place: str,
        tip: str,
        choices: Sequence[Choice[Any]],
        kind: FileKind,
        from_file: Callable[[Path], Choice[Any]],
    ) -> None:
        def use(path: Path) -> None:
            self.match.change(**{place: from_file(path)})

        current = getattr(self.match.lineup, place).label
        labels = [*(choice.label for choice in choices), _FROM_FILE]
        picked = ui.chooser(place.capitalize(), tip, current, labels)
        if picked == len(choices):
            self._seconds_to_return = None
            self._services.dialogs.open(FilePicker(f"Open a {kind.noun}", kind, use))
        elif picked is not None:
            self._attempt(lambda: self.match.change(**{place: choices[picked]}))

    def _draw_result(self, ui: Widgets, view: Rect) -> None:
        headline, reason = scoreboard.verdict(self.match.battle)
        colour = scoreboard.COLOURS[self.match.battle.score().winner]
        width, height = _RESULT_SIZE
        card = Rect(view.centre[0] - width / 2, view.bottom - height - 24, width, height)
        fill(card.inset(-1, -1, -1, -1), colour, 9)
        fill(card, theme.RAISED, 8)
        inner = card.inset(20, 14, 20, 16)
        with ui.font(24, bold=True):
            ui.write(headline, inner.top_strip(32), colour, 0.5)
        ui.write(reason, inner.inset(top=34).top_strip(22), align=0.5)

        back, half = "Back to training", (inner.width - theme.GAP) / 2
        countdown = ""
        if self._seconds_to_return is not None and not self._services.dialogs.is_open:
            self._seconds_to_return -= imgui.get_io().delta_time
            countdown = f" ({math.ceil(self._seconds_to_return)})"
        imgui.set_cursor_screen_pos((inner.x, inner.bottom - 30))
        if ui.button("Rematch", "Fight again, from new starting places", width=half, height=30):
            self._attempt(self.match.start)
        imgui.same_line()
        tip = "Carry on where the training stopped"
        clicked = ui.button(back, tip, text=back + countdown, width=half, height=30, look="primary")
        if clicked or (self._seconds_to_return is not None and self._seconds_to_return <= 0):
            self._services.announce(headline)
            self._back_to_training()
