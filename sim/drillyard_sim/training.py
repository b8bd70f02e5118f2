"""A team learning in an exercise that the player changes as it runs."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim import commands, interventions, learners, shake_up, wiring_up
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.chronicle import (
    Champion,
    Chronicle,
    census_of,
    living_species,
    mean_network_size,
)
from drillyard_sim.coaching.elders import Elders
from drillyard_sim.coaching.grafting import advise
from drillyard_sim.coaching.imitation import imitate
from drillyard_sim.coaching.milestones import with_milestone, without_milestone
from drillyard_sim.coevolution import RedTeams
from drillyard_sim.commands import Command, Edit, LoadScenario
from drillyard_sim.editing import checked, difference, edited
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.errors import UserError
from drillyard_sim.exercise import advance_exercise, check_enemies, drive, set_exercise
from drillyard_sim.scenario import Scenario
from drillyard_sim.snapshots import restored_world, state_hash, world_arrays
from drillyard_sim.team import Brain, Milestone, Team, check_same_rules, new_team
from drillyard_sim.timeline import MOST_UNDO_STEPS, Entry, Moment, Past, Role, Snapshot, Timeline
from drillyard_sim.world import WORLD_STREAM, World
from rtneat.core.chance import new_stream
from rtneat.core.compiling import Doubles
from rtneat.core.settings import settings_record

SNAPSHOT_TICKS = 9000
_CENSUSES_PER_CHAMPION = 8
_TUNING_TICKS = 150


class SpeciesInfo(NamedTuple):
    id: int
    members: int


def hand_over(old: World, new: World) -> None:
    """Retire a world. Taking its physics apart takes long, so that joins the new one's chores."""
    assert old.physics and new.physics
    new.physics.take_over_from(old.physics)
    old.after_breeding = None  # a cycle, which would keep its memory until a full collection


