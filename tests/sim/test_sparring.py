import dataclasses
from collections import Counter
from concurrent.futures import Future

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import decode_team, encode_team, save_team
from drillyard_sim.jobs.job import Blob
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.rules import RULES, STANDARD
from drillyard_sim.scenario import Scenario
from drillyard_sim.sparring import session
from drillyard_sim.sparring.bouts import Bout, fight
from drillyard_sim.sparring.folder import SparringFolder
from drillyard_sim.sparring.league import League
from drillyard_sim.sparring.planning import Request, draw_up
from drillyard_sim.sparring.session import GENERATION_MATCHES, Plan, Sparring
from drillyard_sim.sparring.stable import SIZE, Stable
from drillyard_sim.sparring.verdict import verdict
from drillyard_sim.team import Squad, new_team
from tests.sim.helpers import snipers, wired_team

RING = Scenario(size=(200, 200), spawn=(100, 50), red_spawn=(100, 150), army=2, hit_points=1)


class Here(Crew):
    """Does the jobs in this process, and keeps a list of them."""

    capacity = 1

    def __init__(self):
        self.jobs = []

    def hire(self):
        return self

    def submit(self, job):
        self.jobs.append(job)
        future = Future()
        future.set_result(job.function(*(blob.data for blob in job.blobs), *job.arguments))
        return future

    def collect(self, finished):
        return finished.result()

    def close(self):
        pass


def toss(contender, opponent, scenario, seed):
    """In place of a battle, where only the bookkeeping is tested."""
    return Bout((sum(contender) + seed) % 3 / 2, 0.0, 0.0)


def army(*sizes):
    team = snipers(len(sizes))
    brains = tuple(replace(brain, squad=number) for number, brain in enumerate(team.brains))
    return replace(team, brains=brains, squads=tuple(Squad(f"S{n}", n) for n in sizes))


def test_the_league_draws_hard_opponents_most_often_and_forgets_none():
    teams = [replace(snipers(), name=name) for name in ("easy", "even", "hard")]
    league = League(teams, np.random.default_rng(0))
    for opponent, points in list(zip(league.given, (1, 0.5, 0), strict=True)) * 30:
        opponent.note(points)
    draws = Counter(each.name for _ in range(50) for each in league.draw(10))
    assert draws["hard"] > 1.5 * draws["even"] > 4 * draws["easy"] > 0


def test_the_champion_that_is_beaten_most_surely_makes_room():
    league = League([snipers()], np.random.default_rng(0))
    for number in range(9):
        league.admit(replace(snipers(), name=str(number)))
        league.champions[-1].note(number == 3)
    assert [each.name for each in league.champions] == list("01245678")


def test_past_champions_are_fought_but_not_in_the_fresh_games(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "fight", toss)
    sparring, crew = Sparring(Plan([snipers()], RING, 900), tmp_path / "journal"), Here()
    result, given = sparring.run(crew), Blob.of(snipers())
    contenders = {job.blobs[0] for job in crew.jobs[: 5 * GENERATION_MATCHES]}
    champions = {job.blobs[1] for job in crew.jobs} - {given}
    assert champions
    assert champions <= contenders
    assert len(crew.jobs) <= result.matches == 900

    fresh, earlier = crew.jobs[-result.fresh_games :], crew.jobs[: -result.fresh_games]
    assert {job.blobs[:2] for job in fresh} == {(Blob.of(result.best), given)}
    assert not {job.arguments for job in fresh} & {job.arguments for job in earlier}
    wins = sum(toss(job.blobs[0].data, b"", b"", *job.arguments).points == 1 for job in fresh)
    assert f"won {wins} of {len(fresh)} fresh games" in verdict(result)


@pytest.mark.parametrize("matches", [10, 33, 133, 300])
def test_exactly_the_matches_asked_for_are_fought(tmp_path, monkeypatch, matches):
    monkeypatch.setattr(session, "fight", toss)
    crew = Here()
    Sparring(Plan([snipers()], RING, matches), tmp_path / "journal").run(crew)
    assert len(crew.jobs) == matches


def test_each_squad_has_a_brain_of_its_own_and_an_army_keeps_its_squads():
    teams = Stable(STANDARD, 3, seed=0).next_generation()
    assert len({Blob.of(brain.genome) for team in teams for brain in team.brains}) == 3 * SIZE
    assert [squad.soldiers for squad, _ in teams[0].muster(9)] == [3, 3, 3]
    large = army(*range(1, 11))
    team = Stable(large, None, seed=0).next_generation()[0]
    assert decode_team(encode_team(team).decode()).squads == large.squads
    assert len(Stable(large, 2, seed=0).next_generation()[0].squads) == 2


def test_a_squad_with_no_soldier_is_refused(tmp_path):
    save_team(snipers(), tmp_path / "a.team")
    for asked in ({"squads": 5}, {"team": army(47, 1, 2)}):
        with pytest.raises(UserError, match="An army of 4 has soldiers for only"):
            draw_up(Request([tmp_path], 10, army=4, **asked))


def test_the_team_to_start_from_decides_the_rules(tmp_path):
    old = new_team(2, rules=RULES["opennero-2011"])
    for name, team in {"a": snipers(), "b": snipers(3), "c": old}.items():
        save_team(team, tmp_path / f"{name}.team")
    plan, skipped = draw_up(Request([tmp_path], 10, team=old))
    assert (plan.opponents, len(skipped)) == ([old], 2)
    assert plan.field == shipped_scenario("opennero-2011")


def test_a_stopped_sparring_resumes_to_the_same_end_without_its_sources(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "fight", toss)
    save_team(snipers(), source := tmp_path / "a.team")
    whole, parted = SparringFolder(tmp_path / "whole"), SparringFolder(tmp_path / "parted")
    for folder in (whole, parted):
        folder.create(Request([source], 300, seed=3, team=army(1, 1), scenario=RING))
    source.unlink()
    whole.spar(Here(), lambda record: None, lambda: False)
    crew = Here()
    parted.spar(crew, lambda record: None, lambda: len(crew.jobs) >= 150)
    assert parted.read().standing.best
    assert not parted.read().standing.is_complete
    parted.spar(crew, lambda record: None, lambda: False)
    assert len(crew.jobs) == 300
    assert parted.read() == whole.read()
    assert [matches for matches, _ in whole.read().history] == [132, 264]


def test_breeding_outshoots_the_best_of_the_first_generation(tmp_path, monkeypatch):
    monkeypatch.setitem(RULES, "standard", dataclasses.replace(STANDARD, battle_ticks=200))
    dummies, field, bests = wired_team(), replace(RING, army=1, hit_points=20), []
    sparring = Sparring(Plan([dummies], field, 440), tmp_path / "journal")
    result = sparring.run(Here(), lambda standing: bests.append(standing.best))

    def dealt(team):
        blobs = [Blob.of(each).data for each in (team, dummies, field)]
        return sum(fight(*blobs, seed).dealt for seed in range(20))

    assert dealt(result.best) > 1.3 * dealt(next(filter(None, bests))) > 0
