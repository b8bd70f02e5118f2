import csv
import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files.teams import save_team
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.rules import RULES
from drillyard_sim.team import new_team
from drillyard_sim.tournament.entries import enrol
from drillyard_sim.tournament.folder import ResultsFolder
from drillyard_sim.tournament.ratings import bradley_terry
from drillyard_sim.tournament.round_robin import Plan, RoundRobin
from tests.sim.helpers import chargers, snipers, wired_team


@pytest.fixture(autouse=True)
def teams(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    armed = chargers(fire={"on_target": 5})
    for name, team in {"armed": armed, "idle": wired_team(), "snipers": snipers()}.items():
        save_team(replace(team, name=name), Path(f"teams/{name}.team"))


def contest(out="out", seeds=2, *more):
    return RoundRobin(Plan([Path("teams"), *map(Path, more)], Path(out), range(seeds), army=4))


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_result_depends_on_neither_workers_nor_stops_and_a_changed_team_plays_again():
    whole = contest("whole").play(Crew(1))
    assert len(whole.games) == 12
    assert whole.entrants[whole.standings[-1].entrant].name == "idle"
    assert ResultsFolder(Path("whole")).read() == whole

    counts = [0]
    assert len(contest().play(Crew(2), counts.append, lambda: counts[-1] >= 5).games) == 5
    assert len(rows("out/games.csv")) == 5
    resumed = contest()
    resumed.play(Crew(2))
    assert resumed.reused == 5
    for name in ("games.csv", "standings.csv", "index.html"):
        assert Path("out", name).read_bytes() == Path("whole", name).read_bytes()

    save_team(replace(chargers(), name="idle"), Path("teams/idle.team"))
    kept = contest().play(Crew(), should_stop=lambda: True)
    assert {(game.blue, game.red) for game in kept.games} == {(0, 2), (2, 0)}
    assert len(list(Path("out/entrants").iterdir())) == 3


def test_bad_files_and_other_rules_are_skipped_and_duplicates_flagged():
    Path("teams/broken.team").write_text("{")
    save_team(new_team(2, rules=RULES["opennero-2011"]), Path("teams/a-stranger.team"))
    save_team(replace(snipers(), name="snipers"), Path("more/snipers.team"))
    entries, skipped = enrol([Path(name) for name in ("teams", "more", "gone", "teams/idle.team")])
    names = ["armed", "idle", "snipers (teams/snipers.team)", "snipers (more/snipers.team)"]
    assert [entry.entrant.name for entry in entries] == names
    assert [entry.entrant.duplicate_of for entry in entries] == ["", "", names[3], names[2]]
    for cause in ("broken.team: the team is damaged", "the opennero-2011 rules", "gone: ", "once"):
        assert any(cause in message for message in skipped)
    with pytest.raises(UserError, match="needs two teams"):
        RoundRobin(Plan([Path("more")], Path("out"), [0]))


def test_a_long_page_compares_only_the_best_and_says_so(monkeypatch):
    monkeypatch.setattr("drillyard_sim.tournament.reports._MOST_HEAD_TO_HEAD", 2)
    contest("out", 1).play(Crew(1))
    page = Path("out/index.html").read_text("utf-8")
    assert "the best 2 teams" in page
    assert page.count(" against ") == 2


def test_names_stay_text():
    name = '=SUM(1,"2")<script>alert(1)</script>{{ 7 * 7 }}'
    save_team(replace(chargers(), name=name), Path("@odd.team"))
    contest("out", 1, "@odd.team").play(Crew(1))
    game = rows("out/games.csv")[-1]
    assert (game["blue_name"], game["blue_file"]) == (f"'{name}", "./@odd.team")
    assert f"'{name}" in [row["name"] for row in rows("out/standings.csv")]
    page = Path("out/index.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt;{{ 7 * 7 }}" in page
    assert not any(mark in page for mark in ("<script", "src=", "href="))


@pytest.mark.parametrize("name", ["games.csv", "index.html", "tournament.json", "journal.jsonl"])
def test_an_unrelated_file_is_never_overwritten(name):
    Path("out").mkdir()
    Path("out", name).write_text("mine")
    with pytest.raises(UserError, match=name):
        contest().play(Crew(1))
    assert [path.read_text() for path in Path("out").iterdir()] == ["mine"]


def test_the_intervals_cover_the_true_ratings():
    rng, truth = np.random.default_rng(0), np.linspace(1200, 1800, 8)
    chance = 1 / (1 + 10 ** ((truth[None, :] - truth[:, None]) / 400))
    covered = []
    for _ in range(200):
        wins = np.triu(rng.binomial(10, chance), 1)
        ratings, margins = bradley_terry(wins + np.tril(10 - wins.T, -1).astype(float))
        covered.append(abs(ratings - truth) <= margins)
    assert 0.93 < np.mean(covered) < 0.97


def test_an_unbeaten_team_has_a_finite_rating():
    ratings, margins = bradley_terry(np.triu(np.full((30, 30), 2000.0), 1))
    assert np.isfinite([ratings, margins]).all()
    assert (np.diff(ratings) < 0).all()


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers on loopback, in a folder where the teams' paths lead nowhere."""
    distributed = pytest.importorskip("distributed")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    with ExitStack() as stack:

        def launch(role, *options):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options]
            command += ["--host", "127.0.0.1", "--scheduler-file", "scheduler.json"]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(subprocess.Popen(command, cwd=elsewhere))
            stack.callback(process.kill)
            return process

        scheduler = launch("scheduler", "--port", "0")
        options = "--no-nanny", "--nthreads", "1", "--local-directory", "."
        workers = [launch("worker", *options) for _ in range(2)]
        card = elsewhere / "scheduler.json"
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler, workers


def test_dask_gives_the_same_games_though_a_worker_is_killed(cluster):
    address, scheduler, workers = cluster

    def kill(process, after):
        return lambda done: done >= after and process.kill()

    results = contest(seeds=6).play(Crew(scheduler=address), kill(workers[0], 10))
    assert workers[0].wait() != 0
    assert results == contest("local", 6).play(Crew(1))

    with pytest.raises(UserError, match="connection to the scheduler was lost"):
        contest(seeds=50).play(Crew(scheduler=address), kill(scheduler, 40))
    assert len(rows("out/games.csv")) >= 40


def test_a_table_that_the_teacher_added_to_outlives_the_next_run(caplog):
    contest(seeds=1).play(Crew(1))
    marked = Path("out/standings.csv").read_bytes().replace(b"rank", b"mark,rank")
    Path("out/standings.csv").write_bytes(marked)
    contest(seeds=2).play(Crew(1))
    [kept] = Path("out").glob("*edited*")
    assert (kept.name, kept.read_bytes()) == ("standings (edited).csv", marked)
    assert kept.name in caplog.text
    assert "mark" not in rows("out/standings.csv")[0]


def test_entries_that_are_misnamed_or_packed_are_reported():
    Path("teams/idle.team").rename("teams/Paul")
    Path("teams/late.zip").write_bytes(b"PK\x03\x04")
    Path("teams/essay.md").write_text("On teams")
    paul, late = contest().results.skipped
    assert "Paul" in paul and ".team" in paul
    assert "late.zip" in late and "unpack" in late


def test_another_kind_of_run_keeps_its_journal():
    Path("study").mkdir()
    Path("study/journal.jsonl").write_text("")
    with pytest.raises(UserError, match=r"journal\.jsonl"):
        contest("study")
