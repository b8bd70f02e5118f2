"""A team learning in an exercise that the player changes as it runs."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim.commands import Command, LoadScenario, edited
from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.exercise import check_enemies, set_exercise
from drillyard_sim.scenario import Scenario
from drillyard_sim.snapshots import Arrays, restored_world, state_hash, world_arrays
from drillyard_sim.team import Brain, Team, new_team
from drillyard_sim.world import WORLD_STREAM, World, pool_of
from rtneat.core.chance import new_stream
from rtneat.core.compiling import Doubles
from rtneat.core.pool import NOBODY, UNTESTED
from rtneat.core.realtime import births_per_tick, round_size
from rtneat.core.settings import settings_record
from rtneat.genome import read_genome

SNAPSHOT_TICKS = 9000


class Snapshot(NamedTuple):
    tick: int
    scenario: Scenario
    commands: int  # how many of the log had been applied
    arrays: Arrays


class SpeciesInfo(NamedTuple):
    id: int
    members: int


class Training:
    """The seed and the command log decide the outcome, however `advance` is called."""

    def __init__(self, scenario: Scenario, team: Team | None = None, seed: int = 0) -> None:
        team = team or new_team(scenario.population, seed, scenario.evolution)
        team = team.resized(max(2, len(team.brains)))
        check_enemies(scenario, team)
        self.log: list[tuple[int, Command]] = []
        self._first_team = team
        pool = pool_of(team.brains, team.rule_set, seed, team.species_threshold)
        for slot, brain in enumerate(team.brains):
            mother, father = (*brain.parents, NOBODY, NOBODY)[:2]
            fitness = UNTESTED if brain.fitness is None else brain.fitness
            member = pool.members[slot]
            member.birth, member.mother, member.father = brain.birth, mother, father
            member.fitness = fitness
        self._first_birth = 1 + int(pool.members["birth"].max())
        pool.state["next_birth"] = self._first_birth

        self.world = World(scenario, team.rule_set, new_stream(seed, WORLD_STREAM))
        self.world.enlist(BLUE, pool, range(len(team.brains)), game.LEARNING)
        self._apply(scenario, restart=True)
        self.snapshot = self._take_snapshot()

    @property
    def scenario(self) -> Scenario:
        return self.world.scenario

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def population(self) -> int:
        return int(self.world.blue.count)

    @property
    def births(self) -> int:
        return int(self.world.pools[BLUE].state[0].next_birth) - self._first_birth

    @property
    def eligible_share(self) -> float:
        """The share of the team that has finished a life, and so may breed or be replaced."""
        return float((self.world.blue.lives[: self.population] > 0).mean())

    def send(self, command: Command) -> None:
        """Apply a command now, between ticks. If it raises UserError, nothing has changed."""
        scenario = edited(self.scenario, command)
        check_enemies(scenario, self._first_team)
        self.log.append((self.tick, command))
        self._apply(scenario, restart=isinstance(command, LoadScenario))

    def _apply(self, scenario: Scenario, restart: bool) -> None:
        army, count, before = self.world.blue, self.population, self.scenario
        if restart:
            self.world.judge(BLUE)  # these standings hold until each brain is judged anew
            army.lives[:count] = army.tallied[:, :count] = army.finished = 0
        for slider in range(game.DISTANCE_SLIDERS):
            if _measured_against(before, slider) != _measured_against(scenario, slider):
                for tally in (army.tallied, army.samples, army.error, army.total):
                    tally[slider, :count] = 0
        set_exercise(self.world, scenario, restart)
        self.world.pools[BLUE].settings[:] = settings_record(scenario.evolution)
        army.birth_rate = births_per_tick(count, scenario.lifetime, scenario.evolution.young_share)
        army.round_size = round_size(count)
        self.world.judge(BLUE)

    def advance(self, ticks: int) -> None:
        end = self.tick + ticks
        while (tick := self.tick) < end:
            self.world.advance(min(end, (tick // SNAPSHOT_TICKS + 1) * SNAPSHOT_TICKS) - tick)
            if self.tick % SNAPSHOT_TICKS == 0:
                self.world.settle(rebuild=True)
                self.snapshot = self._take_snapshot()

    def _take_snapshot(self) -> Snapshot:
        return Snapshot(self.tick, self.scenario, len(self.log), world_arrays(self.world))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot of this run. The same commands then give the same run again."""
        self.world = restored_world(snapshot.arrays, snapshot.scenario, self.world.rules)
        self.snapshot = snapshot
        del self.log[snapshot.commands :]

    def recent_outcomes(self) -> dict[str, float | None]:
        """Means over the last finished lives, by name in OUTCOMES; None where there is none."""
        army = self.world.blue
        recent = army.outcomes[:, : min(army.finished, max(game.RECENT_LIVES, army.count))]
        known = [row[~np.isnan(row)] for row in recent]
        means = [float(row.mean(dtype=float)) if len(row) else None for row in known]
        return dict(zip(game.OUTCOMES, means, strict=True))

    @property
    def success_rate(self) -> float | None:
        """The share of the last finished lives that met the goal; None without goal or lives."""
        return self.recent_outcomes()["success"] if self.scenario.goal.is_set else None

    def history(self) -> dict[str, Doubles]:
        """`seconds`, and each of OUTCOMES as it stood then, with NaN where there was none."""
        army = self.world.blue
        columns = np.ascontiguousarray(army.history[: army.history_count].T, float)
        ticks = army.history_interval * np.arange(1.0, army.history_count + 1)
        series = dict(zip(game.OUTCOMES, columns, strict=True))
        return {"seconds": ticks / game.TICKS_PER_SECOND} | series

    def species(self) -> list[SpeciesInfo]:
        """The living species, oldest first."""
        table = self.world.pools[BLUE].species
        living = table[table["size"] > 0]
        return sorted(map(SpeciesInfo, living["id"].tolist(), living["size"].tolist()))

    def network_size(self) -> tuple[float, float]:
        """The mean number of hidden neurons, and of genes."""
        genomes = self.world.pools[BLUE].genomes
        hidden = genomes.node_count.mean() - genomes.inputs - genomes.outputs
        return float(hidden), float(genomes.gene_count.mean())

    def team(self) -> Team:
        """The team as it is now."""
        self.world.judge(BLUE)
        pool = self.world.pools[BLUE]
        lineage = pool.members[["birth", "mother", "father"]].tolist()
        brains = [
            Brain(
                read_genome(pool.genomes, slot),
                birth=lineage[slot][0],
                parents=tuple(parent for parent in lineage[slot][1:] if parent != NOBODY),
                fitness=None if fitness == UNTESTED else fitness,
                squad=self._first_team.brains[slot].squad,  # a child takes the place of who left
            )
            for slot, fitness in enumerate(pool.members["fitness"].tolist())
        ]
        return replace(
            self._first_team,
            brains=tuple(brains),
            trained_ticks=self._first_team.trained_ticks + self.tick,
            births=self._first_team.births + self.births,
            species_threshold=float(pool.state[0].threshold),
        )

    def state_hash(self) -> str:
        return state_hash(self.world)


def _measured_against(scenario: Scenario, slider: int) -> tuple[bool, float | None]:
    """What a distance slider's tally depends on. When this changes, the tally starts again."""
    exists = (bool(scenario.enemies), scenario.flag is not None, True)[slider]
    return exists, getattr(scenario.preferred, game.SLIDERS[slider])
