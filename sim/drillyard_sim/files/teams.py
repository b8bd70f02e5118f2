"""Team files: versioned JSON."""

from pathlib import Path
from typing import Any

import msgspec

from drillyard_sim.files.disk import blaming, check_version, read_text, write_atomically
from drillyard_sim.files.schema import plainly
from drillyard_sim.team import Team

TEAM_SUFFIX = ".team"
FORMAT = "drillyard-team"
VERSION = 1


class _Envelope(msgspec.Struct):
    """Read first, so that a newer file is refused for its version and not for its content."""

    format: Any = None
    version: Any = None
    team: msgspec.Raw = msgspec.Raw(b"null")


def load_team(path: Path) -> Team:
    with blaming(path):
        text = read_text(path)
        if not text.lstrip().startswith("{"):
            is_scenario = path.suffix.lower() == ".toml"
            raise ValueError("this isn't a Drillyard team" + " but a scenario" * is_scenario)
        try:
            envelope = msgspec.json.decode(text, type=_Envelope)
            if envelope.format != FORMAT:
                raise ValueError("this isn't a Drillyard team")
            check_version(envelope.version, VERSION)
            return msgspec.json.decode(envelope.team, type=Team).validated()
        except msgspec.ValidationError as error:
            raise ValueError(f"the team is damaged: {plainly(error)}") from None
        except msgspec.DecodeError as error:
            raise ValueError(f"the team is damaged or cut short: {error}") from None


def save_team(team: Team, path: Path) -> None:
    envelope = {"format": FORMAT, "version": VERSION, "team": team}
    write_atomically(path, msgspec.json.encode(envelope) + b"\n")
