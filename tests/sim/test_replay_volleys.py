import dataclasses
import gzip
import json

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.armoury.patterns import streaks_of
from drillyard_sim.battle import Battle
from drillyard_sim.errors import UserError
from drillyard_sim.files.folders import find
from drillyard_sim.files.replays import load_replay, save_replay
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.weapons import load_weapon
from drillyard_sim.replays import recorder
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.replays.report import report_on
from drillyard_sim.scripting.sketch import sketch
from tests.sim.helpers import chargers, snipers, wired_team


def skirmish(*, custom_weapons=True, teams=None):
    blue, red = teams or (chargers(fire={"on_target": 5}), snipers())
    scythe, serpent = (load_weapon(find(n, "weapon")) for n in ("crimson-scythe", "mint-serpent"))
    field = replace(shipped_scenario("open-field"), army=6, custom_weapons=custom_weapons)
    battle = Battle(blue.armed_with(scythe), red.armed_with(serpent), field, 3)
    battle.time_limit = 300
    return battle


def saved(replay, path):
    save_replay(replay, path)
    return load_replay(path)


def pellets(frame):
    at, colours = streaks_of(frame.volleys, frame.patterns, 1)
    return np.hstack([at[:, 0], 100 * colours[:, 0], frame.pellet_side[:, None]])


def assert_same_pellets(played, seen):
    assert len(played) == len(seen)
    if len(seen):
        assert np.linalg.norm(played[:, None] - seen, axis=-1).min(axis=0).max() < 0.6


@pytest.fixture(scope="module")
def replay():
    return Recorder(skirmish(), 3).finish()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "battle.replay"


@pytest.mark.parametrize("most_poses", [recorder.MOST_POSES, 500, 250])
def test_a_saved_replay_shows_every_pellet_and_part_of_a_hit(path, monkeypatch, most_poses):
    monkeypatch.setattr(recorder, "MOST_POSES", most_poses)
    replay, battle, count = saved(Recorder(skirmish(), 3).finish(), path), skirmish(), 0
    assert len(replay.volleys.fired_at) <= most_poses
    while not battle.is_over:
        battle.advance(max(replay.billing.stride, 7))
        seen, played = battle.world.frame(), replay.frame(battle.tick)
        assert_same_pellets(pellets(played), pellets(seen))
        assert np.array_equal(played.hits, seen.hits)
        count += len(pellets(seen))
    assert count > 100
    assert set(replay.frame(120).pellet_side) == {0, 1}
    assert (seen.hits % 1).any()
    for side, result in enumerate(report_on(replay).sides):
        hits, fired = (each[seen.side == side].sum() for each in (seen.hits, seen.fired))
        assert (result.hits, result.accuracy) == pytest.approx((hits, hits / fired))


def test_pellets_move_between_ticks_and_show_in_a_sketch(replay):
    tick = int(replay.volleys.fired_at[0]) + 1
    first, half_way, second = (pellets(replay.frame(tick + part))[:8, :2] for part in (0, 0.5, 1))
    assert np.linalg.norm(second - first, axis=1).min() > 4
    assert half_way == pytest.approx((first + second) / 2, abs=0.01)
    frame = replay.frame(tick + 3)
    without = frame._replace(volleys=frame.volleys[:0])
    assert (sketch(replay.scenario, frame) != sketch(replay.scenario, without)).any()


def test_only_a_battle_with_custom_weapons_needs_the_newer_version(path):
    def header_of(battle):
        battle.time_limit = 20
        assert not len(saved(Recorder(battle, 3).finish(), path).frame(0).volleys)
        return json.loads(gzip.decompress(path.read_bytes()).partition(b"\n")[0])

    rifles = header_of(skirmish(custom_weapons=False))
    assert (rifles["version"], "volleys" in rifles) == (1, False)
    never_fired = header_of(skirmish(teams=(wired_team(), wired_team())))
    assert (never_fired["version"], never_fired["volleys"]["count"]) == (2, 0)


@pytest.mark.parametrize(
    ("part", "place", "value"),
    [
        ("muzzles", (0, 3), 16),
        ("lasted", (0, 0), 41),
        ("fired_at", 0, -1),
        ("fired_at", 0, 2**31 - 1),
        ("paths", (0, 0, 2, 0), 256),
    ],
)
def test_volleys_that_could_not_be_played_are_refused(replay, path, part, place, value):
    array = getattr(replay.volleys, part).copy()
    array[place] = value
    volleys = dataclasses.replace(replay.volleys, **{part: array})
    with pytest.raises(UserError, match="volleys don't fit"):
        saved(dataclasses.replace(replay, volleys=volleys), path)


@pytest.mark.parametrize(
    "change", [{"count": 10**12}, {"count": 1}, {"patterns": 0}, {"patterns": 17}, {"ages": 1}]
)
def test_wrong_sizes_are_refused(replay, path, change):
    save_replay(replay, path)
    line, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
    header = json.loads(line)
    header["volleys"] |= change
    path.write_bytes(gzip.compress(json.dumps(header).encode() + b"\n" + body))
    with pytest.raises(UserError, match=r"damaged|larger than the limit"):
        load_replay(path)
