"""Teams and other bulky things, packed into a table at the end of a TOML file."""

import base64
import gzip
from collections.abc import Mapping
from pathlib import Path

import tomli_w

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import text_of
from drillyard_sim.files.folders import find
from drillyard_sim.files.teams import decode_team, load_team
from drillyard_sim.team import Team


def packed_table(title: str, contents: Mapping[str, bytes]) -> str:
    text = f"\n[{title}]\n" * bool(contents)
    for name, data in contents.items():
        packed = base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()
        # In single quotes, which TOML reads far faster than double ones.
        text += tomli_w.dumps({name: ""}).removesuffix('""\n') + f"'{packed}'\n"
    return text


def unpacked(packed: str) -> str:
    return text_of(base64.b64decode(packed))


class TeamSource:
    """The teams that a file names: packed into its [teams], files beside it, or shipped."""

    def __init__(self, folder: Path, packed: Mapping[str, str]) -> None:
        self.folder, self._packed = folder, packed
        self._read: dict[str, Team] = {}

    def team(self, name: str, role: str = "enemy team") -> Team:
        try:
            if name not in self._read:
                self._read[name] = self._load(name)
            return self._read[name]
        except (ValueError, UserError, OSError) as error:
            cause = str(error).removeprefix(f"{name}: ")
            raise ValueError(f"the {role} `{name}`: {cause}") from None

    def _load(self, name: str) -> Team:
        if name in self._packed:
            return decode_team(unpacked(self._packed[name]))
        return load_team(find(name, "team", beside=self.folder))
