from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import save_team
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.team import new_team
from tests.sim.helpers import chargers, snipers


def headline(battle):
    blue, red = f"Blue wins: {battle.blue.name}", f"Red wins: {battle.red.name}"
    return {"blue": blue, "red": red, "draw": "A draw"}[battle.score().winner]


def fight_to_the_end(player):
    player.click("Speed", along=1)
    player.wait_until(lambda: "Rematch" in player.controls)
    return player.game.battle.match.battle


def test_fight_now_meets_a_shipped_team_and_returns_to_training(player):
    player.click("Pause")
    state = player.training.state_hash()
    player.click("Fight now")
    battle = fight_to_the_end(player)
    assert battle.blue.name == "Recruits"
    assert battle.red.trained_ticks > 0
    assert player.sees(headline(battle))
    assert player.sees("finished")
    assert "Fight" not in player.controls
    assert {"Damage chart", "Result: Recruits"} <= player.controls.keys()
    player.click("Pause")
    assert not player.game.battle.stage.pacer.paused
    player.click("Back to training")
    assert player.game.screen is player.game.train
    assert player.training.state_hash() == state


def test_two_saved_teams_fight_and_a_damaged_one_is_refused(player, home, tmp_path):
    save_team(replace(new_team(5, seed=1), name="A##1"), home / "teams" / "first.team")
    save_team(replace(new_team(5, seed=2), name="B %d"), tmp_path / "second.team")
    (home / "teams" / "torn.team").write_text("{")
    player.click("Battle")
    player.choose("Blue", "first")
    player.click("Red")
    player.pick_file("Red: Open a file…", tmp_path / "second.team")
    player.choose("Blue", "torn")
    assert player.sees("torn.team: ")
    player.click("OK")
    assert player.sees("2:00")
    player.choose("Army", "5 a side")
    player.click("Fight")
    battle = fight_to_the_end(player)
    assert (battle.blue.name, battle.red.name) == ("A##1", "B %d")
    assert player.sees(headline(battle))


def test_switching_screens_again_and_again(player):
    training = player.training
    for _ in range(3):
        player.click("Fight now")
        tick = training.tick
        player.wait(2)
        assert player.game.battle.match.battle.tick > 0
        assert training.tick == tick
        player.click("Train")
        player.click("Battle")
        player.click("Train")
        assert player.training is training
        assert training.tick > tick


def test_the_map_and_the_army_are_match_settings(player):
    match = player.game.battle.match
    player.click("Battle")
    player.choose("Army", "10 a side")
    player.choose("Map", "Hold the flag")
    assert player.sees("of 30 s held")
    assert player.sees("10 of 10 standing")
    player.choose("Map", "The exercise in training")
    assert match.battle.scenario == replace(player.training.scenario, army=10)


def test_a_team_of_other_rules_brings_an_opponent_and_a_map(player, home):
    match = player.game.battle.match
    old = [replace(new_team(3, n, rules=OPENNERO_2011), name=f"Old {n}") for n in (1, 2)]
    player.game.battle.send_in(old[0])
    assert match.battle.red.name == "Champion 2011"
    for team in old:
        save_team(team, home / "teams" / f"{team.name}.team")
    player.click("Battle")
    player.choose("Red", "Marksmen (shipped)")
    assert (match.battle.blue.rules, match.battle.scenario.name) == ("standard", "Open field")
    player.choose("Blue", "Old 1")
    assert (match.battle.red.name, match.battle.victory) == ("Champion 2011", "damage")
    assert match.battle.scenario == shipped_scenario("opennero-2011")


def test_a_watched_game_is_exactly_that_game(player):
    field = replace(shipped_scenario("pillars"), army=4)
    game = chargers(fire={"on_target": 5}), snipers(), field, 77
    player.click("Battle")
    player.choose("Army", "10 a side")
    player.game.services.watch_battle(*game)
    assert fight_to_the_end(player).score() == Battle(*game).finish()


def test_shots_and_hits_sound_until_muted_and_the_mute_is_remembered(start, monkeypatch):
    player, played = start(), []
    sounds = player.game.battle.stage.sounds
    sounds.has_device = True
    monkeypatch.setattr(sounds, "_play", lambda source, volume: played.append(source))
    field = replace(shipped_scenario("open-field"), army=5, spawn=(400, 350), red_spawn=(400, 450))
    player.game.services.watch_battle(snipers(), snipers(), replace(field, hit_points=999), 1)
    player.wait_until(lambda: len(set(played)) == 2)
    player.click("Mute")
    played.clear()
    player.wait(30)
    assert not played
    assert type(sounds)().muted
