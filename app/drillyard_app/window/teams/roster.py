"""An army while it is being put together."""

import math

from msgspec.structs import replace

from drillyard_sim.files.names import numbered
from drillyard_sim.rosters import build_army, split_army
from drillyard_sim.scenario import Point
from drillyard_sim.team import Squad, Team

_USUAL_SOLDIERS = 25
# New squads start at the first of these that is free.
_STATIONS = [(0.0, 0.5), (0.0, -0.5), (-0.7, 0.0), (0.7, 0.0), (0.0, 0.0)] + [
    (right, forward) for forward in (0.6, -0.6) for right in (-0.6, 0.6)
]


class Roster:
    def __init__(self, team: Team | None = None) -> None:
        """Reopens an army. Any other team becomes the first squad of a new one."""
        self._reopened = team if team and team.squads else None
        self.name = self._reopened.name if self._reopened else "New army"
        self.members = list(split_army(self._reopened)) if self._reopened else []
        if team and not self._reopened:
            self.add(team)
        self.mark_saved()

    @property
    def squads(self) -> list[Squad]:
        return [squad for _, squad in self.members]

    @property
    def soldiers(self) -> int:
        return sum(squad.soldiers for squad in self.squads)

    @property
    def has_unsaved_changes(self) -> bool:
        return bool(self.members) and self._saved != self.members

    def mark_saved(self) -> None:
        self._saved = list(self.members)

    def add(self, team: Team) -> None:
        """Raises a UserError if the team can't serve with the others."""
        squads = self.squads
        name = numbered(team.name, lambda name: any(squad.name == name for squad in squads))
        free = (at for at in _STATIONS if all(math.dist(at, s.place) > 0.3 for s in squads))
        place = next(free, (0.0, 0.0))
        members = [
            *self.members,
            (team, Squad(name=name, soldiers=_USUAL_SOLDIERS, place=place, weapon=team.weapons[0])),
        ]
        build_army(self.name, members)
        self.members = members

    def change(self, index: int, **changes: object) -> None:
        team, squad = self.members[index]
        self.members[index] = team, replace(squad, **changes)

    def move(self, index: int, to: Point) -> None:
        """As far towards `to` as the starting zone allows."""
        reach = max(math.hypot(*to), 1.0)
        # Rounding towards the centre keeps the file tidy, and the place inside.
        self.change(index, place=tuple(math.trunc(100 * each / reach) / 100 for each in to))

    def army(self, name: str) -> Team:
        army = build_army(name, self.members)
        if was := self._reopened:
            return replace(army, author=was.author, colour=was.colour, notes=was.notes)
        return army
