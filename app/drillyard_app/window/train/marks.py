"""The player's changes, in words, as the timeline marks them."""

from typing import NamedTuple

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.theme import Colour
from drillyard_sim import commands
from drillyard_sim.commands import Command, Edit
from drillyard_sim.timeline import Entry


class Mark(NamedTuple):
    tick: int
    text: str
    colour: Colour


class Marks:
    """A drag, or a spell of driving, is one mark."""

    def __init__(self) -> None:
        self.all: list[Mark] = []
        self._read = 0
        self._last: Entry | None = None

    def follow(self, log: list[Entry]) -> None:
        """Read what is new in the log, or all of it if it has branched or is another run's."""
        if self._read and (self._read > len(log) or log[self._read - 1] is not self._last):
            self.all, self._read, self._last = [], 0, None
        for entry in log[self._read :]:
            was_driving = self._last is not None and isinstance(self._last.command, commands.Drive)
            is_driving = isinstance(entry.command, commands.Drive | commands.Release)
            if entry.role != "more" and not (was_driving and is_driving):
                text = entry.role if entry.role != "do" else _in_words(entry.command)
                if self.all and self.all[-1].tick == entry.tick and _is_load(entry.command):
                    self.all.pop()  # it would hide the new exercise's mark
                self.all.append(Mark(entry.tick, text, _colour_of(entry.command)))
            self._last = entry
        self._read = len(log)


def _is_load(command: Command) -> bool:
    return isinstance(command, commands.LoadScenario)


def _colour_of(command: Command) -> Colour:
    if _is_load(command):
        return theme.WARNING
    if isinstance(command, commands.Coaching):
        return theme.ACCENT
    return theme.TEXT if isinstance(command, Edit) else theme.NEGATIVE


def _in_words(command: Command) -> str:
    match command:
        case commands.PutWall():
            return "a wall"
        case commands.PutEnemy(enemy):
            return f"an enemy ({enemy.kind.replace('_', ' ')})"
        case commands.Remove():
            return "a deletion"
        case commands.Set(key):
            return f"a change of {key.removeprefix('fitness.').replace('_', ' ').replace('.', ' ')}"
        case commands.Together(edits):
            return _in_words(edits[0]) if len(edits) == 1 else f"{len(edits)} changes"
        case commands.LoadScenario(scenario):
            return f"the exercise {scenario.name}"
        case commands.Drive() | commands.Release():
            return "driving an enemy"
        case commands.SetMilestone(name):
            return f"the milestone {name}"
        case commands.DropMilestone(name):
            return f"dropping the milestone {name}"
        case commands.Advise():
            return "advice"
        case commands.Imitate():
            return "an example"
        case commands.Arm(weapon):
            return f"the weapon {weapon.name}" if weapon else "back to rifles"
        case _:
            return type(command).__name__.lower()
