"""Who fights whom and where, and the battle that this makes."""

from typing import Any, NamedTuple

from drillyard_app.window.arena.scenery import battle_scenery
from drillyard_app.window.arena.stage import Stage
from drillyard_app.window.library import Choice
from drillyard_app.window.services import Services
from drillyard_sim.battle import Battle
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team


class Lineup(NamedTuple):
    blue: Choice[Team]
    red: Choice[Team]
    map: Choice[Scenario]


class Match:
    def __init__(self, services: Services, lineup: Lineup) -> None:
        self._services = services
        self.lineup = lineup
        self.battle = self._mustered(lineup)
        self.stage = Stage(services.painter, battle_scenery, self.battle)
        self.stage.pacer.paused = True

    @property
    def is_waiting(self) -> bool:
        return self.battle.tick == 0 and self.stage.pacer.paused

    def change(self, **places: Choice[Any]) -> None:
        """Line the armies up afresh, from their files. After a UserError nothing has changed."""
        lineup = self.lineup._replace(**places)
        self.battle, self.lineup = self._mustered(lineup), lineup
        self.stage.show(self.battle)
        self.stage.pacer.paused = True

    def start(self) -> None:
        if self.battle.tick:
            self.change()
        self.stage.pacer.paused = False

    def _mustered(self, lineup: Lineup) -> Battle:
        blue, red, scenario = lineup.blue.load(), lineup.red.load(), lineup.map.load()
        return Battle(blue, red, scenario, self._services.next_seed())
