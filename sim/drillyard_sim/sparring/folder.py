"""A sparring kept in a folder with copies of its teams, so that it resumes even if they change."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from drillyard_sim.files.disk import blaming, read_text, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.soundness import validated
from drillyard_sim.files.teams import TEAM_SUFFIX, load_team, save_team
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.scenario import Scenario
from drillyard_sim.sparring.planning import Request, draw_up
from drillyard_sim.sparring.session import Plan, Sparring, Standing
from drillyard_sim.team import Team

RECORD_NAME = "sparring.json"
VERSION = 1
_SECONDS_BETWEEN_REPORTS = 0.2


class Record(msgspec.Struct, frozen=True):
    matches: int
    seed: int
    squads: int | None
    field: Scenario
    opponents: list[str]
    start: str | None  # the name of the team that it starts from
    skipped: list[str]
    standing: Standing = Standing(0, 0, None, None, [])
    history: tuple[tuple[int, float], ...] = ()  # matches and score, after each generation
    saved_as: str = ""  # the name of the best in the library, if it is there


_RECORD = Envelope("sparring", VERSION, Record, key="record")


class SparringFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._record, self._journal = path / RECORD_NAME, path / "journal.jsonl"
        self._start = path / f"start{TEAM_SUFFIX}"

    @property
    def exists(self) -> bool:
        return os.path.lexists(self._record)

    @property
    def has_journal(self) -> bool:
        """Which it has until it is finished."""
        return os.path.lexists(self._journal)

    def create(self, request: Request) -> None:
        plan, skipped = draw_up(request)
        for number, team in enumerate(plan.opponents):
            save_team(team, self._opponent_file(number))
        if plan.team:
            save_team(plan.team, self._start)
        names, start = [team.name for team in plan.opponents], plan.team.name if plan.team else None
        self.write(Record(plan.matches, plan.seed, plan.squads, plan.field, names, start, skipped))

    def opponent(self, number: int) -> Team:
        return load_team(self._opponent_file(number))

    def write(self, record: Record) -> None:
        write_atomically(self._record, _RECORD.wrap(record))

    def read(self) -> Record:
        with blaming(self._record):
            record = _RECORD.unwrap(read_text(self._record))
            standing = record.standing._replace(best=validated(record.standing.best))
            return replace(validated(record), standing=standing)

    def spar(
        self, crew: Crew, report: Callable[[Record], object], should_stop: Callable[[], bool]
    ) -> None:
        """Go on from where it stopped. The record is written after each generation."""
        kept = record = replace(self.read(), history=())
        opponents = [self.opponent(number) for number in range(len(record.opponents))]
        team = None if record.start is None else load_team(self._start)
        plan = Plan(opponents, record.field, record.matches, record.seed, team, record.squads)
        sparring = Sparring(plan, self._journal)
        crowned_at, due = 0, 0.0

        def note(standing: Standing) -> None:
            nonlocal record, crowned_at, due
            saved_as = kept.saved_as if standing.best == kept.standing.best else ""
            record = replace(record, standing=standing, saved_as=saved_as)
            if standing.generation > len(record.history):
                point = crowned_at, standing.win_rate or 0.0
                record = replace(record, history=(*record.history, point))
                if standing.generation > kept.standing.generation:
                    self.write(record)
            crowned_at = standing.matches
            if time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                report(record)

        note(sparring.run(crew, note, should_stop))
        # A new release plays the journal's matches again. Until it catches up, the old best stays.
        if record.standing.is_complete or record.standing.generation >= kept.standing.generation:
            self.write(record)
        if sparring.standing.is_complete:
            with blaming(self._journal):
                self._journal.unlink(missing_ok=True)

    def _opponent_file(self, number: int) -> Path:
        return self.path / "opponents" / f"{number + 1}{TEAM_SUFFIX}"
