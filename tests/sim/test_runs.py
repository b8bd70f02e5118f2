"""Run files and earlier versions."""

import contextlib
import json
import random
import zipfile

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim import commands as do
from drillyard_sim.errors import UserError
from drillyard_sim.files import pasts, runs, versions
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.kinds import describe, load_any
from drillyard_sim.files.runs import Desk, capture, load_newest_intact, load_run, save_run
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.soundness import check_snapshot
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.files.versions import earlier_versions, restore_version
from drillyard_sim.rules import RULES, STANDARD
from drillyard_sim.snapshots import world_arrays
from drillyard_sim.team import new_team
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from tests.sim.test_timeline import go_to, random_command


def small_training(ticks=600):
    training = Training(replace(shipped_scenario("seek"), population=8), seed=3)
    training.advance(ticks)
    return training


def saved(training, path, desk=None):
    save_run(capture(training, "Kept", desk), path)
    return path


def resumed(path):
    training, tick = load_run(path).resume(0)
    training.advance(tick - training.tick)
    return training


def repack(path, name, change):
    with zipfile.ZipFile(path) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    parts[name] = change(parts[name])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in parts.items():
            archive.writestr(each, data)


def test_a_run_resumes_exactly_with_its_undo_and_its_future(tmp_path):
    rng, training = random.Random(1), small_training(SNAPSHOT_TICKS - 300)
    for _ in range(150):
        with contextlib.suppress(UserError):
            training.send(random_command(rng, training))
        training.advance(rng.randint(1, 12))
        check_snapshot(training.moment(), world_arrays(training.world), training.first_team)
    end, last_hash = training.tick, training.state_hash()
    go_to(training, end - 200)
    again = resumed(saved(training, tmp_path / "a.run"))
    assert (again.state_hash(), again.chronicle) == (training.state_hash(), training.chronicle)
    assert again.team() == training.team()
    go_to(again, 100)
    for each in (training, again):
        go_to(each, end)
        assert each.state_hash() == last_hash
        each.undo()
        each.advance(300)
    assert (again.scenario, again.state_hash()) == (training.scenario, training.state_hash())


def test_a_capture_stays_as_it_was_taken(tmp_path):
    training = small_training()
    taken, team, state = capture(training, "Recruits"), training.team(), training.state_hash()
    training.send(do.Set("flag", (9, 9)))
    training.advance(2000)
    save_run(taken, tmp_path / "a.run")
    assert load_run(tmp_path / "a.run").team == team
    assert resumed(tmp_path / "a.run").state_hash() == state


@pytest.mark.parametrize("is_rewound", [False, True])
def test_another_release_goes_on_from_the_end_of_the_timeline(tmp_path, monkeypatch, is_rewound):
    training, desk = small_training(1300), Desk(drafts={"Mine": shipped_scenario("wall")})
    training.send(do.Set("flag", (9, 9)))
    team, scenario, chart = training.team(), training.scenario, training.history()
    if is_rewound:
        go_to(training, 100)
        training = resumed(saved(training, tmp_path / "rewound.run"))
    path = saved(training, tmp_path / "a.run", desk)
    with monkeypatch.context() as patch:
        patch.setattr(pasts, "ENGINE", "another")
        run, again = load_run(path), resumed(path)
        assert "can't be rewound" in describe(load_any(path))
    assert (run.past, run.desk, again.scenario, again.tick) == (None, desk, scenario, 1300)
    assert again.team() == replace(team, name="Kept")
    assert (again.chronicle, again.timeline.end) == (training.chronicle, 1300)
    np.testing.assert_equal(again.history(), chart)
    again.undo()
    assert again.scenario.flag is None
    again.advance(500)
    assert again.team().births > team.births
    assert resumed(saved(again, path)).state_hash() == again.state_hash()


def test_a_run_that_is_saved_as_it_catches_up_loses_nothing(tmp_path):
    training, path = small_training(300), tmp_path / "a.run"
    training.send(do.Set("flag", (9, 9)))
    behind, tick = load_run(saved(training, path)).resume(0)
    behind.advance(100)
    save_run(capture(behind, "Kept").at(tick), path)
    assert resumed(path).scenario == training.scenario
    assert resumed(path).state_hash() == training.state_hash()


