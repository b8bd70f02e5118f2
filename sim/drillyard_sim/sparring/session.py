"""Sparring from start to finish. The results decide its course, so their journal resumes it."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.runner import Crew, StandingCrew, run_jobs
from drillyard_sim.scenario import Scenario
from drillyard_sim.sparring.bouts import Bout, fight
from drillyard_sim.sparring.league import League, Opponent
from drillyard_sim.sparring.stable import SIZE, Stable
from drillyard_sim.team import Team, check_same_rules

# Each heat of a generation: how many of the best so far take part, and the bouts that each fights.
_HEATS = (SIZE, 1), (20, 2), (12, 3), (6, 4)
GENERATION_MATCHES = sum(entrants * bouts for entrants, bouts in _HEATS)
_GENERATIONS_PER_CHAMPION = 5
_FINALISTS = 8
_FINAL_SHARE, _CHECK_SHARE = 0.06, 0.02  # of the matches
_LEAST_CHECK = 2
LEAST_MATCHES = 10


class Plan(NamedTuple):
    opponents: Sequence[Team]
    field: Scenario
    matches: int
    seed: int = 0
    team: Team | None = None  # to start from
    squads: int | None = None


class Standing(NamedTuple):
    matches: int
    generation: int
    best: Team | None
    win_rate: float | None  # against the given teams: lately, or at the end in fresh matches
    points: list[tuple[str, float]]  # what the best have lately scored against each given team
    is_complete: bool = False
    fresh_games: int = 0  # behind the final win rate; they had no part in choosing the team


def journal_beside(team_file: Path) -> Path:
    return team_file.with_name(f".{team_file.name}.sparring")


class _StoppedError(Exception):
    pass


class Sparring:
    def __init__(self, plan: Plan, journal: Path) -> None:
        if not plan.opponents:
            raise UserError("There is no team to spar against.")
        if plan.matches < LEAST_MATCHES:
            raise UserError(f"Sparring needs at least {LEAST_MATCHES} matches.")
        for opponent in plan.opponents:
            check_same_rules(plan.team or plan.opponents[0], opponent)
        self._plan, self._field = plan, Blob.of(plan.field)
        self._journal = Journal(journal, Bout)
        self._rng = np.random.default_rng(plan.seed)
        self._league = League(plan.opponents, self._rng)
        self._stable = Stable(plan.team or plan.opponents[0].rule_set, plan.squads, plan.seed)
        self._winners: list[Team] = []  # of the latest generations
        self.standing = Standing(0, 0, None, None, [])

    def run(
        self,
        crew: Crew,
        progress: Callable[[Standing], object] = lambda standing: None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> Standing:
        self._progress, self._should_stop = progress, should_stop
        matches = self._plan.matches
        check = max(_LEAST_CHECK, int(matches * _CHECK_SHARE))
        evolving = matches - check - int(matches * _FINAL_SHARE)
        with StandingCrew(crew) as self._crew, contextlib.suppress(_StoppedError):
            while not self._winners or self._left(evolving) >= GENERATION_MATCHES:
                self._run_generation(self._left(evolving))
            self._run_final(self._left(matches - check))
            [bouts] = self._play(self._winners[-1:], self._in_turn(self._left(matches)))
            wins = float(np.mean([bout.points == 1 for bout in bouts]))
            self.standing = self.standing._replace(
                win_rate=wins, is_complete=True, fresh_games=len(bouts)
            )
        return self.standing

    def _left(self, matches: int) -> int:
        return matches - self.standing.matches

    def _play(self, teams: Sequence[Team], opponents: Sequence[Opponent]) -> list[list[Bout]]:
        """All the teams fight the same battles, so that luck counts for less."""
        first_seed, before = int(self._rng.integers(2**40)), self.standing.matches
        jobs = [
            Job(fight, (contender, opponent.blob, self._field), (seed,))
            for contender in map(Blob.of, teams)
            for seed, opponent in enumerate(opponents, first_seed)
        ]

        def show(done: int) -> None:
            self.standing = self.standing._replace(matches=before + done)
            self._progress(self.standing)

        results = run_jobs(jobs, self._journal, self._crew, show, self._should_stop)
        if len(bouts := [bout for bout in results if bout]) < len(jobs):
            raise _StoppedError
        return [
            bouts[start : start + len(opponents)] for start in range(0, len(jobs), len(opponents))
        ]

    def _run_generation(self, most_matches: int) -> None:
        """A race: only the better go on after each heat, so most matches tell those apart."""
        teams = self._stable.next_generation()
        worths, heats = np.zeros(SIZE), np.zeros(SIZE)
        opponents = iter(self._league.draw(sum(bouts for _, bouts in _HEATS)))
        records: list[list[tuple[Opponent, Bout]]] = [[] for _ in teams]
        for entrants, bouts in _HEATS:
            racing = np.lexsort((-worths, -heats))[: min(entrants, most_matches // bouts)]
            most_matches -= len(racing) * bouts
            drawn = [next(opponents) for _ in range(bouts)]
            results = self._play([teams[each] for each in racing], drawn)
            for each, result in zip(racing, results, strict=True):
                worths[each] += sum(bout.worth for bout in result)
                heats[each] += 1
                records[each] += zip(drawn, result, strict=True)
        order = np.lexsort((-worths, -heats))
        self._stable.judge((-order.argsort()).tolist())
        for opponent, bout in (pair for each in order[:4] for pair in records[each]):
            opponent.note(bout.points)
        self._crown(teams[order[0]])

    def _crown(self, winner: Team) -> None:
        generation = self.standing.generation + 1
        self._winners = [*(each for each in self._winners if each != winner), winner][-_FINALISTS:]
        if generation % _GENERATIONS_PER_CHAMPION == 0:
            self._league.admit(winner)
        points = [(each.name, each.points) for each in self._league.given]
        self.standing = self.standing._replace(
            generation=generation,
            best=self._finished(winner),
            win_rate=float(np.mean([score for _, score in points])),
            points=points,
        )

    def _run_final(self, matches: int) -> None:
        """The latest winners race against the given teams, and half leave after each round."""
        teams, worths = self._winners, np.zeros(len(self._winners))
        for rounds_left in range((len(teams) - 1).bit_length(), 0, -1):
            if bouts := matches // rounds_left // len(teams):
                matches -= bouts * len(teams)
                results = self._play(teams, self._in_turn(bouts))
                worths += [sum(bout.points + bout.worth for bout in each) for each in results]
            kept = worths.argsort(kind="stable")[len(teams) // 2 :]
            teams, worths = [teams[each] for each in kept], worths[kept]
        self._winners = teams
        self.standing = self.standing._replace(best=self._finished(teams[-1]))

    def _in_turn(self, count: int) -> list[Opponent]:
        """Each given team as often as any other, twice running so that it is met on both sides."""
        given = self._league.given
        order = self._rng.permutation(len(given))
        return [given[order[turn // 2 % len(given)]] for turn in range(count)]

    def _finished(self, team: Team) -> Team:
        """With the sizes of its squads in soldiers."""
        if not team.squads:
            return team
        mustered = team.muster(self._plan.field.army)  # `draw_up` has seen that each gets a soldier
        return replace(team, squads=tuple(squad for squad, _ in mustered))
