"""Run files whose checksums hold, but whose content no run could have."""

import json
import zipfile

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim import commands as do
from drillyard_sim.errors import UserError
from drillyard_sim.files.runs import load_run
from drillyard_sim.files.soundness import check_snapshot
from drillyard_sim.files.teams import decode_team, encode_team
from drillyard_sim.files.weapons import shipped_weapons
from drillyard_sim.scenario import Enemy, Fitness, Goal, Scenario
from drillyard_sim.snapshots import world_arrays
from drillyard_sim.timeline import Snapshot
from drillyard_sim.training import Training
from tests.sim.helpers import snipers
from tests.sim.test_runs import repack, resumed, saved


@pytest.fixture
def training():
    """With volleys in the air, and enemies of every controller."""
    enemies = (
        Enemy(kind="patrol", at=(50, 150), waypoints=((150, 150),), id=1),
        Enemy(kind="turret", at=(100, 170), weapon=shipped_weapons()[0], id=2),
        Enemy(kind="soldier", at=(150, 100), team="guards", id=3),
    )
    scenario = Scenario(
        size=(200, 200),
        population=4,
        lifetime=30,
        flag=(20, 20),
        goal=Goal(reach="flag", keep="enemy"),
        fitness=Fitness(approach_flag=1),
        enemies=enemies,
        teams={"guards": snipers()},
    )
    training = Training(scenario, seed=1)
    training.send(do.Arm(shipped_weapons()[1]))
    training.advance(1230)
    return training


def test_any_value_in_a_snapshot_is_refused_or_plays_on_safely(training):
    """The suite's kernels check their indices, so one that escapes raises."""
    moment, arrays = training.moment(), world_arrays(training.world)
    fields = [(name, key) for name, each in arrays.items() for key in each.dtype.names or [...]]
    refusals = 0
    for name, key in fields:
        is_float = arrays[name][key].dtype.kind == "f"
        for value in (-(10**9), 10**9, np.nan if is_float else 99):
            spoilt = arrays | {name: arrays[name].copy()}
            spoilt[name][key] = np.array(value).astype(spoilt[name][key].dtype)
            try:
                check_snapshot(moment, spoilt, training.first_team)
            except ValueError:
                refusals += 1
                continue
            training.restore(Snapshot(moment, spoilt))
            training.world.advance(35)
            training.world.frame()
            decode_team(encode_team(training.team()).decode())
    assert len(fields) < refusals < 3 * len(fields)


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("armies.count", ..., 5),
        ("armies.brain", ..., 4),
        ("armies.volley_pattern", ..., 8),
        ("arena.move_count", ..., 65),
        ("arena.open_steps", ..., 255),
        ("pool0.genes", "source", 26),
        ("pool0.species", "headcount", 1),
    ],
)
def test_a_run_with_unsound_snapshots_opens_without_them(training, tmp_path, name, key, value):
    training.timeline.snapshots[0].arrays[name][key] = value
    path = saved(training, tmp_path / "a.run")
    run = load_run(path)
    assert run.past is None
    assert f"{name if key is ... else key}` is out of range at tick 0" in run.note
    assert resumed(path).team().brains == training.team().brains


def edit_json(change):
    def changed(data):
        change(document := json.loads(data))
        return json.dumps(document)

    return changed


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("past/0.arrays", lambda data: data[:-1], "sizes don't add up"),
        (
            "past/index.json",
            edit_json(lambda d: d["snapshots"][0][1][0].update(genes=10**6)),
            "sizes",
        ),
        ("past/index.json", edit_json(lambda d: d["snapshots"][0][0].update(applied=9)), "log"),
        ("past/index.json", edit_json(lambda d: d.update(tick=10**15)), "times don't add up"),
        ("past/index.json", edit_json(lambda d: d.update(snapshots=[])), "length >= 1"),
    ],
)
def test_a_past_that_lies_about_itself_is_left_out(training, tmp_path, part, change, cause):
    repack(path := saved(training, tmp_path / "a.run"), part, change)
    assert cause in load_run(path).note


def test_every_brain_in_a_run_is_checked(training, tmp_path):
    guards = training.scenario.teams["guards"]
    training.send(do.PutEnemy(replace(training.scenario.enemies[2], id=4), guards))
    path = tmp_path / "a.run"
    for holder in (
        lambda memoir: memoir["log"][-1]["command"]["team"]["brains"][0],
        lambda memoir: memoir["chronicle"]["champions"][0]["brain"],
    ):

        def dangle(memoir, holder=holder):
            holder(memoir)["genome"]["sources"][0] = 999

        repack(saved(training, path), "memoir.json", edit_json(dangle))
        with pytest.raises(UserError, match=r"a\.run: .*node 999, which doesn't exist"):
            load_run(path)


def test_a_part_that_understates_its_size_is_not_unpacked(training, tmp_path):
    path = saved(training, tmp_path / "a.run")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("red.team", bytes(10**7))
        archive.getinfo("red.team").file_size = 10
    with pytest.raises(UserError, match="damaged or cut short"):
        load_run(path)
