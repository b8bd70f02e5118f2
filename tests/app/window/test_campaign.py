from drillyard_sim.campaign.files import Ladder, Rival
from drillyard_sim.campaign.progress import load_progress
from drillyard_sim.campaign.scripted import scripted_team
from drillyard_sim.files.teams import save_team

CHARGE = "always move forward and fire if enemy_side > 0 then turn left else turn right"


def test_the_guided_start_and_the_first_mission(start, home, monkeypatch):
    from drillyard_app.window import services

    monkeypatch.setattr(services.secrets, "randbits", lambda _: 1)
    player = start(seed=None)
    tick = player.training.tick
    player.wait(2)
    assert player.sees("Welcome to Drillyard")
    assert player.training.tick > tick
    player.training.advance(600)
    player.click("Pause")
    own = player.training.state_hash()

    player.click("Show me how")
    assert player.sees("MISSION 1 OF 8")
    assert not player.sees("Welcome")
    player.click("Rewards")
    player.click("Approach enemy", along=1)
    player.click("Speed", along=0.3)
    missions = player.game.missions
    player.click("Pause")
    player.training.advance(max(2700 - player.training.tick, 0))
    player.wait(2)
    assert missions.guide.step is None
    player.click("Take the exam")
    missions.exam.wait()
    player.wait(2)
    assert player.sees("Passed!")
    assert load_progress(home / "campaign.toml").scores.keys() == {"sliders"}

    player.click("Next mission")
    player.quit()
    player = start(seed=None)
    player.wait_for_timeline()
    assert player.sees("MISSION 2 OF 8")
    assert not player.sees("Welcome")
    player.click("Leave the mission")
    player.wait_for_timeline()
    assert player.training.state_hash() == own


def test_the_ladder_after_damaged_progress(start, home, monkeypatch):
    from drillyard_app.window.campaign import ladder

    for name, advice in (("Idlers", "always hold fire"), ("Chargers", CHARGE)):
        save_team(scripted_team(name, advice), home / "teams" / f"{name}.team")
    rivals = {"easy": home / "teams" / "Idlers.team", "hard": home / "teams" / "Chargers.team"}
    monkeypatch.setattr(ladder, "shipped_teams", lambda: rivals)
    rungs = Ladder(map="open-field", rivals=tuple(Rival(team=name) for name in rivals))
    monkeypatch.setattr(ladder, "load_ladder", lambda _: rungs)
    (home / "campaign.toml").write_text("beaten = [")

    player = start()
    assert player.sees("kept beside it")
    assert (home / "campaign (unreadable).toml").read_text() == "beaten = ["
    player.press("ENTER")

    def fight(team, button):
        player.choose("Your team", team)
        player.click(button)
        recorder = player.game.campaign.rivals.bout.recorder
        recorder.battle.time_limit = 200
        recorder.advance(200)
        player.wait(2)

    player.click("Campaign")
    player.click("Rung 2")
    assert player.sees("0 of 2")
    fight("Chargers", "Fight")
    assert player.sees("Victory!")
    assert load_progress(home / "campaign.toml").beaten == ("easy",)
    fight("Idlers", "Fight on")
    assert player.sees("Too slow on the trigger")
    assert load_progress(home / "campaign.toml").beaten == ("easy",)

    player.click("Exercise 1")
    assert player.game.screen is player.game.train
    assert (player.session.team_name, player.session.scenario.goal.is_set) == ("Idlers", True)
    player.click("Campaign")
    player.click("Train against these soldiers")
    assert list(player.session.scenario.teams) == ["Chargers"]
    player.click("Fight now")
    rivals = player.game.campaign.rivals
    assert (player.game.screen, rivals.bout.report) == (player.game.campaign, None)
    assert rivals.bout.rival == rivals.next_rival
