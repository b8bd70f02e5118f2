"""Every team against every other, on both sides and on every seed."""

from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.runner import Crew, run_jobs
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team
from drillyard_sim.tournament.entries import enrol, legible
from drillyard_sim.tournament.folder import ResultsFolder
from drillyard_sim.tournament.games import play_game
from drillyard_sim.tournament.ratings import standings_of
from drillyard_sim.tournament.results import Game, Outcome, Results

MAX_GAMES = 1_000_000


class Plan(NamedTuple):
    sources: Sequence[Path]  # team files, and folders of them
    out: Path
    seeds: Sequence[int]
    scenario: Scenario | None = None  # by default, the map of the teams' rules
    army: int | None = None  # by default, the map's
    custom_weapons: bool = False  # the map may allow them too


def seeds_from(first: int, count: int) -> list[int]:
    return [(first + step) % 2**32 for step in range(count)]


class RoundRobin:
    """Making one reads the teams and checks the plan. Nothing is written until `play`."""

    def __init__(self, plan: Plan) -> None:
        self.folder = ResultsFolder(plan.out)
        self.folder.check_is_ours()
        self._entries, skipped = enrol(plan.sources)
        if len(self._entries) < 2:
            problem = f"A tournament needs two teams or more, and found {len(self._entries)}."
            raise UserError("\n".join([problem, *skipped]))
        rules = self._entries[0].team.rule_set
        scenario = plan.scenario or shipped_scenario(rules.battle_map)
        scenario = scenario.for_match(plan.army, plan.custom_weapons)
        self.results = Results(
            sources=tuple(legible(path.absolute()) for path in plan.sources),
            rules=rules.name,
            scenario=replace(scenario, name=legible(scenario.name)),
            seeds=tuple(plan.seeds),
            entrants=tuple(entry.entrant for entry in self._entries),
            skipped=tuple(skipped),
        )
        if (total := self.results.total_games) > MAX_GAMES:
            raise UserError(
                f"That makes {total:,} games, and the limit is {MAX_GAMES:,}. "
                "Use fewer teams or seeds."
            )
        self.reused = 0  # games that an earlier run had played

    @property
    def teams(self) -> list[Team]:
        """Under their names in the standings."""
        return [replace(entry.team, name=entry.entrant.name) for entry in self._entries]

    def play(
        self,
        crew: Crew,
        progress: Callable[[int], object] = lambda done: None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> Results:
        """Play the games that the folder lacks, and write what there is, however this ends."""
        # In rounds, with both sides together, so that a stopped run is as fair as it can be.
        count = len(self._entries)
        pairs = sorted(
            combinations(range(count), 2), key=lambda p: min(p[1] - p[0], count + p[0] - p[1])
        )
        fixtures = [
            (blue, red, seed)
            for seed in self.results.seeds
            for pair in pairs
            for blue, red in (pair, pair[::-1])
        ]
        field, teams = Blob.of(self.results.scenario), [entry.blob for entry in self._entries]
        jobs = [Job(play_game, (teams[b], teams[r], field), (seed,)) for b, r, seed in fixtures]
        keys = [job.key for job in jobs]
        journal = Journal(self.folder.journal, Outcome)

        def publish() -> None:
            games = tuple(
                Game(*fixture, journal.results[key])
                for fixture, key in zip(fixtures, keys, strict=True)
                if key in journal.results
            )
            standings = standings_of(len(teams), games)
            self.results = replace(self.results, games=games, standings=standings)
            self.folder.write(self.results)

        publish()  # so that a kill can't leave the tables of an earlier line-up
        self.folder.keep_teams({entry.blob.digest: entry.team for entry in self._entries})
        self.reused = len(self.results.games)
        try:
            run_jobs(jobs, journal, crew, progress, should_stop)
        finally:
            publish()
        return self.results
