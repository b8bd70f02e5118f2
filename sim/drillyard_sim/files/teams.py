"""Team files: our versioned JSON, and OpenNERO's text."""

import re
from pathlib import Path
from typing import Any

import msgspec

from drillyard_sim.files.disk import blaming, check_version, read_text
from drillyard_sim.files.opennero import parse_opennero
from drillyard_sim.files.schema import plainly
from drillyard_sim.files.versions import write_keeping_versions
from drillyard_sim.team import Team

TEAM_SUFFIX = ".team"
FORMAT = "drillyard-team"
VERSION = 1
_ENDINGS = re.compile(r"(\.team|(\.pop)?\.txt|\.pop)(\.gz)?\Z|\.gz\Z", re.IGNORECASE)


class _Envelope(msgspec.Struct):
    """Read first, so that a newer file is refused for its version and not for its content."""

    format: Any = None
    version: Any = None
    team_ai: Any = None  # marks the JSON that OpenNERO wrote in 2016
    team: msgspec.Raw = msgspec.Raw(b"null")


def looks_like_team(file_name: str) -> bool:
    return bool(_ENDINGS.search(file_name)) and not file_name.startswith(".")


def team_files(folder: Path) -> list[Path]:
    """The files of a folder that, by their names, may be teams."""
    with blaming(folder):
        return sorted(p for p in folder.iterdir() if looks_like_team(p.name) and p.is_file())


def load_team(path: Path) -> Team:
    with blaming(path):
        text = read_text(path)
        if text.lstrip().startswith("{"):
            return decode_team(text)
        name = _ENDINGS.sub("", path.name).encode(errors="replace").decode()
        if team := parse_opennero(text, name):
            return team.validated()
        if path.suffix.lower() == ".toml":
            raise ValueError("this isn't a Drillyard team but a scenario")
        raise ValueError("this isn't a Drillyard team, nor one of OpenNERO's")


def decode_team(text: str) -> Team:
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.team_ai is not None:
            raise ValueError(
                "this is a team of OpenNERO's 2016 version, whose senses and shots differ. "
                "Only the text files of the 2011 tournament can play here."
            )
        if envelope.format != FORMAT:
            raise ValueError("this isn't a Drillyard team")
        check_version(envelope.version, VERSION)
        return msgspec.json.decode(envelope.team, type=Team).validated()
    except msgspec.ValidationError as error:
        raise ValueError(f"the team is damaged: {plainly(error)}") from None
    except msgspec.DecodeError as error:
        raise ValueError(f"the team is damaged or cut short: {error}") from None


def encode_team(team: Team) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, "team": team}) + b"\n"


def save_team(team: Team, path: Path) -> None:
    """What the file held before is kept as an earlier version."""
    write_keeping_versions(path, encode_team(team))
