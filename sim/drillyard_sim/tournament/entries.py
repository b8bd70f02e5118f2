"""From files and folders to the teams that play."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming
from drillyard_sim.files.signs import real_kind
from drillyard_sim.files.teams import TEAM_SUFFIX, load_team, looks_like_team, team_files
from drillyard_sim.files.wording import one
from drillyard_sim.jobs.job import Blob, digest_of
from drillyard_sim.team import Team
from drillyard_sim.tournament.results import Entrant

_LONGEST_NAME = 200


class Entry(NamedTuple):
    entrant: Entrant
    team: Team
    blob: Blob


def legible(text: object) -> str:
    """Fit for UTF-8, which the name of a file need not be."""
    return str(text).encode(errors="backslashreplace").decode()


def enrol(
    sources: Sequence[Path], leaving_out: Path | None = None, rules: str | None = None
) -> tuple[list[Entry], list[str]]:
    """The teams under these rules or the commonest, and a message for each file left out."""
    skipped: list[str] = []
    teams: dict[Path, Team] = {}
    for path in _files(sources, skipped):
        if leaving_out and os.path.realpath(path) == os.path.realpath(leaving_out):
            continue
        try:
            teams[path] = load_team(path)
        except UserError as error:
            skipped.append(str(error))
    for commonest, _ in Counter(team.rules for team in teams.values()).most_common(1):
        rules = rules or commonest
        for path in [path for path, team in teams.items() if team.rules != rules]:
            other = teams.pop(path).rules
            skipped.append(f"{path}: it plays under the {other} rules, and the rest under {rules}")
    entries, names = [], _unique_names(teams)
    for (path, team), name, twin in zip(teams.items(), names, _twins(teams, names), strict=True):
        blob = Blob.of(team)
        entries.append(Entry(Entrant(name, legible(path), blob.digest, twin), team, blob))
    return entries, [legible(message) for message in skipped]


def _files(sources: Sequence[Path], skipped: list[str]) -> list[Path]:
    found: dict[str, Path] = {}
    for source in sources:
        try:
            paths = [source]
            if os.path.isdir(source):  # noqa: PTH112
                paths = team_files(source)
                skipped += _misnamed(source)
        except UserError as error:
            skipped.append(str(error))
            continue
        if not paths:
            skipped.append(f"{source}: there are no teams in this folder")
        for path in paths:
            if (real := os.path.realpath(path)) in found:
                skipped.append(f"{path}: a duplicate of the entry {found[real]}, which plays once")
            else:
                found[real] = path
    return list(found.values())


def _misnamed(folder: Path) -> Iterator[str]:
    """A message for each file that was surely meant as an entry, but isn't named like one."""
    with blaming(folder):
        others = sorted(p for p in folder.iterdir() if not looks_like_team(p.name) and p.is_file())
    for path in others:
        kind = "" if path.name.startswith(".") else real_kind(path) or ""
        if kind == "team":
            yield f"{path}: it looks like a team, but its name must end in {TEAM_SUFFIX} to play"
        elif kind.startswith("archive"):
            yield f"{path}: this is {one(kind)}"


def _twins(teams: dict[Path, Team], names: Sequence[str]) -> list[str]:
    """For each, another with the same brains. Nothing tells a copy from its original."""
    digests, alike = list(map(_brains_digest, teams.values())), defaultdict(list)
    for digest, name in zip(digests, names, strict=True):
        alike[digest].append(name)
    pairs = zip(digests, names, strict=True)
    return [next((each for each in alike[digest] if each != name), "") for digest, name in pairs]


def _brains_digest(team: Team) -> str:
    """The same for a copy under another name, in another order or in another format."""
    return digest_of(b"".join(sorted(msgspec.json.encode(brain.genome) for brain in team.brains)))


def _unique_names(teams: dict[Path, Team]) -> list[str]:
    """Where names clash, the file's name tells them apart, or else its folder, or a number."""
    plain = [_one_line(team.name) or _one_line(path.name) for path, team in teams.items()]
    names = plain
    files = [path.name for path in teams]
    folders = [f"{path.absolute().parent.name}/{path.name}" for path in teams]
    for hints in (files, folders):
        uses = Counter(names)
        names = [
            f"{base} ({_one_line(hint)})" if uses[name] > 1 else name
            for base, name, hint in zip(plain, names, hints, strict=True)
        ]
    if len(set(names)) < len(names):
        return [f"{name} #{number}" for number, name in enumerate(names, 1)]
    return names


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", legible(text)[:_LONGEST_NAME]).strip()
