"""The teams that come with the game, and finding a team or scenario by path or by name."""

import difflib
from collections.abc import Mapping
from pathlib import Path

from drillyard_app.assets import assets_folder
from drillyard_sim.errors import UserError


def shipped_teams() -> dict[str, Path]:
    return {path.stem: path for path in sorted((assets_folder() / "teams").glob("*.team"))}


def locate(name: str, shipped: Mapping[str, Path], what: str) -> Path:
    """The user's file of this name or else, in any letter case, the shipped one."""
    path = Path(name).expanduser()
    if name.lower() in shipped and not path.is_file():
        return shipped[name.lower()]
    if path.exists():
        return path
    nearest = difflib.get_close_matches(name.lower(), shipped, n=1)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"Shipped: {', '.join(shipped)}."
    raise UserError(f"{name}: there is no such file, and no shipped {what} of that name. {advice}")
