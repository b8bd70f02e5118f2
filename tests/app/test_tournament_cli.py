import csv
import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.app.test_cli import DRILLYARD, drillyard  # noqa: F401 (a fixture)

TOURNAMENT = "tournament marksmen rushers --out cup --army 6"


def test_a_row_plays_again_as_a_battle(drillyard, tmp_path):  # noqa: F811
    status, out, err = drillyard(f"{TOURNAMENT} missing.team --map pillars --seed 5 --json")
    assert (status, json.loads(out)["games"]) == (0, 4)
    assert "Skipped missing.team" in err
    with (tmp_path / "cup" / "games.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["seed"] for row in rows] == ["5", "5", "6", "6"]
    for row in rows:
        line = "battle {blue_name} {red_name} --seed {seed} --army {army}".format(**row)
        fought = json.loads(drillyard(f"{line} --map pillars --json")[1])
        for key in ("blue_score", "red_score", "winner", "ticks"):
            assert str(fought[key]) == row[key]


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_a_killed_run_resumes_and_ctrl_c_keeps_what_was_done(tmp_path):
    command = [*DRILLYARD, *f"{TOURNAMENT} --seeds 2000 --jobs 1 --json".split()]
    journal = tmp_path / "cup" / "journal.jsonl"

    def end_after(games, how):
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as run:
            while not journal.exists() or journal.read_bytes().count(b"]]") < games:
                assert run.poll() is None
                time.sleep(0.02)
            workers = psutil.Process(run.pid).children()
            run.send_signal(how)
            out = run.communicate(timeout=60)[0]
        while any(map(is_working, workers)):
            time.sleep(0.02)
        return run.returncode, out

    end_after(3, signal.SIGKILL)
    kept = journal.read_bytes().count(b"]]")
    status, out = end_after(kept + 2, signal.SIGINT)
    facts = json.loads(out)
    assert (status, facts["reused"], facts["complete"]) == (130, kept, False)
    assert len((tmp_path / "cup" / "games.csv").read_bytes().splitlines()) == facts["games"] + 1


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
