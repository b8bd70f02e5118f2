"""Where the player's files are kept, and finding one by path or by name."""

import difflib
import os
from pathlib import Path
from typing import Literal

import platformdirs

from drillyard_app.assets import assets_folder
from drillyard_sim.errors import UserError
from drillyard_sim.files.folders import shipped_files

Kind = Literal["team", "scenario", "replay", "run", "course", "advice", "example", "experiment"]
# Each kind's ending, and its folder among the player's own.
_PLACES = {
    "team": (".team", "teams"),
    "scenario": (".toml", "scenarios"),
    "replay": (".replay", "replays"),
    "run": (".run", "runs"),
    "course": (".toml", "courses"),
    "advice": (".txt", "advice"),
    "example": (".example", "examples"),
    "experiment": (".toml", "experiments"),
}


def home_folder() -> Path:
    """The player's own data."""
    custom = os.environ.get("DRILLYARD_HOME")
    return Path(custom or platformdirs.user_data_dir("drillyard", False)).absolute()


def shipped_teams() -> dict[str, Path]:
    return {path.stem: path for path in sorted((assets_folder() / "teams").glob("*.team"))}


def _shipped(kind: Kind) -> dict[str, Path]:
    suffix, folder = _PLACES[kind]
    if kind == "team":
        return shipped_teams()
    return shipped_files("" if kind == "scenario" else folder, suffix)


def locate(name: str, *kinds: Kind) -> Path:
    """The file at this path, else the shipped one, else the player's one of this name.

    Where several kinds have the name, the first wins.
    """
    path = Path(name).expanduser()
    shipped: dict[str, Path] = {}
    for kind in kinds:
        shipped |= {key: each for key, each in _shipped(kind).items() if key not in shipped}
    own = [
        folder / f"{name}{_PLACES[kind][0]}"
        for kind in kinds
        for folder in (Path(), home_folder() / _PLACES[kind][1])
    ]
    for candidate in (path, shipped.get(name.lower()), *own):
        if candidate and os.path.isfile(candidate):  # noqa: PTH113 (it takes overlong names calmly)
            return candidate
    wanted = " or ".join(filter(None, [", ".join(kinds[:-1]), kinds[-1]]))
    if os.path.isdir(path):  # noqa: PTH112
        raise UserError(
            f"{name}: this is a folder, and not {'an' if wanted[0] in 'ae' else 'a'} {wanted}"
        )
    nearest = difflib.get_close_matches(name.lower(), shipped, n=1)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"Shipped: {', '.join(shipped)}."
    raise UserError(f"{name}: there is no such file, and no such {wanted}. {advice}")
