"""What a run has been through, in terms that every later release reads."""

from collections.abc import Sequence

import msgspec
import numpy as np
from msgspec.structs import replace

from drillyard_sim import learners
from drillyard_sim.chronicle import Chronicle
from drillyard_sim.coevolution import Lineage
from drillyard_sim.commands import Edit
from drillyard_sim.engine.constants import OUTCOMES
from drillyard_sim.engine.state import FOREVER, HISTORY_LENGTH
from drillyard_sim.files.soundness import validated
from drillyard_sim.snapshots import world_arrays
from drillyard_sim.team import Serial, Team
from drillyard_sim.timeline import Entry, Past, Snapshot, Timeline
from drillyard_sim.training import Training
from rtneat.core.compiling import Record


class Curves(msgspec.Struct, frozen=True):
    """One side's chart."""

    interval: int  # ticks between samples
    outcomes: dict[str, list[float | None]]

    def __post_init__(self) -> None:
        if not 0 < self.interval < FOREVER:
            raise ValueError("its interval must be a number of ticks")

    @classmethod
    def of(cls, army: Record) -> Curves:
        series = learners.history(army)
        return cls(int(army.history_interval), {name: series[name].tolist() for name in OUTCOMES})

    def write_to(self, army: Record) -> None:
        count = min(max(map(len, self.outcomes.values()), default=0), HISTORY_LENGTH - 1)
        army.history_count, army.history_interval = count, self.interval
        army.history[:count] = np.nan
        for column, name in enumerate(OUTCOMES):
            values = np.array(self.outcomes.get(name, [])[:count], float)
            army.history[: len(values), column] = values.clip(-1e30, 1e30)


class Memoir(msgspec.Struct, frozen=True, kw_only=True):
    """The run's teams and its exercise, as they were at the same tick, are kept beside it."""

    tick: Serial  # the end, unless the run was saved as it caught up from a snapshot
    end: Serial
    senses: tuple[str, ...]  # by which the chronicle's brains and weights are numbered
    curves: tuple[Curves, Curves]
    chronicle: Chronicle
    shaken_until: Serial = 0
    log: Sequence[Entry] = ()
    undo: tuple[Edit, ...] = ()
    redo: tuple[Edit, ...] = ()
    red_lineages: tuple[Lineage, ...] = ()

    @classmethod
    def of(cls, training: Training, past: Past) -> Memoir:
        moment, world = training.moment(), training.world
        return cls(
            tick=moment.tick,
            end=past.timeline.end,
            senses=training.first_team.senses,
            curves=(Curves.of(world.blue), Curves.of(world.red)),
            chronicle=past.chronicle,
            shaken_until=moment.shaken_until,
            log=past.timeline.log,
            undo=moment.undo,
            redo=moment.redo,
            red_lineages=moment.red_lineages,
        )

    def bare(self) -> Memoir:
        """Without what may hold any number of teams."""
        return replace(self, log=(), undo=(), redo=(), red_lineages=())

    def validated(self, team: Team) -> Memoir:
        """For this valid team, with its brains wired to today's senses. Raises ValueError."""
        ticks = [0, *(entry.tick for entry in self.log), self.end]
        is_in_order = ticks == sorted(ticks) and self.tick <= min(self.end, team.trained_ticks)
        if not is_in_order or self.chronicle.interval < 1:
            raise ValueError("its times don't add up")
        hall, censuses = self.chronicle.champions, self.chronicle.censuses
        brains = tuple(champion.brain for champion in hall)
        brains = replace(team, senses=self.senses, brains=brains, milestones=()).validated().brains

        def by_sense(weights: tuple[float, ...]) -> tuple[float, ...]:
            known = dict(zip(self.senses, weights, strict=False))
            return tuple(known.get(name, 0.0) for name in team.senses)

        chronicle = Chronicle(
            self.chronicle.interval,
            [replace(each, sense_weights=by_sense(each.sense_weights)) for each in censuses],
            [replace(each, brain=brain) for each, brain in zip(hall, brains, strict=True)],
        )
        return replace(validated(replace(self, chronicle=Chronicle())), chronicle=chronicle)

    def carried_on(self, training: Training) -> Training:
        """Move a new training, of the run's teams and exercise, to where the run had come."""
        log = [entry for entry in self.log if entry.tick <= self.tick]
        world, team = training.world, training.first_team
        training.first_team = replace(team, trained_ticks=team.trained_ticks - self.tick)
        world.arena.tick = self.tick
        for curves, army in zip(self.curves, (world.blue, world.red), strict=True):
            curves.write_to(army)
        if lineages := training.red_teams.lineages:
            *earlier, last = self.red_lineages or lineages
            lineages = (*earlier, Lineage(last.origin, lineages[-1].team, self.tick))
        moment = replace(
            training.moment(),
            applied=len(log),
            undo=self.undo,
            redo=self.redo,
            shaken_until=max(self.shaken_until, 1),  # which ends the shake-up of a new start
            red_lineages=lineages,
        )
        snapshot = Snapshot(moment, world_arrays(world))
        training.timeline = Timeline(log, [snapshot], self.tick)
        training.chronicle = self.chronicle
        self.chronicle.forget_after(self.tick)
        training.restore(snapshot)
        return training