@pytest.mark.parametrize("name", shipped("scenario"))
def test_what_the_engine_makes_of_a_shipped_scenario_is_sound(name):
    scenario = replace(shipped_scenario(name), lifetime=30).for_population(4)
    training = Training(scenario, new_team(4, rules=RULES.get(name, STANDARD)))
    training.advance(100)
    check_snapshot(training.moment(), world_arrays(training.world), training.first_team)


def test_a_long_firefight_keeps_its_past(tmp_path):
    training = Training(replace(shipped_scenario("turret"), population=4))
    training.advance(SNAPSHOT_TICKS)
    assert load_run(saved(training, tmp_path / "a.run")).note == ""


def test_damage_is_refused_or_harmless(tmp_path):
    path = saved(small_training(), tmp_path / "a.run")
    data, team, rng = path.read_bytes(), load_run(path).team, random.Random(0)
    places = [*rng.sample(range(len(data)), 60), *range(60), *range(len(data) - 200, len(data))]
    for place in places:
        path.write_bytes(data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :])
        with contextlib.suppress(UserError):
            assert load_run(path).team == team
    for content, message in ((b"", "empty"), (b"{}", "isn't a Drill"), (data[:-99], "cut short")):
        path.write_bytes(content)
        with pytest.raises(UserError, match=f"a.run: .*{message}"):
            load_run(path)


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("run.json", lambda data: json.dumps(json.loads(data) | {"version": 9}), "newer Drillyard"),
        ("scenario.json", lambda _: '{"lifetime": -1}', "damaged: lifetime"),
        ("desk.json", lambda _: bytes(2**21), "larger than the limit"),
    ],
)
def test_a_changed_part_is_named(tmp_path, monkeypatch, part, change, message):
    monkeypatch.setattr(runs, "MAX_FILE_BYTES", 2**21)
    path = saved(small_training(), tmp_path / "a.run")
    repack(path, part, change)
    with pytest.raises(UserError, match=message):
        load_run(path)


def test_a_run_that_is_too_large_sheds_its_past_and_still_loads(tmp_path, monkeypatch):
    training, path = small_training(SNAPSHOT_TICKS + 9), tmp_path / "a.run"
    starts = []
    for _ in range(3):
        past = load_run(saved(training, path)).past
        starts.append(past and past.timeline.start)
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        monkeypatch.setattr(runs, "MAX_FILE_BYTES", size + 2**16 - 1000)
    assert starts == [0, SNAPSHOT_TICKS, None]


def test_an_earlier_generation_stands_in_for_a_damaged_one(tmp_path):
    training, path = small_training(0), tmp_path / "a.run"
    for _ in range(5):
        training.advance(10)
        saved(training, path)
    assert len(earlier_versions(path)) == runs.GENERATIONS - 1
    path.write_bytes(b"PK")
    run, stood_in = load_newest_intact(path)
    assert (run.past.tick, stood_in) == (40, True)
    repack(saved(training, path), "run.json", lambda _: '{"format":"drillyard-run","version":9}')
    with pytest.raises(UserError, match="newer Drillyard"):
        load_newest_intact(path)


def test_saving_a_team_keeps_its_earlier_versions(tmp_path, monkeypatch):
    def names():
        return [load_team(each).name for each in (path, *earlier_versions(path))]

    def fail(*_):
        raise OSError("The disk is full")

    path, team = tmp_path / "a.team", new_team(2)
    for name in "ABBC":
        save_team(replace(team, name=name), path)
    assert names() == ["C", "B", "A"]
    restore_version(path, earlier_versions(path)[1])
    assert names() == ["A", "C", "B", "A"]
    with monkeypatch.context() as patch:
        patch.setattr(versions, "write_atomically", fail)
        with pytest.raises(UserError, match="disk is full"):
            save_team(team, path)
    assert names() == ["A", "C", "B", "A"]
    for number in range(30):
        save_team(replace(team, name=str(number)), path)
    assert names() == [str(29 - back) for back in range(1 + versions.MOST_VERSIONS)]