class Training:
    """The seed and the command log decide the outcome, however `advance` is called."""

    def __init__(
        self,
        scenario: Scenario,
        team: Team | None = None,
        seed: int = 0,
        red_team: Team | None = None,
    ) -> None:
        """`red_team` stands in for the team that the scenario's red team would start from."""
        team = team or new_team(scenario.population, seed, scenario.evolution)
        self.first_team = team = team.resized(max(2, len(team.brains)))
        self.seed = seed
        self.timeline, self.chronicle = Timeline(), Chronicle()
        self.left_off: Training | None = None  # after a rewind: as it stood at the timeline's end
        self._applied = 0  # entries of the log
        self._shaken_until = 0
        self._arming: commands.Arm | None = None
        self._began_sparse = wiring_up.is_sparse(team.gene_count / len(team.brains), team.rule_set)
        self._undo: tuple[Edit, ...] = ()
        self._redo: tuple[Edit, ...] = ()

        size = len(team.brains)
        scenario = edited(scenario, LoadScenario(scenario.for_population(size)))
        check_enemies(scenario, team)
        self.red_teams = RedTeams(seed)
        if red_team:
            check_same_rules(team, red_team)
            self.red_teams.adopt(red_team, scenario)
        self._first_birth = learners.first_birth(team)
        self.world = World(scenario, team.rule_set, new_stream(seed, WORLD_STREAM))
        learners.enlist_learners(self.world, BLUE, team, seed)
        self._keep_milestones(team.milestones)
        self._set_scenario(scenario, restart=True)
        self._keep_records()

    @property
    def scenario(self) -> Scenario:
        return self.world.scenario

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def population(self) -> int:
        return len(self.world.pools[BLUE].members)

    @property
    def births(self) -> int:
        return int(self.world.pools[BLUE].state["next_birth"][0]) - self._first_birth

    @property
    def eligible_share(self) -> float:
        """The share of the team that has finished a life, and so may breed or be replaced."""
        return np.count_nonzero(self.world.blue["lives"][: self.population]) / self.population

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def send(self, command: Command, continuing: bool = False) -> None:
        """Apply a command now, between ticks. If it raises UserError, nothing has changed.

        With `continuing`, one undo takes back both this edit and the one before, as in a drag.
        After a rewind, any command branches off, and the future is forgotten.
        """
        self._record(command, "more" if continuing else "do")

    def undo(self) -> None:
        if self._undo:
            self._record(self._undo[-1], "undo")

    def redo(self) -> None:
        if self._redo:
            self._record(self._redo[-1], "redo")

    def _record(self, command: Command, role: Role) -> None:
        entry = Entry(self.tick, command, role)
        self._play(entry)
        self.timeline.branch(self.tick, self._applied - 1)
        self.timeline.log.append(entry)
        self.left_off = None
        self.chronicle.forget_after(self.tick)

    def _play(self, entry: Entry) -> None:
        world = self.world
        match command := entry.command:
            case commands.Smite(birth):
                interventions.smite(world, interventions.slot_of(world, birth))
            case commands.Converge(birth):
                interventions.converge(world, interventions.slot_of(world, birth))
            case commands.Revive(brain):
                interventions.revive(world, brain.genome, brain.birth)
            case commands.SetMilestone(name):
                best = map(self.brain, interventions.judged_best_first(world))
                self._keep_milestones(
                    with_milestone(self.milestones, name, best, world, self.success_rate)
                )
            case commands.DropMilestone(name):
                self._keep_milestones(without_milestone(self.milestones, name))
            case commands.Advise(text):
                advise(world, text)
            case commands.Imitate(example):
                imitate(world, example)
            case commands.Arm(weapon):
                self.first_team.armed_with(weapon)  # which may refuse
                self._arming = command
                self._hand_out_weapons()
            case commands.Drive() | commands.Release():
                try:
                    drive(world, checked(command))
                except ValueError as error:
                    raise UserError(f"That order can't be given: {error}") from None
            case _:
                self._edit(command, entry.role)
        self._applied += 1

    def _armed(self, team: Team) -> Team:
        return team.armed_with(self._arming.weapon) if self._arming else team

    @property
    def weapons(self) -> list[Weapon | None]:
        """Each squad's, or None for the rifle."""
        return self._armed(self.first_team).weapons

    def _hand_out_weapons(self) -> None:
        squads = self.world.blue.squad[: self.population]
        self.world.arm_squads(BLUE, 0, self._armed(self.first_team), squads)

    def _keep_milestones(self, milestones: tuple[Milestone, ...]) -> None:
        self.milestones = milestones
        self.world.after_breeding = Elders(self.world, milestones) if milestones else None

    def _edit(self, edit: Edit, role: Role) -> None:
        before, restart = self.scenario, isinstance(edit, LoadScenario)
        if isinstance(edit, LoadScenario):
            edit = LoadScenario(edit.scenario.for_population(self.population))
        after = edited(before, edit)
        check_enemies(after, self.first_team)
        if after.population != self.population:
            interventions.resize(self.world, after.population)
            self._hand_out_weapons()
        self._set_scenario(after, restart)

        if role == "more" and self._undo and not isinstance(self._undo[-1], LoadScenario):
            before, self._undo = edited(before, self._undo[-1]), self._undo[:-1]
        inverse = LoadScenario(before) if restart else difference(after, before)
        if role == "undo":
            self._undo, self._redo = self._undo[:-1], (*self._redo, inverse)
        else:
            self._undo = (*self._undo, inverse)[-MOST_UNDO_STEPS:]
            self._redo = self._redo[:-1] if role == "redo" else ()

    def _set_scenario(self, scenario: Scenario, restart: bool) -> None:
        army, count, before = self.world.blue, self.population, self.scenario
        red_entrant = self.red_teams.entrant(self.world, scenario, restart)
        if restart:
            self._honour_champion()  # its ranking holds until each is judged anew
            army.lives[:count] = army.tallied[:, :count] = 0
        if restart or before.goal != scenario.goal or before.population != count:
            army.finished = 0
        learners.forget_stale_tallies(army, BLUE, before, scenario)
        set_exercise(self.world, scenario, restart)
        self.red_teams.take_over(self.world, before, red_entrant)
        if (restart or shake_up.is_new_task(before, scenario)) and self._has_habits:
            self._shaken_until = self.tick + shake_up.SHAKE_UP_LIFETIMES * scenario.lifetime
        self._tune_evolution()
        learners.pace_births(army, scenario)
        self.world.judge(BLUE)

    @property
    def _has_habits(self) -> bool:
        return self.first_team.births + self.births >= self.population

    def _tune_evolution(self) -> None:
        settings = self.scenario.evolution
        if self.tick < self._shaken_until:
            settings = shake_up.shaken(self.scenario, self.success_rate)
        else:
            self._shaken_until = 0
        if self._began_sparse and wiring_up.is_sparse(self.network_size()[1], self.world.rules):
            settings = wiring_up.hastened(settings, self.success_rate)
        self.world.pools[BLUE].settings[:] = settings_record(settings)

    def advance(self, ticks: int) -> None:
        """Run on. After a rewind, the commands that followed are played again at their ticks."""
        end, log = self.tick + ticks, self.timeline.log
        while (tick := self.tick) < end:
            steps = [SNAPSHOT_TICKS, self.chronicle.interval]
            needs_tuning = self._began_sparse or bool(self._shaken_until)
            steps += [_TUNING_TICKS] * needs_tuning
            stops = [(tick // step + 1) * step for step in steps]
            stops += [entry.tick for entry in log[self._applied : self._applied + 1]]
            advance_exercise(self.world, min(end, *stops) - tick)
            if needs_tuning and self.tick % _TUNING_TICKS == 0:
                self._tune_evolution()
            if self.tick % SNAPSHOT_TICKS == 0:
                self.world.settle(rebuild=True)
            self._keep_records()
            self._play_due_commands()

    def _play_due_commands(self) -> None:
        log = self.timeline.log
        while self._applied < len(log) and log[self._applied].tick <= self.tick:
            self._play(log[self._applied])

    def _keep_records(self) -> None:
        tick, timeline, chronicle = self.tick, self.timeline, self.chronicle
        if tick >= timeline.end:
            timeline.end, self.left_off = tick, None
        latest = timeline.snapshots[-1].moment.tick if timeline.snapshots else -1
        if tick % SNAPSHOT_TICKS == 0 and tick > latest:
            timeline.add(Snapshot(self.moment(), world_arrays(self.world)))
        latest = chronicle.censuses[-1].tick if chronicle.censuses else -1
        if tick % chronicle.interval == 0 and tick > latest:
            chronicle.add_census(census_of(self.world.pools[BLUE], tick))
            if tick % (_CENSUSES_PER_CHAMPION * chronicle.interval) == 0:
                self._honour_champion()

    def moment(self) -> Moment:
        return Moment(
            self.tick,
            self.scenario,
            self._applied,
            self._undo,
            self._redo,
            self._shaken_until,
            self.milestones,
            self.red_teams.lineages,
            self.world.weapons,
            self._arming,
        )

    def _honour_champion(self) -> None:
        if (slot := self.champion()) is not None:
            entry = Champion(self.tick, self.scenario.name, self.success_rate, self.brain(slot))
            self.chronicle.add_champion(entry)

    def rewind(self, tick: int) -> None:
        """Go to the nearest place at or before `tick` that takes no time to reach.

        The caller then advances the rest of the way, in as many steps as it likes.
        """
        moment, arrays = self.timeline.snapshot_before(tick)
        if not moment.tick <= self.tick <= tick:
            if self.tick == self.timeline.end:
                self.left_off = copy(self)  # to be read only; `restore` leaves its arrays alone
                self.red_teams = copy(self.red_teams)
            self.restore(Snapshot(moment, arrays))

    def restore(self, snapshot: Snapshot) -> None:
        moment, old = snapshot.moment, self.world
        self.world = restored_world(snapshot.arrays, moment.scenario, old.rules)
        hand_over(old, self.world)
        self._applied, self._undo, self._redo = moment.applied, moment.undo, moment.redo
        self.world.set_weapons(moment.weapons)
        self._shaken_until, self._arming = moment.shaken_until, moment.arming
        self.red_teams.lineages = moment.red_lineages
        self._keep_milestones(moment.milestones)
        self._play_due_commands()

    def recent_outcomes(self, side: int = BLUE) -> dict[str, float | None]:
        """Means over the last finished lives, by name in OUTCOMES; None where there is none."""
        return learners.recent_outcomes(self.world.armies[side])

    @property
    def success_rate(self) -> float | None:
        """The share of the last finished lives that met the goal; None without goal or lives."""
        return self.recent_outcomes()["success"] if self.scenario.goal.is_set else None

    def history(self) -> dict[str, Doubles]:
        """`seconds`, and each of OUTCOMES as it stood then, with NaN where there was none."""
        return learners.history(self.world.blue)

    def species(self) -> list[SpeciesInfo]:
        """The living species, oldest first."""
        return [SpeciesInfo(*each) for each in living_species(self.world.pools[BLUE])]

    def network_size(self) -> tuple[float, float]:
        """The mean number of hidden neurons, and of genes."""
        return mean_network_size(self.world.pools[BLUE].genomes)

    def champion(self) -> int | None:
        """The slot of the fittest brain that has been judged in this exercise."""
        return next(iter(interventions.judged_best_first(self.world)), None)

    def brain(self, slot: int) -> Brain:
        """With its fitness as of the last ranking."""
        return learners.brain_at(self.world, BLUE, slot)

    def team(self) -> Team:
        """The team as it is now."""
        team, brains = self.team_in_parts()
        return replace(team, brains=tuple(brains))

    def team_in_parts(self) -> tuple[Team, Iterator[Brain]]:
        """The team without its brains, which take long to read, and a copy to read them from."""
        team, brains = learners.team_in_parts(self.world, BLUE, self.first_team, self.tick)
        return replace(self._armed(team), milestones=self.milestones), brains

    def rival_team(self) -> Team | None:
        """The red team as it is now, or as it last was. None if this run never had one."""
        return self.red_teams.latest(self.world)

    def past(self) -> Past:
        """It is quick to take, and stays as it is while training goes on."""
        chronicle = self.chronicle
        chronicle = Chronicle(chronicle.interval, [*chronicle.censuses], [*chronicle.champions])
        return Past(self.seed, self.first_team, self.tick, self.timeline.copy(), chronicle)

    @classmethod
    def resumed(cls, past: Past) -> Training:
        """At the last snapshot before `past.tick`. The caller advances the rest of the way."""
        snapshot = past.timeline.snapshot_before(past.tick)
        training = cls(snapshot.moment.scenario, past.first_team, past.seed)
        training.timeline, training.chronicle = past.timeline, past.chronicle
        training.restore(snapshot)
        return training

    def state_hash(self) -> str:
        return state_hash(self.world)
