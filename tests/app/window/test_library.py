import gzip

import pytest
from msgspec.structs import replace

from drillyard_app.window.library import file_stem
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.team import new_team


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def librarian(start, home):
    save_team(replace(new_team(6), name="Ants", notes="Small"), home / "teams" / "Ants.team")
    save_team(replace(new_team(8), name="Bees"), home / "teams" / "Bees.team")
    player = start()
    player.click("Teams")
    player.wait_for_library()
    return player


def test_a_team_is_edited_and_renaming_never_overwrites(librarian, home):
    bees = (home / "teams" / "Bees.team").read_bytes()
    librarian.click("Rename or edit")
    librarian.type("Be/es")
    librarian.click("Author")
    librarian.type("50% ## %s")
    librarian.click("Colour: Amber")
    librarian.click("Save")
    librarian.wait_for_library()
    assert names_in(home / "teams") == ["Bees (2).team", "Bees.team"]
    assert (home / "teams" / "Bees.team").read_bytes() == bees
    team = load_team(home / "teams" / "Bees (2).team")
    assert (team.name, team.author, team.colour) == ("Be/es", "50% ## %s", "#f2c14e")
    assert (team.notes, team.brains) == ("Small", new_team(6).brains)
    assert librarian.sees("50% ## %s")


def test_duplicate_delete_undo_export_and_train(librarian, home, tmp_path):
    teams = home / "teams"
    librarian.click("Duplicate")
    librarian.wait_for_library()
    librarian.click("Delete team")
    librarian.click("Team: Bees.team")
    librarian.press("DELETE")
    assert names_in(teams) == ["Ants.team"]
    save_team(new_team(3), teams / "Bees.team")
    librarian.click("Undo delete")
    librarian.click("Undo delete")
    assert names_in(teams) == ["Ants copy.team", "Ants.team", "Bees (2).team", "Bees.team"]

    librarian.click("Team: Bees (2).team")
    librarian.wait_for_library()
    librarian.pick_file("Export", tmp_path / "gift")
    assert load_team(tmp_path / "gift.team") == load_team(teams / "Bees (2).team")
    librarian.click("Train it")
    assert librarian.game.screen is librarian.game.train
    assert librarian.training.population == 8


def test_any_folder_is_shown_and_foreign_files_are_never_changed(librarian, home, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    packed = gzip.compress((home / "teams" / "Bees.team").read_bytes())
    (folder / "bees.txt.gz").write_bytes(packed)
    (folder / "cut.team").write_text('{"format": "drillyard-team", "vers')
    librarian.pick_file("Open a folder", folder)
    librarian.wait_for_library()
    assert librarian.sees("cut short")
    librarian.click("Delete team")
    librarian.pick_file("Rename or edit", "Wasps")
    assert names_in(folder) == ["bees.txt.gz", "cut.team"]
    assert (folder / "bees.txt.gz").read_bytes() == packed
    assert len(load_team(home / "teams" / "Wasps.team").brains) == 8


def test_a_shipped_team_is_never_changed(librarian, home):
    # A stand-in, so that a failure can't damage a real one.
    shipped = home / "teams" / "Ants.team"
    before = shipped.read_bytes()
    librarian.game.services.library.teams.shipped = [shipped]
    librarian.click("Team: Ants.team")
    librarian.click("Delete team")
    librarian.pick_file("Export", shipped)
    assert "Replace" not in librarian.controls
    librarian.click("Cancel")
    librarian.pick_file("Rename or edit", "Mine")
    assert shipped.read_bytes() == before
    assert (home / "teams" / "Mine.team").exists()


def test_an_army_is_built_saved_reopened_and_trained(librarian, home):
    librarian.click("Roster")
    librarian.click("Soldiers", along=0.1)
    librarian.choose("Add a squad", "Bees")
    zone = librarian.game.teams.editor.zone
    librarian.drag(librarian.place_of("Place of squad 2"), zone.to_window((1.1, 0)))
    librarian.click("Back to the library")
    librarian.pick_file("Save first", "Swarm")
    army = load_team(home / "teams" / "Swarm.team")
    ants, bees = army.squads
    assert (ants.name, bees.name) == ("Ants", "Bees")
    assert ants.soldiers < bees.soldiers
    assert bees.place == pytest.approx((1, 0), abs=0.02)

    librarian.click("Team: Swarm.team")
    librarian.wait_for_library()
    librarian.click("Roster")
    assert librarian.game.teams.editor.roster.squads == [ants, bees]
    librarian.click("Back to the library")
    librarian.click("Train it")
    librarian.training.advance(900)
    assert librarian.training.births
    assert librarian.training.team().squads == army.squads
    librarian.click("Teams")
    librarian.click("Send to battle")
    assert librarian.game.screen is librarian.game.battle
    assert librarian.game.battle.match.battle.blue.name == "Swarm"


def test_a_team_of_other_rules_is_recruited_and_cannot_join_an_army(librarian):
    librarian.click("Train")
    librarian.click("New team")
    librarian.click("Rules: opennero-2011")
    librarian.click("Recruit")
    assert librarian.training.team().rules == "opennero-2011"
    librarian.pick_file("Save team", "Old")
    librarian.click("Teams")
    librarian.wait_for_library()
    librarian.click("Roster")
    librarian.choose("Add a squad", "Old")
    assert librarian.sees("opennero-2011")
    assert len(librarian.game.teams.editor.roster.squads) == 1


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../up", "up"), ("a:b?", "ab"), ("NUL", "_NUL"), ("...", "Untitled"), ("兵" * 80, "兵" * 66)],
)
def test_any_name_makes_a_file_name(name, stem):
    assert file_stem(name) == stem
