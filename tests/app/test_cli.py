import json
import signal
import subprocess
import sys
import time

import pytest

from drillyard_app.cli import main
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.runs import read_summary
from drillyard_sim.files.teams import load_team
from drillyard_sim.files.versions import earlier_versions
from drillyard_sim.training import SNAPSHOT_TICKS

DRILLYARD = [sys.executable, "-m", "drillyard_app"]


@pytest.fixture
def drillyard(tmp_path, monkeypatch, capsys):
    """Run a command in this process, and return its exit status, stdout and stderr."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["drillyard", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return (1, out, err + code) if isinstance(code, str) else (code, out, err)

    monkeypatch.chdir(tmp_path)
    return run


def test_train_exam_and_battle(drillyard):
    trained = json.loads(drillyard("train seek --out a.team --ticks 5000 --json")[1])
    assert trained["ticks"] == 5000
    assert trained["births"] > 200
    assert trained["success_rate"] > 0.8
    examined = json.loads(drillyard("exam a.team Seek --json")[1])
    assert (examined["lives"], examined["success_rate"] > 0.8) == (200, True)
    assert json.loads(drillyard("exam a.team seek --unseen 3 --json")[1])["lives"] == 150
    drillyard("train seek --out a.team --ticks 0")
    fought = json.loads(drillyard("battle a.team marksmen --json")[1])
    assert (fought["winner"], fought["red_score"] > fought["blue_score"]) == ("red", True)
    assert "marksmen (red) beat a (blue)" in drillyard("battle a.team marksmen")[1].lower()


def test_a_new_team_may_start_from_one_link(drillyard, tmp_path):
    drillyard("train seek --out a.team --ticks 0 --start one-link")
    assert load_team(tmp_path / "a.team").gene_count == 50


def test_training_goes_on_from_a_team_at_another_size(drillyard, tmp_path):
    drillyard("train wall --team rushers --out b.team --ticks 600 --population 70")
    team = load_team(tmp_path / "b.team")
    assert len(team.brains) == 70
    assert team.trained_ticks == load_team(shipped("team")["rushers"]).trained_ticks + 600


def test_another_process_gives_the_same_hash_and_loads_no_graphics(drillyard, tmp_path):
    line = "train turret --out a.team --ticks 10000 --seed 7 --json"
    traced = [sys.executable, "-X", "importtime", *DRILLYARD[1:], *line.split()]
    other = subprocess.run(traced, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(other.stdout) == json.loads(drillyard(line)[1])
    assert "pymunk" in other.stderr
    assert not any(name in other.stderr for name in ("arcade", "imgui", "Exception"))


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process there")
def test_help_imports_nothing_heavy():
    traced = [sys.executable, "-X", "importtime", *DRILLYARD[1:], "train", "--help"]
    result = subprocess.run(traced, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "--population" in result.stdout
    assert "typer" in imported
    assert imported.isdisjoint(["numpy", "numba", "msgspec", "pymunk", "pydantic", "rich", "PIL"])


def test_ctrl_c_keeps_what_was_learned(tmp_path):
    command = [*DRILLYARD, "train", "seek", "--out", "a.team", "--ticks", "999999999", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        assert process.stderr.readline().startswith("Training")
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate()
    assert process.returncode == 130
    assert load_team(tmp_path / "a.team").trained_ticks == json.loads(out)["ticks"] > 0


def test_a_killed_training_resumes_and_ends_as_an_unbroken_one(drillyard, tmp_path):
    command = [*DRILLYARD, "train", "turret", "--out", "a.team", "--ticks", "999999999"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        try:
            # A checkpoint resumes from its last snapshot, so wait for one that isn't the first.
            while process.poll() is None and checkpoint_tick(tmp_path) < SNAPSHOT_TICKS:
                time.sleep(0.1)
        finally:
            process.kill()
    (checkpoint,) = tmp_path.glob(".a.team.checkpoint/*.run")
    assert "a valid run, a in Turret" in drillyard(f"check {checkpoint.relative_to(tmp_path)}")[1]
    line = f"train turret --ticks {checkpoint_tick(tmp_path) + 500} --json --out"
    _, resumed, notes = drillyard(f"{line} a.team")
    assert "Resuming" in notes
    assert json.loads(resumed) == json.loads(drillyard(f"{line} b.team --name a")[1])
    assert load_team(tmp_path / "a.team") == load_team(tmp_path / "b.team")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.team", "b.team"]


def checkpoint_tick(folder):
    paths = folder.glob(".a.team.checkpoint/*.run")
    return max((read_summary(path).trained_ticks for path in paths), default=0)


def test_training_over_a_team_keeps_its_earlier_version(drillyard, tmp_path):
    for ticks in (10, 20):
        drillyard(f"train seek --out a.team --ticks {ticks}")
    (earlier,) = earlier_versions(tmp_path / "a.team")
    assert load_team(earlier).trained_ticks == 10


def test_everything_shipped_is_valid(drillyard):
    names = shipped("scenario") | shipped("team")
    assert drillyard(f"check {' '.join(names)}")[0] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check seek bad.toml", "bad.toml: line 1: unknown key `spwan`"),
        ("train sek --out a.team", "Did you mean seek?"),
        ("train seek --out .", "folder"),
        ("train seek --out bad.toml/a.team", "written"),
        ("train good.toml --out good.toml", "also an input"),
        ("train seek --out a.team --population 1", "--population"),
        ("exam bad.toml seek", "bad.toml: this isn't a Drillyard team"),
        ("exam rushers sandbox", "no [goal]"),
        ("battle rushers marksmen --map missing.toml", "missing.toml"),
        ("check bad.run", "bad.run: this isn't a Drillyard run"),
        ("missing.team", "missing.team"),
    ],
)
def test_a_mistake_gets_a_message(drillyard, tmp_path, line, message):
    (tmp_path / "bad.toml").write_text("spwan = [1, 1]")
    (tmp_path / "bad.run").write_text("spwan = [1, 1]")
    (tmp_path / "good.toml").write_text("lifetime = 99")
    code, _, err = drillyard(line)
    assert code != 0
    assert message in err
