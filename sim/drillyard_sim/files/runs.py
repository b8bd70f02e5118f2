"""Run files: a zip of what any release opens, and the snapshots, which only its own does."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files import pasts
from drillyard_sim.files.disk import MAX_FILE_BYTES, blaming, text_of
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.memoirs import Memoir
from drillyard_sim.files.pasts import Breather, encode, encoded_in_turn
from drillyard_sim.files.schema import plainly
from drillyard_sim.files.soundness import validated
from drillyard_sim.files.teams import decode_team, encode_team
from drillyard_sim.files.versions import earlier_versions, write_keeping_versions
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, Team
from drillyard_sim.timeline import Past
from drillyard_sim.training import Training

RUN_SUFFIX = ".run"
GENERATIONS = 3

_HEADER, _TEAM, _RED_TEAM = "run.json", "team.team", "red.team"
_SCENARIO, _DESK, _MEMOIR = "scenario.json", "desk.json", "memoir.json"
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

    def shareable(self) -> Desk:
        """Without what means something only on this machine."""
        return replace(self, team_path=None, saved_births=None)


class Summary(msgspec.Struct, frozen=True):
    team: str
    exercise: str
    trained_ticks: int
    is_saved: bool  # whether a team file holds all of this training, and no exercise is unsaved


class _Header(msgspec.Struct):
    summary: Summary
    engine: str | None  # that of its snapshots, if it has any


_RUN = Envelope("run", 1, _Header)


class Run(NamedTuple):
    """The teams and the exercise are those at the end of the timeline, even after a rewind."""

    team: Team
    scenario: Scenario
    desk: Desk
    memoir: Memoir
    red_team: Team | None
    past: Past | None = None
    note: str = ""  # for the player: why it has no past

    def resume(self, seed: int, kind: type[Training] = Training) -> tuple[Training, int]:
        """A training, and the tick to advance it to. `seed` serves only a run without a past."""

        def at_end() -> Training:
            return self.memoir.carried_on(
                kind(self.scenario, self.team, seed, red_team=self.red_team)
            )

        if not self.past:
            return at_end(), self.memoir.tick
        training = kind.resumed(self.past)
        if self.past.tick < self.memoir.tick:
            training.left_off = at_end()
        return training, self.past.tick


class Capture(NamedTuple):
    """A run as it is now. It is quick to take, and can then be saved once, on any thread."""

    team: Team
    brains: Iterator[Brain]
    scenario: Scenario
    desk: Desk
    memoir: Memoir
    past: Past
    red: tuple[Team, Iterator[Brain]] | None

    def at(self, tick: int) -> Capture:
        """One that resumes at another tick of its timeline."""
        return self._replace(past=self.past._replace(tick=tick))


def capture(training: Training, name: str, desk: Desk | None = None) -> Capture:
    past, is_rewound = training.past(), training.tick < training.timeline.end
    at_end = training.left_off if is_rewound and training.left_off else training
    team, brains = at_end.team_in_parts()
    memoir = Memoir.of(at_end, past)
    red = at_end.red_teams.latest_in_parts(at_end.world)
    return Capture(
        replace(team, name=name), brains, at_end.scenario, desk or Desk(), memoir, past, red
    )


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
        parts[_MEMOIR], past = _fitting(run, room, breathe)
        names = team.name[:_LONGEST_NAME], run.scenario.name[:_LONGEST_NAME]
        is_at_end = team.trained_ticks == run.past.first_team.trained_ticks + run.past.timeline.end
        is_saved = is_at_end and desk.saved_births == team.births and not desk.drafts
        summary = Summary(*names, run.past.first_team.trained_ticks + run.past.tick, is_saved)
        header = _RUN.wrap(_Header(summary, pasts.ENGINE if past else None))
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in ({_HEADER: header} | parts | past).items():
                archive.writestr(name, data)
    write_keeping_versions(path, packed.getvalue(), GENERATIONS - 1)


def _fitting(run: Capture, room: int, breathe: Breather) -> tuple[bytes, dict[str, bytes]]:
    """Whatever saves must load, so a huge run gives up early snapshots, then all, then its log."""
    memoir = encode(replace(run.memoir, log=encoded_in_turn(run.memoir.log, breathe)))
    for past in (run.past, run.past.shortened()):
        parts = pasts.encode_past(past, breathe)
        if len(memoir) + sum(map(len, parts.values())) <= room:
            return memoir, parts
    if len(memoir) > room and len(memoir := encode(run.memoir.bare())) > room:
        raise ValueError(_TOO_LARGE)
    return memoir, {}


def read_summary(path: Path) -> Summary:
    """This is quick, as it reads only the header."""
    with _opened(path) as (_, header):
        return header.summary


def load_run(path: Path) -> Run:
    with _opened(path) as (archive, header):
        read = partial(_read, archive)
        team = decode_team(text_of(read(_TEAM)))
        red = decode_team(text_of(read(_RED_TEAM))) if _RED_TEAM in archive.namelist() else None
        scenario = validated(msgspec.json.decode(read(_SCENARIO), type=Scenario))
        desk = validated(msgspec.json.decode(read(_DESK), type=Desk))
        stored = msgspec.json.decode(read(_MEMOIR), type=Memoir)
        run = Run(team, scenario, desk, stored.validated(team), red)
        if header.engine is None:
            cause = "It was too large to keep its snapshots"
        elif header.engine != pasts.ENGINE or stored.senses != team.senses:
            cause = "It comes from another release or kind of machine"
        else:
            try:
                return run._replace(past=pasts.decode_past(read, run.memoir))
            except ValueError as error:  # the rest is whole, and far too precious to refuse
                cause = f"Its snapshots are damaged ({error})"
        return run._replace(note=f"{cause}, so it can't be rewound.")


def load_newest_intact(path: Path) -> tuple[Run, bool]:
    """The run, and whether an earlier generation had to stand in for a damaged one."""
    errors: list[UserError] = []
    for generation in (path, *earlier_versions(path)):
        try:
            return load_run(generation), bool(errors)
        except UserError as error:
            if "needs a newer Drillyard" in str(error):
                raise  # it isn't damaged, and going on from an older one would push it out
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
    return _RUN.unwrap(text_of(_read(archive, _HEADER, _LONGEST_HEADER)))


def _read(archive: zipfile.ZipFile, name: str, limit: int = MAX_FILE_BYTES) -> bytes:
    part = archive.getinfo(name)
    # Only with these methods, and only when given a size, does zipfile bound what it unpacks.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(part) as file:
        return file.read(min(part.file_size, limit) + 1)
