"""What goes wrong round a command loses nothing, and is told."""

import errno
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from drillyard_app.cli import output
from drillyard_sim import warmup
from drillyard_sim.errors import UserError
from drillyard_sim.files import disk
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.teams import load_team
from rtneat.atomic import replace_content
from rtneat.cache import CORE, cache_folder, cache_root, sealed
from tests.app.test_cli import drillyard as drillyard
from tests.benchmarks import kills

ON_POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, pipes and modes")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DRILLYARD_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / "home"


@pytest.fixture
def full(monkeypatch):
    """Nothing can be written under the folders in this list."""

    def write(path, data):
        if any(path.absolute().is_relative_to(folder) for folder in folders):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace_content(path, data)

    folders = []
    monkeypatch.setattr(disk, "replace_content", write)
    return folders


@ON_POSIX
def test_a_kill_leaves_the_old_or_the_new_file():
    def run(trial, subject):
        return pool.submit(trial, subject, 5, random.Random(0), ways=(True,)).result()

    # A trial forks, and a fork of a process that has had a window open may hang.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for subject in (kills.team, kills.checkpoint, kills.weapons):
            tally = run(kills.trial, subject)
            assert (tally["caught"], tally["broken"]) == (5, 0)
        assert run(kills.control, kills.team)["broken"]


def test_only_old_drafts_are_swept(tmp_path):
    for name, age in {
        ".0123456789ab.draft": 999,
        ".ba9876543210.draft": 0,
        ".my.draft": 999,
    }.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    replace_content(tmp_path / "a", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {"a", ".ba9876543210.draft", ".my.draft"}


@ON_POSIX
def test_a_save_respects_what_it_would_replace(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="ordinary file"):
        replace_content(pipe, b"new")
    (private := tmp_path / "private").touch(0o600)
    replace_content(private, b"new")
    assert private.stat().st_mode & 0o777 == 0o600
    monkeypatch.setattr(os, "access", lambda *_: False)  # as root may write anything
    with pytest.raises(OSError, match="read-only"):
        replace_content(private, b"newer")


def test_a_team_that_cannot_be_written_is_saved_elsewhere(drillyard, full, tmp_path, home):
    full.append(tmp_path / "out")
    status, _, err = drillyard("train seek --out out/a.team --ticks 50")
    (spare,) = home.glob("*/a.team")
    assert (status, load_team(spare).trained_ticks) == (1, 50)
    assert f"out/a.team: No space left on device. It is saved as {spare}" in err


def test_a_sparred_team_is_too_and_its_journal_stays(drillyard, full, tmp_path, home):
    full.append(tmp_path / "a.team")
    status, _, err = drillyard("spar --against rushers --out a.team --army 1 --matches 10 --jobs 1")
    (spare,) = home.glob("*/a.team")
    assert (status, load_team(spare).name) == (1, "a")
    assert str(spare) in err
    assert (tmp_path / ".a.team.sparring").exists()


def test_with_no_room_anywhere_a_terminal_waits_for_some(full, tmp_path, monkeypatch):
    full.append(tmp_path)
    files = {tmp_path / "a": lambda path: disk.write_atomically(path, b"new")}
    monkeypatch.setattr(os, "isatty", lambda _: False)
    with pytest.raises(UserError, match="anywhere else"):
        output.deliver(files)
    monkeypatch.setattr(os, "isatty", lambda _: True)
    monkeypatch.setattr(sys.stdin, "readline", lambda: full.clear() or "\n")
    output.deliver(files)
    assert (tmp_path / "a").read_bytes() == b"new"
    assert not list(tmp_path.rglob("*rescued*"))


@ON_POSIX
def test_closed_pipes_stop_no_work(drillyard, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with (
        os.fdopen(os.dup(writing), "w") as out,
        os.fdopen(writing, "w") as err,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stderr", err)
        patch.setattr(output, "_SECONDS_BETWEEN_LINES", 0)
        assert drillyard("train seek --out a.team --ticks 50")[0] == 0
    assert load_team(tmp_path / "a.team").trained_ticks == 50


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("battle mine rushers --replay mine.team", "also an input"),
        ("battle rushers own --replay home/teams/own.team", "also an input"),
        ("battle rushers swarm --replay mine.team", "another kind of file"),
        ("battle rushers swarm --replay games.csv", "another kind of file"),
        ("train seek --out tips.txt", "another kind of file"),
        ("train seek --advice tips --out tips.txt", "also an input"),
        ("train duel --team mine --out a.team --rival-out home/../mine.team", "also an input"),
        ("spar --against mine --out mine.team", "also an input"),
        ("tournament rushers swarm --out .", "games.csv: this isn't from a tournament"),
        ("experiment selection --out .", "aren't an experiment's"),
        (f"train seek --out {'long' * 99}.team", "long"),
    ],
)
def test_no_other_file_is_replaced(drillyard, tmp_path, home, line, message):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    (home / "teams").mkdir(parents=True)
    for name in ("mine.team", "home/teams/own.team"):
        shutil.copy(shipped("team")["rushers"], name)
    shutil.copy(shipped("advice")["seek"], "tips.txt")
    Path("games.csv").write_text("mine")
    before = files()
    status, _, err = drillyard(line)
    assert (status, files()) == (1, before)
    assert message in err


def test_a_damaged_cache_is_not_warm(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert "happens once" in warmup.prepare()
    (kernel := cache_folder(CORE) / "a.kernel").write_bytes(sealed(b"code"))
    warmup._mark_warm()
    assert warmup.is_warm()
    kernel.write_bytes(kernel.read_bytes()[:-1])
    assert not warmup.is_warm()
    assert "damaged" in warmup.prepare()


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    assert f"can't be kept in {tmp_path / 'file'}" in warmup.prepare()
    assert cache_root().is_dir()
