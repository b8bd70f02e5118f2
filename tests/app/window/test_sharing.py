import sys

import pytest
from msgspec.structs import replace

from drillyard_sim.files.scenarios import load_scenario
from drillyard_sim.files.teams import load_team, save_team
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


def test_a_drop_waits_for_an_open_dialog(player, home, tmp_path):
    save_team(new_team(4), tmp_path / "late.team")
    player.click("Save team")
    player.drop(tmp_path / "late.team")
    assert player.game.screen is player.game.train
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


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
def test_a_drag_that_offers_few_types_is_accepted(player):
    from pyglet.libs.x11 import xlib

    window, event = player.window, xlib.XEvent()
    files = window._xdnd_atoms["text/uri-list"]
    event.xclient.display = window._x_display
    event.xclient.message_type = window._xdnd_atoms["XdndEnter"]
    event.xclient.data.l[:] = [window._window, 5 << 24, 0, files, 0]
    window._event_clientmessage(event)
    assert window._xdnd_format == files
