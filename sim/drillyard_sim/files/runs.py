"""Run files: a zip of the team and its exercise, which any release opens, and the run's past."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files import pasts
from drillyard_sim.files.disk import MAX_FILE_BYTES, blaming, check_version, text_of
from drillyard_sim.files.pasts import Breather, encode, encoded_in_turn
from drillyard_sim.files.schema import plainly
from drillyard_sim.files.teams import decode_team, encode_team
from drillyard_sim.files.versions import earlier_versions, write_keeping_versions
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, Team
from drillyard_sim.timeline import Past
from drillyard_sim.training import Training

RUN_SUFFIX = ".run"
FORMAT = "drillyard-run"
VERSION = 1
GENERATIONS = 3
WITHOUT_PAST = "It opens with its team and its exercise, but without its timeline."

_HEADER, _TEAM, _SCENARIO, _DESK = "run.json", "team.team", "scenario.json", "desk.json"
_RED_TEAM = "red.team"
_LONGEST_HEADER = 2**16
_LONGEST_NAME = 200
_FOREIGN = "this isn't a Drillyard run"
_TOO_LARGE = f"unpacked, it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"


class Desk(msgspec.Struct, frozen=True):
    """What the player had at hand besides the run itself."""

    exercise: str = ""  # the label of the one that was picked last
    opened: dict[str, Scenario] = {}  # by label, as they were when they were picked
    drafts: dict[str, Scenario] = {}  # edited exercises that have no file
    team_path: bytes | None = None  # in the file system's encoding
    saved_births: int | None = None  # the team's, when it was last loaded or saved
    paused: bool = False
    swatches: dict[int, int] = {}  # the colours of the living species, by id
    course: bytes = b""  # the one that was playing, and the place in it

    def shareable(self) -> "Desk":
        """Without what means something only on this machine."""
        return replace(self, team_path=None, saved_births=None)


class Summary(msgspec.Struct, frozen=True):
    team: str
    exercise: str
    trained_ticks: int
    is_saved: bool  # whether a team file holds all of this training, and no exercise is unsaved


class _Envelope(msgspec.Struct):
    """Read first, so that a newer file is refused for its version and not for its content."""

    format: Any = None
    version: Any = None


class _Header(_Envelope, kw_only=True):
    summary: Summary
    engine: str
    seal: str | None  # of the past, if the file has one


class Run(NamedTuple):
    team: Team
    scenario: Scenario
    desk: Desk
    past: Past | None  # None if it comes from another release
    red_team: Team | None = None

    def resume(self, seed: int) -> tuple[Training, int]:
        """A training, and the tick to advance it to. `seed` serves only a run without a past."""
        if self.past:
            return Training.resumed(self.past), self.past.tick
        return Training(self.scenario, self.team, seed, self.red_team), 0


class Capture(NamedTuple):
    """A run at one tick. It is quick to take, and can then be saved once, on any thread."""

    team: Team
    brains: Iterator[Brain]
    scenario: Scenario
    desk: Desk
    past: Past
    red: tuple[Team, Iterator[Brain]] | None = None

    def at(self, tick: int) -> "Capture":
        """One that resumes at another tick of its timeline."""
        return self._replace(past=self.past._replace(tick=tick))


def capture(training: Training, name: str, desk: Desk | None = None) -> Capture:
    team, brains = training.team_in_parts()
    team = replace(team, name=name)
    red = training.red_teams.latest_in_parts(training.world)
    return Capture(team, brains, training.scenario, desk or Desk(), training.past(), red)


def save_run(run: Capture, path: Path, breathe: Breather = lambda: None) -> None:
    """The file's last few generations are kept as its earlier versions."""
    team, desk = run.team, run.desk
    with blaming(path):
        parts = {
            _TEAM: encode_team(replace(team, brains=encoded_in_turn(run.brains, breathe))),
            _SCENARIO: encode(run.scenario),
            _DESK: encode(desk),
        }
        if run.red:
            red, brains = run.red
            parts[_RED_TEAM] = encode_team(replace(red, brains=encoded_in_turn(brains, breathe)))
        room = MAX_FILE_BYTES - _LONGEST_HEADER - sum(map(len, parts.values()))
        if room < 0:
            raise ValueError(_TOO_LARGE)
        past = _fitting(run.past, room, breathe)
        names = team.name[:_LONGEST_NAME], run.scenario.name[:_LONGEST_NAME]
        is_at_end = team.trained_ticks == run.past.first_team.trained_ticks + run.past.timeline.end
        is_saved = is_at_end and desk.saved_births == team.births and not desk.drafts
        header = _Header(
            FORMAT,
            VERSION,
            summary=Summary(*names, run.past.first_team.trained_ticks + run.past.tick, is_saved),
            engine=pasts.ENGINE,
            seal=pasts.seal(past) if past else None,
        )
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in ({_HEADER: encode(header)} | parts | past).items():
                archive.writestr(name, data)
    write_keeping_versions(path, packed.getvalue(), GENERATIONS - 1)


