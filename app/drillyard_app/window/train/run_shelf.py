"""The player's folder of runs. A window locks the run that it has open."""

import contextlib
import secrets
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from drillyard_app.places import home_folder
from drillyard_app.window.gui.file_picker import FileKind
from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming
from drillyard_sim.files.names import free_path
from drillyard_sim.files.runs import RUN_SUFFIX, Summary, read_summary
from drillyard_sim.files.versions import earlier_versions, forget_versions

_MOST_SAVED_RUNS = 20


class KeptRun(NamedTuple):
    path: Path
    saved_at: float
    summary: Summary | None  # None if no generation can be read


class Claim:
    """The right to write a run. The system ends it with the process, even after a kill."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.parent / ".locks" / path.stem, thread_local=False)

    def take(self) -> bool:
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            return False
        except OSError, NotImplementedError:
            pass  # a folder that can't be locked; if it can't be written either, saving says so
        return True

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        """Delete the run for good."""
        forget_versions(self.path)
        with contextlib.suppress(OSError):
            self.path.unlink(missing_ok=True)
        self.release()
        with contextlib.suppress(OSError):
            Path(self._lock.lock_file).unlink()


class RunShelf:
    def __init__(self, kind: FileKind) -> None:
        self._kind = kind

    def new_path(self) -> Path:
        stem = f"{time.strftime('%Y-%m-%d %H.%M')} {secrets.token_hex(3)}"
        return self._kind.own_folder / f"{stem}{RUN_SUFFIX}"

    def holds(self, path: Path) -> bool:
        return path.parent.resolve() == self._kind.own_folder.resolve()

    def runs(self) -> list[KeptRun]:
        """Newest first."""
        return [KeptRun(path, saved_at, _summary(path)) for saved_at, path in self._dated()]

    def claim_latest(self) -> Claim | None:
        """The newest run that no other window has open."""
        claims = (Claim(path) for _, path in self._dated())
        return next((claim for claim in claims if claim.take()), None)

    def claim(self, path: Path) -> Claim:
        if not (claim := Claim(path)).take():
            raise UserError("That run is open in another Drillyard window.")
        return claim

    def move_to_trash(self, path: Path) -> None:
        claim, trash = self.claim(path), home_folder() / "trash"
        try:
            with blaming(path):
                trash.mkdir(parents=True, exist_ok=True)
                shutil.move(path, free_path(trash, path.stem, path.suffix))
            claim.discard()
        finally:
            claim.release()

    def tidy(self) -> None:
        """Drop old runs whose training is safe in a team file."""
        saved = [run for run in self.runs() if run.summary and run.summary.is_saved]
        for run in saved[_MOST_SAVED_RUNS:]:
            if (claim := Claim(run.path)).take():
                claim.discard()

    def _dated(self) -> list[tuple[float, Path]]:
        dated = []
        for path in self._kind.own_files():
            with contextlib.suppress(OSError):
                dated.append((path.stat().st_mtime, path))
        return sorted(dated, reverse=True)


def _summary(path: Path) -> Summary | None:
    for generation in (path, *earlier_versions(path)):
        with contextlib.suppress(UserError):
            return read_summary(generation)
    return None
