"""Team files: our versioned JSON, and OpenNERO's text."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from drillyard_sim.coaching.example import Example
from drillyard_sim.engine.constants import MAX_POPULATION
from drillyard_sim.files.disk import blaming, read_text, reading
from drillyard_sim.files.envelopes import Envelope, looks_like_json
from drillyard_sim.files.names import composed
from drillyard_sim.files.opennero import parse_opennero
from drillyard_sim.files.versions import write_keeping_versions
from drillyard_sim.rules import RULES
from drillyard_sim.team import Team
from rtneat.core.genomes import MAX_POPULATION_GENES

TEAM_SUFFIX = ".team"
TEAM = Envelope("team", 1, Team)
_ENDINGS = re.compile(r"(\.team|(\.pop)?\.txt|\.pop)(\.gz)?\Z|\.gz\Z", re.IGNORECASE)
# More than a team at every limit has. Decoding would take gigabytes before any limit was tested.
_MOST_MARKS = {",": 30_000_000, '"': 13_000_000, "[": 500_000, "{": 100_000}


def looks_like_team(file_name: str) -> bool:
    return bool(_ENDINGS.search(file_name)) and not file_name.startswith(".")


def team_files(folder: Path) -> list[Path]:
    """The files of a folder that, by their names, may be teams."""
    with blaming(folder):
        return sorted(p for p in folder.iterdir() if looks_like_team(p.name) and p.is_file())


def load_team(path: Path) -> Team:
    with reading(path, "team"):
        text = read_text(path)
        if looks_like_json(text):
            return decode_team(text)
        if team := parse_opennero(text, composed(_ENDINGS.sub("", path.name))):
            return team
        raise ValueError("this isn't a Drillyard team, nor one of OpenNERO's")


def decode_team(text: str) -> Team:
    if any(len(text) > most and text.count(mark) > most for mark, most in _MOST_MARKS.items()):
        limits = f"{MAX_POPULATION:,} brains and {MAX_POPULATION_GENES:,} genes"
        raise ValueError(f"it is nested too deeply, or far past a team's limits of {limits}")
    try:
        team = TEAM.unwrap(text)
    except ValueError:
        if '"team_ai"' not in text:
            raise
        raise ValueError(
            "this is a team of OpenNERO's 2016 version, whose senses and shots differ. "
            "Only the text files of the 2011 tournament can play here."
        ) from None
    return respelt(replace(team, name=composed(team.name))).validated()


def respelt[T: (Team, Example)](content: T) -> T:
    """With the names of its rules, senses and actions in the game's own letter case."""

    def among(known: Collection[str], name: str) -> str:
        alike = (each for each in known if each.lower() == name.strip().lower())
        return name if name in known else next(alike, name)

    if (name := among(RULES, content.rules)) not in RULES:
        return content
    senses = tuple(among(RULES[name].senses, sense) for sense in content.senses)
    actions = tuple(among(RULES[name].actions, action) for action in content.actions)
    return replace(content, rules=name, senses=senses, actions=actions)


def encode_team(team: Team) -> bytes:
    # A brain at a time, so that other threads can run in between.
    brains: Any = [msgspec.Raw(msgspec.json.encode(brain)) for brain in team.brains]
    return TEAM.wrap(replace(team, name=composed(team.name), brains=brains))


def save_team(team: Team, path: Path) -> None:
    """What the file held before is kept as an earlier version."""
    write_keeping_versions(path, encode_team(team))
