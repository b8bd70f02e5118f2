"""The folder that holds a tournament."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming, read_text, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.outputs import write_outputs
from drillyard_sim.files.teams import TEAM_SUFFIX, load_team, save_team
from drillyard_sim.team import Team
from drillyard_sim.tournament.reports import games_csv, html_page, standings_csv
from drillyard_sim.tournament.results import Entrant, Results

RECORD_NAME = "tournament.json"
VERSION = 1
_RECORD = Envelope("tournament", VERSION, Results, key="results")
_MARK = Envelope("tournament", VERSION, msgspec.Raw)


class ResultsFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.record = path / RECORD_NAME
        self.journal = path / "journal.jsonl"
        self.games = path / "games.csv"
        self.standings = path / "standings.csv"
        self.page = path / "index.html"
        self._teams = path / "entrants"

    def check_is_ours(self) -> None:
        """Refuse a folder in which a file of the user's own would be overwritten."""
        with blaming(self.path):
            if self.path.exists() and not self.path.is_dir():
                raise ValueError("this is a file; name a folder for the results")
        if os.path.lexists(self.record):
            with blaming(self.record):
                _MARK.unwrap(read_text(self.record))
            return
        for path in (self.games, self.standings, self.page, self.journal):
            if os.path.lexists(path):
                raise UserError(
                    f"{path}: this isn't from a tournament, and would be overwritten. "
                    "Move it away, or choose another folder."
                )

    def write(self, results: Results) -> None:
        # The record goes first, because it marks the other files as ours.
        write_atomically(self.record, _RECORD.wrap(results))
        files = {
            self.games.name: games_csv(results).encode(),
            # Without a byte-order mark Excel garbles accents, and this is the table for it.
            self.standings.name: standings_csv(results).encode("utf-8-sig"),
            self.page.name: html_page(results).encode(),
        }
        write_outputs(self.path, files)

    def read(self) -> Results:
        with blaming(self.record):
            return _RECORD.unwrap(read_text(self.record))

    def keep_teams(self, teams: Mapping[str, Team]) -> None:
        """Copy the teams in, by digest, so that a game can be watched after their files change."""
        for digest, team in teams.items():
            if not os.path.lexists(path := self._copy(digest)):
                save_team(team, path)
        with blaming(self._teams):
            for path in self._teams.glob(f"*{TEAM_SUFFIX}"):
                if re.fullmatch("[0-9a-f]{32}", path.stem) and path.stem not in teams:
                    path.unlink()

    def team(self, entrant: Entrant) -> Team:
        """The team as it was when it played, under its name in the standings."""
        return msgspec.structs.replace(load_team(self._copy(entrant.digest)), name=entrant.name)

    def _copy(self, digest: str) -> Path:
        return self._teams / f"{digest}{TEAM_SUFFIX}"
