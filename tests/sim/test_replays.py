import contextlib
import gzip
import json
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.errors import UserError
from drillyard_sim.files.replays import load_replay, save_replay
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.replays import recorder
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.replays.report import report_on, verdict
from drillyard_sim.rosters import build_army
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.team import Squad, new_team
from tests.sim.helpers import chargers, places, snipers, wired_team

# Two soldiers and one tick, written as the manual describes it. Every release must play this.
HEADER = {
    "format": "drillyard-replay",
    "version": 1,
    "billing": {
        "armies": [{"name": name, "squads": [name], "soldiers": [0]} for name in "AB"],
        "ground": {
            "name": "Duel",
            "size": [100, 100],
            "spawns": [[10, 20], [30, 20]],
            "flag": None,
            "walls": [[[50, 0], [50, 40]]],
        },
        "rules": "rules that are long gone",
        "seed": 7,
        "victory": "survivors",
        "time_limit": 90,
        "hold_target": 0,
        "hold_radius": 0,
        "shot_step": 15,
        "unit": 0.5,
        "stride": 1,
    },
    "ticks": 1,
    "winner": "blue",
    "shots": 1,
}


def planes(code, *numbers):
    size, data = struct.calcsize(code), struct.pack(f"<{len(numbers)}{code}", *numbers)
    return b"".join(data[byte::size] for byte in range(size))


BODY = b"".join(
    [
        planes(
            "h",
            *(20, 4, 40, 0, 1000, -976, 255, 0, 30, 0, 0, 1, 0, 1),
            *(60, 0, 40, 0, 512, 0, 255, -255, 30, -30, 0, 0, 0, 0),
        ),
        planes("i", *(1, 1, 1, 0), *(1, 1, 1, 0), *(0, 1, 0, 0)),
        planes("i", 0, 1),
        planes("h", 60, 40, 0, 0),
    ]
)


def duel(body=BODY, **changes):
    return gzip.compress(json.dumps(HEADER | changes).encode() + b"\n" + body)


def skirmish(blue=None, red=None, field="open-field"):
    blue = blue or chargers(fire={"on_target": 5})
    return Battle(blue, red or snipers(), replace(shipped_scenario(field), army=6), 3)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("replays") / "battle.replay"


def test_a_file_of_version_1_plays_and_moves_smoothly_between_ticks(path):
    path.write_bytes(duel())
    replay = load_replay(path)
    half_way, end = replay.frame(0.5), replay.frame(1)
    assert places(half_way).tolist() == [[11, 20], [30, 20]]
    assert np.cos(half_way.heading).tolist() == pytest.approx([1, -1])  # the short way round
    assert half_way.shots.tolist() == [[22.5, 20, 1, 0]]
    assert (end.alive.tolist(), end.hit_at[1]) == ([True, False], 1)
    assert replay.tally(1) == ((1, 1, 1), (0, 0, 0))
    assert verdict(replay) == ("Blue wins: A", "A wipe-out after 0 s, with 1 standing.")


def test_a_saved_replay_shows_what_happened_and_recording_changes_nothing(path):
    save_replay(Recorder(skirmish(), 3).finish(), path)
    replay, battle = load_replay(path), skirmish()
    while not battle.is_over:
        battle.advance(7)
        seen, played = battle.world.frame(), replay.frame(battle.tick)
        assert places(played) == pytest.approx(places(seen), abs=0.07)
        assert np.cos(played.heading - seen.heading).min() > 0.9999
        assert played.health[seen.alive] == pytest.approx(seen.health[seen.alive], abs=0.003)
        assert played.shots == pytest.approx(seen.shots, abs=0.07)
        for name in ("alive", "side", "hits", "fired", "shot_side"):
            assert np.array_equal(getattr(played, name), getattr(seen, name))
    blue, red = replay.tally(replay.ticks)
    assert blue.damage > 0
    assert (*np.ravel([blue, red], order="F"), replay.ticks, replay.winner) == battle.score()


def test_a_large_battle_is_sampled_less_often_but_keeps_its_end(path, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_POSES", 1000)
    battle = skirmish()
    save_replay(Recorder(battle, 3).finish(), path)
    replay = load_replay(path)
    assert len(replay.poses) * replay.billing.soldiers <= 1000
    assert places(replay.frame(battle.tick)) == pytest.approx(
        places(battle.world.frame()), abs=0.07
    )


def test_the_report_adds_up_squad_by_squad():
    parts = [(chargers(), Squad("Unarmed", 2)), (snipers(), Squad("Snipers", 4))]
    battle = skirmish(build_army("Mixed", parts), chargers(fire={"on_target": 5}))
    report, score = report_on(Recorder(battle, 3).finish()), battle.score()
    unarmed, armed, red = report.squads
    assert (unarmed.name, unarmed.soldiers, unarmed.accuracy) == ("Unarmed", 2, None)
    assert armed.hits == report.sides[0].hits >= score.blue_damage > 0
    assert 0 < armed.accuracy <= 1
    assert (unarmed.standing + armed.standing, red.standing) == score[2:4]
    assert report.damage[:, -1].tolist() == [score.blue_damage, score.red_damage]
    end = battle.world.frame()
    assert report.falls.at == pytest.approx(places(end)[~end.alive], abs=0.07)
    assert 0 < report.falls.tick.min() <= report.falls.tick.max() <= score.ticks


def test_the_verdict_speaks_of_what_decided_the_battle():
    holders = wired_team(turn={"flag_side": 2}, move={"bias": 5})
    held = Recorder(skirmish(holders, wired_team(), "hold-the-flag"), 3).finish()
    assert verdict(held)[1] == "Held the flag for 30.0 s against 0.0 s."
    old = [new_team(6, seed, rules=OPENNERO_2011) for seed in (1, 2)]
    damaged = Recorder(skirmish(*old, "opennero-2011"), 3).finish()
    assert f"Dealt {max(damaged.tally(damaged.ticks)).damage} damage" in verdict(damaged)[1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"name = 'Seek'", "isn't a Drillyard replay"),
        (gzip.compress(b"genomestart 1\n"), "isn't a Drillyard replay"),
        (duel()[:-9], "cut short"),
        (duel(BODY[:-1]), "cut short"),
        (duel(BODY + bytes(10**6)), "don't add up"),
        (duel(version=3), "needs a newer Drillyard"),
        (duel(winner="green"), "damaged: winner"),
        (duel(shots=10**12), "larger than the limit"),
        (duel(ticks=10**6), "cut short"),
        (gzip.compress(bytes(2**25), 1), "isn't a Drillyard replay"),
        (gzip.compress(b'{"a":' * 1_000_000, mtime=0), "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(path, data, cause):
    path.write_bytes(data)
    with pytest.raises(UserError, match=rf"battle\.replay: .*{cause}"):
        load_replay(path)


def test_a_flipped_bit_or_a_cut_is_refused_or_harmless(path):
    path.write_bytes(data := duel())
    poses = load_replay(path).poses
    for place in range(0, len(data), 3):
        path.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        with contextlib.suppress(UserError):
            assert np.array_equal(load_replay(path).poses, poses)
        path.write_bytes(data[:place])
        with pytest.raises(UserError):
            load_replay(path)


@given(st.integers(0, len(BODY) - 1), st.integers(0, 255))
def test_any_numbers_that_load_can_be_played(path, place, byte):
    path.write_bytes(duel(BODY[:place] + bytes([byte]) + BODY[place + 1 :]))
    try:
        replay = load_replay(path)
    except UserError:
        return
    assert np.isfinite(places(replay.frame(0.5))).all()
    assert len(report_on(replay).squads) == 2
