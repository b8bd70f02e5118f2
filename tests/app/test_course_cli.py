import json
import os
import signal
from pathlib import Path

from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.files.examples import save_example
from drillyard_sim.files.teams import load_team
from tests.app.test_cli import drillyard  # noqa: F401 (a fixture)
from tests.sim.test_courses import an_example

COURSE = """seed = 4
[[stages]]
scenario = "seek"
set.population = 20
success = 0.5
seconds = 200
[[stages]]
scenario = "wall"
ticks = 500
"""


def test_a_course_trains_and_resumes_after_ctrl_c(drillyard, monkeypatch):  # noqa: F811
    def train(options=""):
        status, out, err = drillyard(f"train drill.toml --out a.team --json {options}")
        return status, json.loads(out), err

    Path("drill.toml").write_text(COURSE)
    whole = train()[1]
    first, second = (stage["end"] for stage in whole["stages"])
    assert whole["ticks"] == second == first + 500
    assert train("--seed 4")[1] == whole != train("--seed 0")[1]
    assert train("--ticks 100")[1]["ticks"] == 100

    advance = CoursePlayer.advance

    def interrupted_while_holding(player, ticks):
        while not player.held_ticks:
            advance(player, 100)
        os.kill(os.getpid(), signal.SIGINT)

    with monkeypatch.context() as patch:
        patch.setattr(CoursePlayer, "advance", interrupted_while_holding)
        status, stopped, _ = train()
    assert (status, stopped["stages"]) == (130, [])
    _, resumed, notes = train()
    assert f"Resuming from the checkpoint at tick {stopped['ticks']:,}" in notes
    assert resumed == whole


def test_coaching_from_the_command_line(drillyard):  # noqa: F811
    def fingerprint(options):
        line = f"train wall --out a.team --ticks 500 --population 10 --json {options}"
        return json.loads(drillyard(line)[1])["state_hash"]

    save_example(an_example(), Path("run.example"))
    assert len({*map(fingerprint, ["", "--advice Wall", "--example run"])}) == 3
    fingerprint("--milestone Début")
    assert [each.name for each in load_team(Path("a.team")).milestones] == ["Début"]

    Path("duel.toml").write_text('[[enemies]]\nkind = "red-team"\nat = [400, 600]')
    drillyard("train duel --ticks 10 --out a.team --rival-out red.team")
    assert load_team(Path("red.team")).brains != load_team(Path("a.team")).brains

    Path("bad.txt").write_text("always fire\nif wal_ahead > 0 then fire")
    for line, cause in {
        "train seek --out b.team --advice bad.txt": "bad.txt: line 2, column 4: unknown sense",
        "train seek --out b.team --rival-out c.team": "kind `red-team`",
        "train seek --out bad.txt --advice bad.txt": "also an input",
        "check bad.txt": "bad.txt: line 2, column 4: unknown sense",
    }.items():
        status, _, err = drillyard(line)
        assert (status, cause in err) == (1, True), err
    assert not Path("b.team").exists()

    Path("good.txt").write_text("always fire")
    status, out, _ = drillyard("check basic-training good.txt run.example selection")
    assert status == 0
    assert all(f"valid {kind}" in out for kind in ("course", "advice", "example", "experiment"))
