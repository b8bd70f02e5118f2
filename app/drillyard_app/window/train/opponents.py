"""Soldiers of a saved team as enemies: whose they are, how many, and the bar that sets both."""

from imgui_bundle import imgui
from msgspec.structs import replace

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Widgets
from drillyard_app.window.services import Services
from drillyard_app.window.team_chooser import TeamChooser
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import PutEnemy
from drillyard_sim.scenario import Enemy, Point
from drillyard_sim.team import Team, check_same_rules

_MOST_SOLDIERS = 50


class Opponents:
    def __init__(self, services: Services, session: Session) -> None:
        self._services, self._session = services, session
        self._team: Team | None = None
        self._count = 5
        self._selected: Enemy | None = None
        tip = "Whose soldiers these are. They fight as they were trained to, and don't learn."
        self._chooser = TeamChooser(services, "Enemy team", tip, self._choose)

    def place(self, at: Point) -> None:
        if self._team is None:
            self._services.announce("First choose the enemy team, above the map")
            return
        name, id = self._team.name, self._session.scenario.next_id()
        squad = Enemy(kind="soldier", at=at, team=name, count=self._count, id=id)
        self._session.send(PutEnemy(squad, self._team))

    def draw(self, ui: Widgets, strip: Rect, selected: Enemy | None) -> None:
        """Edits the selected squad, or without one those that will be placed."""
        self._selected = selected
        name = selected.team if selected else self._team.name if self._team else None
        count = selected.count if selected else self._count
        imgui.set_cursor_screen_pos((strip.x + theme.PADDING, strip.centre[1] - CONTROL_HEIGHT / 2))
        width = min((strip.width - 2 * theme.PADDING - 100) / 2, 240)
        self._chooser.draw(ui, name or "Choose the enemy team…", width)
        imgui.same_line()
        caption = f"{count:,} soldier{'s' * (count != 1)}"
        ui.write(caption, ui.reserve(CONTROL_HEIGHT, 88), align=1)
        imgui.same_line()
        tip, share = "How many soldiers the squad has", (count - 1) / (_MOST_SOLDIERS - 1)
        held = ui.track("Enemy soldiers", tip, share, width=width, height=CONTROL_HEIGHT)
        if held is not None and (wanted := 1 + round(held * (_MOST_SOLDIERS - 1))) != count:
            self._count = wanted
            if selected:
                self._session.send(PutEnemy(replace(selected, count=wanted)))

    def _choose(self, team: Team) -> None:
        check_same_rules(self._session.first_team, team)
        self._team = team = replace(team, name=team.name or "Unnamed")
        if self._selected:
            self._session.send(PutEnemy(replace(self._selected, team=team.name), team))
