"""The earlier versions of a file, in a hidden folder beside it."""

import contextlib
import os
import shutil
from pathlib import Path

from drillyard_sim.files.disk import blaming, write_atomically

MOST_VERSIONS = 20
_FOLDER = ".versions"


def earlier_versions(path: Path) -> list[Path]:
    """Newest first. Each is a whole file of the same kind, dated as it was when it was saved."""
    try:
        kept = [each for each in _folder_of(path).iterdir() if each.stem.isdecimal()]
    except OSError:
        return []
    return sorted(kept, key=lambda each: int(each.stem), reverse=True)


def write_keeping_versions(path: Path, data: bytes, most: int = MOST_VERSIONS) -> None:
    """An atomic write that first sets aside what it replaces, unless that is the same."""
    with blaming(path):
        differs = path.is_file() and (path.stat().st_size != len(data) or path.read_bytes() != data)
        # A save that was killed may have set it aside already.
        is_aside = differs and any(map(path.samefile, earlier_versions(path)[:1]))
        kept = _next_place(path) if differs and not is_aside else None
        try:
            if kept:
                _duplicate(path.resolve(), kept)
            write_atomically(path, data)
        except Exception:
            if kept:  # or failed saves would crowd out the real versions
                kept.unlink(missing_ok=True)
            raise
    for oldest in earlier_versions(path)[most:]:
        with contextlib.suppress(OSError):  # on Windows, while someone reads it
            oldest.unlink()


def restore_version(path: Path, version: Path) -> None:
    """What the file holds now becomes an earlier version in its turn."""
    with blaming(version):
        data = version.read_bytes()
    write_keeping_versions(path, data)


def move_versions(origin: Path, target: Path) -> None:
    """Let a file's versions follow it to a new name."""
    with blaming(origin):
        old, new = _folder_of(origin), _folder_of(target)
        if old.exists() and new.exists() and old.samefile(new):  # a change of letter case
            return
        for version in reversed(earlier_versions(origin)):
            shutil.move(version, _next_place(target))
    forget_versions(origin)


def forget_versions(path: Path) -> None:
    shutil.rmtree(_folder_of(path), ignore_errors=True)


def _folder_of(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return real.parent / _FOLDER / real.name


def _next_place(path: Path) -> Path:
    number = 1 + max((int(each.stem) for each in earlier_versions(path)), default=0)
    folder = _folder_of(path)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{number}{path.suffix}"


def _duplicate(path: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(path)  # which costs nothing, as the file is about to be replaced
    except OSError:
        facts = path.stat()
        write_atomically(copy, path.read_bytes())
        os.utime(copy, ns=(facts.st_atime_ns, facts.st_mtime_ns))
