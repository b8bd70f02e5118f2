"""Names for new files, and names that come from files."""

import os
import re
import unicodedata
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 1000  # composing takes quadratic time at worst


def composed(name: str) -> str:
    """With each accent as part of its letter. macOS keeps them apart in the names of files."""
    name = name.encode(errors="replace").decode()  # a file's name need not be text at all
    return unicodedata.normalize("NFC", name) if len(name) <= _LONGEST_NAME else name


def folded(name: str) -> str:
    """The same for all the ways in which people spell one name."""
    return re.sub(r"[\s_]", "-", composed(name).strip().casefold())


def file_stem(name: str) -> str:
    """A name as part of a file's name on any system."""
    letters = re.sub(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]', "", name)[:80]
    stem = letters.encode()[:200].decode(errors="ignore").strip(". ") or "Untitled"
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name, or if it is taken the first free one of `name (2)`, `name (3)` and so on."""
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if not is_taken(each))


def free_path(folder: Path, stem: str, suffix: str, ignoring: Path | None = None) -> Path:
    """A place for a new file, or for the file `ignoring` to move to."""

    def is_taken(name: str) -> bool:
        path = folder / f"{name}{suffix}"
        if not os.path.lexists(path):
            return False
        # Where file names ignore case, a file's new name may lead to the file itself.
        return not (ignoring and os.path.samestat(path.lstat(), ignoring.lstat()))

    return folder / f"{numbered(stem, is_taken)}{suffix}"


def shelve(shelf: dict[str, Any], name: str, content: object) -> str:
    """Put it on the shelf, and return its name there, which no different thing has."""
    name = name or "Untitled"
    while shelf.setdefault(name, content) != content:
        name += "'"
    return name
