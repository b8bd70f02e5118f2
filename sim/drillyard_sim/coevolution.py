"""The red team of a run: a second team that learns against the player's."""

from collections.abc import Iterator

import msgspec
import numpy as np
from msgspec.structs import replace

from drillyard_sim import learners
from drillyard_sim.engine.constants import RED
from drillyard_sim.exercise import first_red_team, red_team_is_placed_anew
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, Team
from drillyard_sim.world import World
from rtneat.core.settings import settings_record

MOST_LINEAGES = 4
_RED_SEEDS = 4  # the purpose of their random stream


class Lineage(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What has become of a starting team."""

    origin: Team | None  # as a scenario gave it; None for recruits
    team: Team  # as it was when it last entered or left the arena
    tick: int  # when that was


class RedTeams:
    """A red team belongs to the run, as the blue one does, so no edit loses what it has learned.

    One that leaves the arena waits, and returns when a scenario asks for its origin again.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.lineages: tuple[Lineage, ...] = ()  # the latest to have played is last

    def adopt(self, team: Team, scenario: Scenario) -> None:
        """Have this team stand in for the scenario's starting team."""
        self._keep(Lineage(scenario.red_origin, team, 0))

    def latest_in_parts(self, world: World) -> tuple[Team, Iterator[Brain]] | None:
        """The red team in the arena, or else the last that was, and apart from it its brains."""
        if not self.lineages:
            return None
        lineage = self.lineages[-1]
        if not world.red["birth_rate"]:
            return replace(lineage.team, brains=()), iter(lineage.team.brains)
        return learners.team_in_parts(world, RED, lineage.team, world.tick - lineage.tick)

    def latest(self, world: World) -> Team | None:
        parts = self.latest_in_parts(world)
        return replace(parts[0], brains=tuple(parts[1])) if parts else None

    def entrant(self, world: World, scenario: Scenario, restart: bool) -> Team | None:
        """Call it before the world takes the scenario, and hand the result to `take_over` after.

        It sets aside a team that must leave, and returns the one that must enter.
        """
        enters = red_team_is_placed_anew(world.scenario, scenario, restart)
        leaves = world.red["birth_rate"] and (enters or not scenario.red_team)
        lineages, entrant = self.lineages, None
        if leaves and (team := self.latest(world)):
            lineages = (*lineages[:-1], Lineage(lineages[-1].origin, team, world.tick))
        if enters and scenario.red_team:
            known = [each.team for each in lineages if each.origin == scenario.red_origin]
            seed = self._seed_at(world.tick)
            team = known[0] if known else first_red_team(scenario, world.rules, seed)
            entrant = team.resized(scenario.red_team.count)  # which may refuse
        self.lineages = lineages
        return entrant

    def take_over(self, world: World, before: Scenario, entrant: Team | None) -> None:
        """Make the scenario's red team learn, which `set_exercise` leaves frozen."""
        scenario = world.scenario
        if not scenario.red_team:
            return
        if entrant:
            self._keep(Lineage(scenario.red_origin, entrant, world.tick))
            learners.enlist_learners(world, RED, entrant, self._seed_at(world.tick))
        if entrant or before.goal != scenario.goal:
            world.red.finished = 0
        learners.forget_stale_tallies(world.red, RED, before, scenario)
        learners.pace_births(world.red, scenario)
        world.pools[RED].settings[:] = settings_record(scenario.evolution)
        world.judge(RED)

    def _keep(self, lineage: Lineage) -> None:
        others = [each for each in self.lineages if each.origin != lineage.origin]
        self.lineages = (*others, lineage)[-MOST_LINEAGES:]

    def _seed_at(self, tick: int) -> int:
        return int(np.random.default_rng([self._seed, _RED_SEEDS, tick]).integers(2**62))
