"""Where the shipped files are, and finding a file by its path or its name.

This module is light, so that the window can open first.
"""

import contextlib
import difflib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from drillyard_sim.errors import UserError
from drillyard_sim.files.names import folded
from drillyard_sim.files.wording import listed, one

Kind = Literal[
    "team", "scenario", "replay", "run", "course", "advice", "example", "experiment", "weapon"
]
# Each kind's ending, and its folder among the shipped files and the player's own.
_PLACES: dict[Kind, tuple[str, str]] = {
    "team": (".team", "teams"),
    "scenario": (".toml", "scenarios"),
    "replay": (".replay", "replays"),
    "run": (".run", "runs"),
    "course": (".toml", "courses"),
    "advice": (".txt", "advice"),
    "example": (".example", "examples"),
    "experiment": (".toml", "experiments"),
    "weapon": (".weapon", "weapons"),
}


def _shipped_folder(name: str, in_wheel: str) -> Path:
    # A checkout comes first, because an editable install's packaged copy goes stale.
    packages = Path(__file__).parents[2]
    in_checkout = packages.parent / name
    return in_checkout if packages.name == "sim" and in_checkout.is_dir() else packages / in_wheel


def scenarios_folder() -> Path:
    return _shipped_folder("scenarios", "drillyard_sim/_scenarios")


def assets_folder() -> Path:
    return _shipped_folder("assets", "drillyard_app/_assets")


def _by_name(folder: Path, suffix: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(f"*{suffix}"))}


def shipped_files(folder: str, suffix: str) -> dict[str, Path]:
    return _by_name(scenarios_folder() / folder, suffix)


def shipped(kind: Kind) -> dict[str, Path]:
    suffix, folder = _PLACES[kind]
    if kind in ("team", "weapon"):
        return _by_name(assets_folder() / folder, suffix)
    return shipped_files("" if kind == "scenario" else folder, suffix)


def shipped_scenarios() -> dict[str, Path]:
    return shipped("scenario")


def shipped_courses() -> dict[str, Path]:
    return shipped("course")


def shipped_teams() -> dict[str, Path]:
    return shipped("team")


def find(name: str, *kinds: Kind, beside: Path | None = None, home: Path | None = None) -> Path:
    """The file at this path, else the shipped one of this name, else one with the kind's ending.

    A path starts at `beside`, the folder of the file that names it, or else at the current folder.
    `home` holds the player's own files. Where several kinds have the name, the first wins.
    Failing all that, letter case, the form of accents and spaces for hyphens are forgiven.
    """
    folder = beside or Path()
    path = folder / os.path.expanduser(name)  # noqa: PTH111 (it takes unknown users calmly)
    known: dict[str, Path] = {}
    own: list[Path] = []
    for kind in kinds:
        known |= {key: each for key, each in shipped(kind).items() if key not in known}
        suffix, place = _PLACES[kind]
        own += [each / f"{name}{suffix}" for each in (folder, home and home / place) if each]
    key = folded(name)

    def candidates() -> Iterator[Path | None]:
        yield from (path, known.get(name.strip().lower()), *own, known.get(key))
        yield from map(_respelt, (path, folder / name.replace("\\", "/"), *own))

    for candidate in candidates():
        if candidate and os.path.isfile(candidate):  # noqa: PTH113 (it takes overlong names calmly)
            return candidate
    wanted = listed(kinds, "or")
    if os.path.isdir(path):  # noqa: PTH112
        raise UserError(f"{name}: this is a folder, and not {one(f'{wanted} file')}")
    nearest = difflib.get_close_matches(key[:100], known, n=1)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"Shipped: {', '.join(known)}."
    where = " beside this one" if beside else ""
    raise UserError(f"{name}: there is no such file{where}, and no such {wanted}. {hint}")


def _respelt(path: Path) -> Path | None:
    """The path as the disk spells it. A file from Windows or macOS counts on their leniency."""
    found = Path()
    with contextlib.suppress(OSError, ValueError):
        for part in path.parts:
            alike = [found / part]
            if not alike[0].exists():
                wanted = folded(part)
                alike = sorted(each for each in found.iterdir() if folded(each.name) == wanted)
            if len(alike) > 1:
                raise UserError(f"{path}: this could mean `{alike[0]}` or `{alike[1]}`")
            [found] = alike
        return found
    return None
