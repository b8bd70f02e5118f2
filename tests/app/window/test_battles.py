from msgspec.structs import replace

from drillyard_sim.files.teams import save_team
from drillyard_sim.team import new_team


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
