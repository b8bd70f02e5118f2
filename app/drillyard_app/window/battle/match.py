"""Who fights whom and where, and the battle that this makes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from drillyard_app.window import busy
from drillyard_app.window.battle.stage import LiveStage
from drillyard_app.window.library import Choice, in_memory
from drillyard_app.window.services import Services
from drillyard_app.window.sounds import Sounds
from drillyard_sim.battle import Battle
from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team


class Lineup(NamedTuple):
    blue: Choice[Team]
    red: Choice[Team]
    map: Choice[Scenario]
    army: int | None = None  # by default, the map's own
    custom_weapons: bool | None = None  # likewise


def default_map(team: Team) -> Choice[Scenario]:
    scenario = shipped_scenario(team.rule_set.battle_map)
    return in_memory(scenario.name, scenario)


def mustered(blue: Team, red: Team, field: Scenario, seed: int) -> Recorder:
    title = "Mustering the armies"
    return busy.cancellable(title, lambda: Recorder(Battle(blue, red, field, seed), seed))


class Match:
    recorder: Recorder
    lineup: Lineup

    def __init__(
        self, services: Services, sounds: Sounds, team: Choice[Team], on_change: Callable[[], None]
    ) -> None:
        self._services, self._on_change = services, on_change
        self.stage = LiveStage(services.painter, sounds)
        # Opponents are read only when they are needed, which keeps them out of the start-up.
        first = busy.uninterrupted("", team.load)
        busy.uninterrupted("", self._muster, Lineup(team, team, default_map(first)), first, first)

    @property
    def battle(self) -> Battle:
        return self.recorder.battle

    @property
    def is_waiting(self) -> bool:
        return self.battle.tick == 0 and self.stage.pacer.paused

    def change(self, seed: int | None = None, **places: Any) -> None:
        """Line the armies up afresh, from their files. After a UserError nothing has changed.

        A team of other rules brings an opponent and a map of those rules, unless they are given.
        """
        lineup = self.lineup._replace(**places)
        teams = {"blue": lineup.blue.load(), "red": lineup.red.load()}
        leader, other = ("red", "blue") if places.keys() == {"red"} else ("blue", "red")
        if teams[leader].rules != teams[other].rules and other not in places:
            opponent = self.opponent_for(getattr(lineup, leader))
            places[other], teams[other] = opponent, opponent.load()
        if teams[leader].rules != self.battle.blue.rules and "map" not in places:
            places["map"] = default_map(teams[leader])
        if "map" in places and places["map"].load().custom_weapons:
            places.setdefault("custom_weapons", None)
        self._muster(lineup._replace(**places), teams["blue"], teams["red"], seed)

    def start(self) -> None:
        if self.battle.tick:
            self.change()
        self.stage.pacer.paused = False

    def opponent_for(self, team: Choice[Team]) -> Choice[Team]:
        """A shipped team of the same rules, else a saved one, else the team itself."""
        return busy.cancellable("Finding an opponent", self._find_opponent, team)

    def _find_opponent(self, team: Choice[Team]) -> Choice[Team]:
        library, content = self._services.library, team.load()
        for choice in (*library.shipped_teams(), *library.own_teams()):
            with suppress(UserError):
                if (other := choice.load()).rules == content.rules and other != content:
                    return choice
        return team

    def _muster(self, lineup: Lineup, blue: Team, red: Team, seed: int | None = None) -> None:
        scenario = lineup.map.load()
        seed = self._services.next_seed() if seed is None else seed
        field = replace(scenario, army=lineup.army or scenario.army)
        if lineup.custom_weapons is not None:
            field = replace(field, custom_weapons=lineup.custom_weapons)
        self.recorder = mustered(blue, red, field, seed)
        self.lineup, self.map_army = lineup, scenario.army
        self.stage.show(self.recorder)
        self.stage.pacer.paused = True
        self._on_change()
