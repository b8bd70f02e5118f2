"""A run's past: its command log, its snapshots, and what can be undone."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.chronicle import Chronicle
from drillyard_sim.coevolution import Lineage
from drillyard_sim.commands import Arm, Command, Edit
from drillyard_sim.scenario import Scenario
from drillyard_sim.snapshots import Arrays
from drillyard_sim.team import Milestone, Team

MOST_UNDO_STEPS = 200
_MOST_SNAPSHOTS = 32
_SNAPSHOT_BYTES = 96 * 2**20

# `more` continues the edit before it, as a drag does, so that one undo takes back both.
Role = Literal["do", "more", "undo", "redo"]


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tick: int
    command: Command
    role: Role = "do"


class Moment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All that a run is at one tick, apart from its arrays."""

    tick: int
    scenario: Scenario
    applied: int  # entries of the log
    undo: tuple[Edit, ...] = ()
    redo: tuple[Edit, ...] = ()
    shaken_until: int = 0  # a tick
    milestones: tuple[Milestone, ...] = ()
    red_lineages: tuple[Lineage, ...] = ()
    weapons: tuple[Weapon, ...] = ()  # as the world numbers them
    arming: Arm | None = None  # the latest


class Snapshot(NamedTuple):
    moment: Moment
    arrays: Arrays


class Timeline:
    """After a rewind, it also holds the future, until a new command branches off."""

    def __init__(
        self, log: Iterable[Entry] = (), snapshots: Iterable[Snapshot] = (), end: int = 0
    ) -> None:
        self.log = list(log)
        self.snapshots = list(snapshots)  # by rising tick
        self.end = end  # the furthest tick reached

    @property
    def start(self) -> int:
        """The earliest tick that a rewind can reach."""
        return self.snapshots[0].moment.tick

    def copy(self) -> Timeline:
        return Timeline(self.log, self.snapshots, self.end)

    def snapshot_before(self, tick: int) -> Snapshot:
        """The latest at or before this tick, or else the first."""
        later = bisect_right(self.snapshots, tick, key=lambda snapshot: snapshot.moment.tick)
        return self.snapshots[max(later - 1, 0)]

    def add(self, snapshot: Snapshot) -> None:
        """Snapshots thin out with age: the gap that one leaves is weighed against how old it is."""
        kept = self.snapshots
        kept.append(snapshot)
        size = sum(array.nbytes for array in snapshot.arrays.values())
        while len(kept) > min(_MOST_SNAPSHOTS, max(3, _SNAPSHOT_BYTES // size)):
            ticks = [each.moment.tick for each in kept]
            losses = [
                (after - before) / (ticks[-1] - before)
                for before, after in zip(ticks, ticks[2:], strict=False)
            ]
            del kept[1 + losses.index(min(losses))]

    def branch(self, tick: int, applied: int) -> None:
        """Forget the future from here."""
        del self.log[applied:]
        self.snapshots = [each for each in self.snapshots if each.moment.tick <= tick]
        self.end = tick


class Past(NamedTuple):
    """All that it takes to resume a run exactly."""

    seed: int
    first_team: Team
    tick: int
    timeline: Timeline
    chronicle: Chronicle

    def shortened(self) -> Past:
        """With only the snapshot that it resumes from."""
        whole = self.timeline
        return self._replace(
            timeline=Timeline(whole.log, [whole.snapshot_before(self.tick)], whole.end)
        )
