import sys

import pytest
from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.files.kinds import describe, load_any
from drillyard_sim.files.replays import save_replay
from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.rules import RULES
from drillyard_sim.team import new_team


def test_a_dropped_team_is_imported_once_and_a_namesake_is_kept(player, home, tmp_path):
    first, second, bad = tmp_path / "a" / "Foxes.team", tmp_path / "Foxes.team", tmp_path / "x.team"
    save_team(replace(new_team(4), name="Foxes"), first)
    save_team(replace(new_team(5), name="Foxes"), second)
    bad.write_text("nonsense")
    player.drop(first, bad, second, first, second)
    assert player.sees("x.team: ")
    player.click("OK")
    player.wait_for_library()
    sizes = {path.name: len(load_team(path).brains) for path in (home / "teams").iterdir()}
    assert sizes == {"Foxes.team": 4, "Foxes (2).team": 5}
    assert player.game.teams.library.selected == home / "teams" / "Foxes (2).team"
    assert player.sees("Foxes (2)")


def test_a_replay_and_a_map_are_imported_and_shown(start, home, tmp_path):
    field = replace(shipped_scenario("open-field"), name="Meadow", army=3)
    save_scenario(field, tmp_path / "meadow.toml")
    recorder = Recorder(Battle(new_team(3), new_team(3), field, 0), 0)
    while not recorder.is_over:
        recorder.advance(600)
    save_replay(recorder.finish(), tmp_path / "duel.replay")
    player = start(tmp_path / "duel.replay")
    assert player.game.screen is player.game.battle
    assert player.game.battle.viewer
    assert "valid replay" in describe(load_any(home / "replays" / "duel.replay"))
    player.drop(tmp_path / "meadow.toml")
    assert not player.game.battle.viewer
    assert player.game.battle.match.battle.scenario.name == "Meadow"
    assert (home / "scenarios" / "meadow.toml").exists()


def test_a_drop_waits_for_an_open_dialog(player, home, tmp_path):
    save_team(new_team(4), tmp_path / "late.team")
    player.click("Save team")
    player.drop(tmp_path / "late.team")
    assert not (home / "teams").exists()
    player.click("Cancel")
    assert player.game.screen is player.game.teams


@pytest.mark.parametrize("rules", RULES)
def test_an_exercise_carries_its_enemy_team_to_an_empty_profile(
    start, home, tmp_path, monkeypatch, rules
):
    guards = replace(new_team(4, rules=RULES[rules]), name="Guards")
    save_team(guards, tmp_path / "guards.team")
    player = start(tmp_path / "guards.team")
    player.click("Train")
    player.click("Squad")
    player.choose("Enemy team", "guards")
    player.drag(player.on_map(200, 600))
    player.click("Dummy")
    player.drag(player.on_map(700, 700))
    player.click("Select")
    player.drag(player.on_map(200, 600), player.on_map(300, 650))
    player.click("Enemy soldiers", along=0)
    player.wait(8)
    player.pick_file("Save scenario", tmp_path / "Raid")
    player.window.close()
    squad = next(enemy for enemy in load_scenario(tmp_path / "Raid.toml").enemies if enemy.team)
    assert (squad.count, squad.at) == (1, pytest.approx((300, 650), abs=3))

    monkeypatch.setenv("DRILLYARD_HOME", str(tmp_path / "friend"))
    friend = start()
    friend.drop(tmp_path / "Raid.toml")
    assert friend.training.scenario.teams == {"Guards": guards}
    assert friend.training.team().rules == rules
    assert (tmp_path / "friend" / "scenarios" / "Raid.toml").exists()
    friend.click("Delete")
    friend.drag(friend.on_map(300, 650))
    friend.drag(friend.on_map(700, 700))
    friend.wait(8)
    assert not friend.training.scenario.teams


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
def test_a_drag_that_offers_few_types_is_accepted(player):
    from pyglet.libs.linux.x11 import xlib

    window, event = player.window, xlib.XEvent()
    files = window._xdnd_atoms["text/uri-list"]
    event.xclient.display = window._x_display
    event.xclient.message_type = window._xdnd_atoms["XdndEnter"]
    event.xclient.data.l[:] = [window._window, 5 << 24, 0, files, 0]
    window._event_clientmessage(event)
    assert window._xdnd_format == files