def _fitting(past: Past, room: int, breathe: Breather) -> dict[str, bytes]:
    """Whatever saves must load, so a huge run gives up its early snapshots, or its whole past."""
    for version in (past, past.shortened()):
        parts = pasts.encode_past(version, breathe)
        if sum(map(len, parts.values())) <= room:
            return parts
    return {}


def read_summary(path: Path) -> Summary:
    """This is quick, as it reads only the header."""
    with _opened(path) as (_, header):
        return header.summary


def load_run(path: Path) -> Run:
    with _opened(path) as (archive, header):
        team = decode_team(text_of(_read(archive, _TEAM)))
        scenario = _validated(msgspec.json.decode(_read(archive, _SCENARIO), type=Scenario))
        desk = msgspec.json.decode(_read(archive, _DESK), type=Desk)
        for exercises in (desk.opened, desk.drafts):
            exercises.update({label: _validated(each) for label, each in exercises.items()})
        has_red = _RED_TEAM in archive.namelist()
        red = decode_team(text_of(_read(archive, _RED_TEAM))) if has_red else None
        if header.engine != pasts.ENGINE or header.seal is None:
            return Run(team, scenario, desk, None, red)
        names = [name for name in archive.namelist() if name.startswith(pasts.FOLDER)]
        parts = {name: _read(archive, name) for name in names}
        if pasts.seal(parts) != header.seal:
            raise ValueError("the run is damaged: its past was changed after it was saved")
        return Run(team, scenario, desk, pasts.decode_past(parts), red)


def load_newest_intact(path: Path) -> tuple[Run, bool]:
    """The run, and whether an earlier generation had to stand in for a damaged one."""
    errors: list[UserError] = []
    for generation in (path, *earlier_versions(path)):
        try:
            return load_run(generation), bool(errors)
        except UserError as error:
            errors.append(error)
    raise errors[0]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, _Header]]:
    with blaming(path), path.open("rb") as file:
        if (magic := file.read(2)) != b"PK":
            raise ValueError(_FOREIGN if magic else "it is empty")
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                    raise ValueError(_TOO_LARGE)
                yield archive, _header_of(archive)
        except msgspec.ValidationError as error:
            raise ValueError(f"the run is damaged: {plainly(error)}") from None
        except (
            zipfile.BadZipFile,
            zlib.error,
            struct.error,
            msgspec.DecodeError,
            EOFError,
            KeyError,  # a missing part
            RuntimeError,  # flags that ask for a password, or for what zipfile can't do
        ):
            raise ValueError("the run is damaged or cut short") from None


def _header_of(archive: zipfile.ZipFile) -> _Header:
    if _HEADER not in archive.namelist():
        raise ValueError(_FOREIGN)
    data = _read(archive, _HEADER)
    envelope = msgspec.json.decode(data, type=_Envelope)
    if envelope.format != FORMAT:
        raise ValueError(_FOREIGN)
    check_version(envelope.version, VERSION)
    return msgspec.json.decode(data, type=_Header)


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    part = archive.getinfo(name)
    # Only with these methods, and only when given a size, does zipfile bound what it unpacks.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def _validated(scenario: Scenario) -> Scenario:
    teams = {name: team.validated() for name, team in scenario.teams.items()}
    if missing := {enemy.team for enemy in scenario.enemies} - {None, *teams}:
        raise ValueError(f"the run is damaged: it lacks the enemy team `{missing.pop()}`")
    return replace(scenario, teams=teams)
