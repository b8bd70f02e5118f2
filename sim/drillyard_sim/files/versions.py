"""The earlier versions of a file, in a folder beside it."""

from pathlib import Path

_FOLDER = ".versions"


def earlier_versions(path: Path) -> list[Path]:
    """Newest first. Each is a whole file of the same kind, dated as it was when it was saved."""
    try:
        kept = [each for each in _folder_of(path).iterdir() if each.stem.isdecimal()]
    except OSError:
        return []
    return sorted(kept, key=lambda each: int(each.stem), reverse=True)


def _folder_of(path: Path) -> Path:
    return path.parent / _FOLDER / path.name
