"""Arming turrets, teams and squads in the window, and matches that allow their weapons."""

from msgspec.structs import replace

from drillyard_sim.files.folders import find
from drillyard_sim.files.scenarios import save_scenario, shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.files.weapons import load_weapon
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.team import new_team

SCYTHE, SERPENT = (load_weapon(find(name, "weapon")) for name in ("crimson-scythe", "mint-serpent"))
HINT = "will fight with rifles"


def test_turrets_and_the_team_in_training_are_armed_and_stay_so(start, home, monkeypatch):
    from drillyard_app.window.campaign import missions

    player = start(find("turret", "scenario"))
    session = player.session
    session.stage.pacer.paused = True
    player.drag(player.on_map(*session.scenario.enemies[0].at))
    player.choose("Turret weapon", SCYTHE.name)
    assert "Weapon preview" in player.controls
    player.click("Duplicate")
    player.choose("Kind", "Aiming turret")
    assert [enemy.weapon for enemy in session.scenario.enemies] == [SCYTHE, SCYTHE]
    player.choose("Kind", "Dummy")
    assert [enemy.weapon for enemy in session.scenario.enemies] == [SCYTHE, None]
    player.click("Undo")
    assert session.scenario.enemies[1].weapon == SCYTHE

    session.training.advance(3)
    player.pick_file("Save team", "Plain")
    assert not session.has_unsaved_training
    player.choose("Team weapon", SERPENT.name)
    assert session.has_unsaved_training
    session.training.advance(3)
    armed_at = session.tick
    session.go_to(armed_at - 4)
    player.wait_for_timeline()
    assert session.training.weapons == [None]
    session.go_to(armed_at)
    player.wait_for_timeline()
    player.quit()

    player = start(seed=None)
    player.wait_for_timeline()
    session = player.session
    assert (session.training.weapons, session.has_unsaved_training) == ([SERPENT], True)
    player.pick_file("Save team", "Armed")
    assert load_team(home / "teams" / "Armed.team").weapon == SERPENT
    assert not session.has_unsaved_training

    examined = []
    monkeypatch.setattr(missions, "exam_jobs", lambda _, team: examined.append(team.weapons) or {})
    player.game.missions.start(player.game.missions.all[0])
    player.wait(2)
    player.choose("Team weapon", SCYTHE.name)
    assert player.sees("The exam is taken with rifles")
    player.game.missions.take_exam()
    player.game.missions.exam.wait()
    assert examined == [[None]]
    player.game.missions.put_away()

    session.replace_team(new_team(10, 1, rules=OPENNERO_2011))
    player.wait(2)
    player.click("Team weapon")
    assert "Team weapon: Rifle" not in player.controls


def test_saved_teams_and_squads_are_armed_and_matches_must_allow_it(start, home):
    path = home / "teams" / "Lancers.team"
    save_team(replace(load_team(find("marksmen", "team")), name="Lancers"), path)
    field = replace(shipped_scenario("open-field"), army=5, custom_weapons=True)
    save_scenario(field, home / "scenarios" / "Free.toml")
    player = start()
    player.click("Teams")
    player.wait_for_library()
    player.choose("Saved team's weapon", SCYTHE.name)
    player.wait_for_library()
    assert load_team(path).weapon == SCYTHE

    player.click("Send to battle")
    match = player.game.battle.match
    assert player.sees(HINT)
    assert not match.battle.world.weapons
    player.choose("Map", "Free.toml")
    assert (player.sees(HINT), match.battle.world.weapons) == (False, (SCYTHE,))
    player.click("Custom weapons")
    assert (player.sees(HINT), match.battle.world.weapons) == (True, ())

    player.click("Tournament")
    player.click("Add library")
    player.wait_until(lambda: player.sees(HINT))
    player.click("Custom weapons")
    assert not player.sees(HINT)
    assert player.game.tournament.round_robin._lineup.plan(home).custom_weapons
    player.click("Sparring")
    player.choose("Start from", "From: Lancers")
    assert player.sees(HINT)
    lineup = player.game.tournament.sparring.lineup
    player.choose("Sparring map", "Free.toml")
    assert lineup.request().custom_weapons
    player.click("Custom weapons")
    assert not (lineup.request().custom_weapons or lineup.request().scenario.custom_weapons)

    player.click("Teams")
    player.wait_for_library()
    player.click("Roster")
    player.choose("Add a squad", "Rushers (shipped)")
    player.choose("Squad weapon", SERPENT.name)
    player.pick_file("Save army", "Mixed")
    assert load_team(home / "teams" / "Mixed.team").weapons == [SCYTHE, SERPENT]
    player.wait_for_library()
    player.choose("Saved team's weapon", f"{SERPENT.name} for all")
    player.wait_for_library()
    player.choose("Saved team's weapon", "Rifle")
    assert load_team(home / "teams" / "Mixed.team").weapons == [None, None]
