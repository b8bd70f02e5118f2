"""What a list of team files holds, read in the background so that the window stays lively."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files.teams import load_team
from drillyard_sim.team import Team

_Stamp = tuple[int, int] | None


class Card(NamedTuple):
    """A file's team without its brains, which a large folder would have too many of."""

    team: Team | None = None
    size: int = 0
    problem: str = ""  # with neither a team nor a problem, it hasn't been read yet


_UNREAD = Card()


class Shelf:
    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.armed: list[str] = []  # the names of the teams with weapons, as far as it has read
        self._cards: dict[Path, tuple[_Stamp, Card]] = {}
        self._stop = threading.Event()
        self._reader = threading.Thread()
        self._turn = threading.Lock()  # or a new reader would load what the last is still loading

    def show(self, paths: Sequence[Path]) -> None:
        """List these files, and read those that are new or have changed."""
        self.close()
        self.paths, self.armed, self._stop = list(paths), [], threading.Event()
        self._reader = threading.Thread(
            target=self._read, args=(self.paths, self.armed, self._stop), daemon=True
        )
        self._reader.start()

    @property
    def is_reading(self) -> bool:
        return self._reader.is_alive()

    def card(self, path: Path) -> Card:
        return self._cards.get(path, (None, _UNREAD))[1]

    def close(self) -> None:
        self._stop.set()

    def _read(self, paths: Sequence[Path], armed: list[str], stop: threading.Event) -> None:
        for path in paths:
            with self._turn:
                if stop.is_set():
                    return
                stamp = _stamp(path)
                if stamp is None or self._cards.get(path, (None,))[0] != stamp:
                    self._cards[path] = stamp, _card(path)
            if (team := self.card(path).team) and any(team.weapons):
                armed.append(team.name)


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _card(path: Path) -> Card:
    try:
        team = load_team(path)
    except UserError as error:
        return Card(problem=str(error).removeprefix(f"{path}: "))
    return Card(replace(team, brains=()), len(team.brains))
