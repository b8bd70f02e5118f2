"""The list of exercises, in which every edited one stays on offer."""

from itertools import count

from drillyard_app.window.gui.text import printable
from drillyard_app.window.library import Choice, Library, in_memory
from drillyard_sim.files.names import numbered
from drillyard_sim.files.runs import Desk
from drillyard_sim.scenario import Scenario

_MOST_DRAFTS = 50
_MOST_OPENED = 8


class Exercises:
    """An exercise is known by its content, so its label follows an undo or a rewind."""

    def __init__(self, library: Library, desk: Desk) -> None:
        self._library = library
        self._picked = desk.exercise
        self._opened, self._drafts = dict(desk.opened), dict(desk.drafts)
        self._own = library.own_scenarios()
        self._labelled: tuple[Scenario | None, str] = None, ""

    def label_of(self, current: Scenario) -> str:
        """Its row in `choices`. Each edited exercise gets one of its own."""
        if self._labelled[0] is not current:
            self._labelled = current, self._find_label(current)
        return self._labelled[1]

    def choices(self, current: Scenario) -> list[Choice[Scenario]]:
        drafts = [in_memory(label, draft) for label, draft in self._unsaved(current).items()]
        return [*self._library.shipped_scenarios(battle_maps=False), *drafts, *self._own]

    def desk(self, current: Scenario) -> Desk:
        return Desk(self.label_of(current), dict(self._opened), self._unsaved(current))

    def switch(self, left: Scenario | None, label: str | None, current: Scenario) -> None:
        """Take note of a change of exercise. One that has no file comes without a label."""
        if left:
            self._drafts = self._unsaved(left)
        if label is None:
            label = numbered(f"{current.name} (unsaved)", self._drafts.__contains__)
            self._drafts[label] = current
        self._picked = label = printable(label)
        holder = self._drafts if label in self._drafts else self._opened
        holder.pop(label, None)
        holder[label] = current
        self._drafts = dict(list(self._drafts.items())[-_MOST_DRAFTS:])
        self._opened = dict(list(self._opened.items())[-_MOST_OPENED:])
        self._own, self._labelled = self._library.own_scenarios(), (None, "")

    def carry_over(self, before: Scenario, current: Scenario) -> None:
        """A new team brings its own size to the exercise, and that isn't an edit."""
        if (label := self.label_of(before)) in self._opened:
            self.switch(None, label, current)

    def mark_saved(self, before: Scenario, label: str, current: Scenario) -> None:
        self._drafts.pop(self.label_of(before), None)
        self.switch(None, label, current)

    def _unsaved(self, current: Scenario) -> dict[str, Scenario]:
        label = self.label_of(current)
        return self._drafts | ({} if label in self._opened else {label: current})

    def _find_label(self, current: Scenario) -> str:
        known = self._opened | self._drafts
        for label in (self._picked, *known):
            if known.get(label) == current:
                return label
        if (draft := self._drafts.get(self._picked)) and draft.name == current.name:
            return self._picked
        labels = (f"{current.name} (edited{f' {n}' * (n > 1)})" for n in count(1))
        return next(label for label in map(printable, labels) if label not in known)
