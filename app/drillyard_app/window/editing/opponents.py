"""Soldiers of a saved team as enemies: whose they are, and how many."""

from msgspec.structs import replace

from drillyard_app.window.editing.sender import Sender
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.team_chooser import TeamChooser
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import PutEnemy
from drillyard_sim.scenario import Enemy, Point
from drillyard_sim.team import Team, check_same_rules

_MOST_SOLDIERS = 50


class Opponents:
    def __init__(self, session: Session, sender: Sender) -> None:
        self._session, self._sender = session, sender
        self._team: Team | None = None
        self._count = 5
        self._selected: Enemy | None = None
        tip = "Whose soldiers these are. They fight as they were trained to, and don't learn."
        self._chooser = TeamChooser(session.services, "Enemy team", tip, self._choose)

    def place(self, at: Point) -> None:
        if self._team is None:
            self._session.services.announce("First choose the enemy team, under the tools")
            return
        name, id = self._team.name, self._session.scenario.next_id()
        squad = Enemy(kind="soldier", at=at, team=name, count=self._count, id=id)
        self._sender.send(PutEnemy(squad, self._team))

    def draw(self, ui: Widgets, selected: Enemy | None) -> None:
        """Edits the selected squad, or without one those that will be placed."""
        self._selected = selected
        name = selected.team if selected else self._team.name if self._team else None
        count = selected.count if selected else self._count
        self._chooser.draw(ui, name or "Choose the enemy team…")
        tip, limits = "How many soldiers the squad has", (1, _MOST_SOLDIERS)
        wanted = ui.slider("Enemy soldiers", tip, count, limits=limits, step=1, shown=f"{count:,}")
        if wanted is not None:
            self._count = int(wanted)
            if selected:
                self._sender.send(PutEnemy(replace(selected, count=self._count)), "count")

    def _choose(self, team: Team) -> None:
        check_same_rules(self._session.first_team, team)
        self._team = team = replace(team, name=team.name or "Unnamed")
        if self._selected:
            self._sender.send(PutEnemy(replace(self._selected, team=team.name), team))
