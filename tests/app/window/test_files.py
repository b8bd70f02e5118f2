import pytest
from msgspec.structs import replace

from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.team import new_team

AWKWARD = "50% ## %s off"


def genomes(team):
    return [brain.genome for brain in team.brains]


def test_a_team_is_trained_saved_loaded_and_keeps_learning(player, home):
    player.click("Speed", along=1)
    player.wait_until(lambda: player.training.births > 20)
    player.click("Pause")
    trained = player.training.team()
    player.pick_file("Save team", AWKWARD)
    saved = load_team(home / "teams" / f"{AWKWARD}.team")
    assert (saved.name, genomes(saved)) == (AWKWARD, genomes(trained))

    player.click("New team")
    player.click("Recruit")
    assert genomes(player.training.team()) != genomes(trained)
    player.click("Load team")
    player.click(f"File: {AWKWARD}.team")
    player.click("Open")
    assert genomes(player.training.team()) == genomes(trained)
    assert player.sees(AWKWARD)
    player.click("Pause")
    player.wait_until(lambda: player.training.team().births > trained.births)


def test_an_edited_exercise_is_saved_and_loaded_and_the_team_stays(player, home):
    player.click("Pause")
    team = genomes(player.training.team())
    player.click("Flag")
    player.drag(player.on_map(700, 200))
    edited = player.training.scenario
    player.choose("Exercise", "Shoot")
    assert player.training.scenario.flag is None
    player.choose("Exercise", "Seek (edited)")
    assert player.training.scenario == edited

    player.pick_file("Save scenario", "Mine.TOML")
    path = home / "scenarios" / "Mine.TOML"
    assert load_scenario(path) == replace(edited, name="Mine")
    player.choose("Exercise", "Sandbox")
    player.pick_file("Load scenario", path)
    assert player.training.scenario == replace(edited, name="Mine")
    assert genomes(player.training.team()) == team


def test_saving_asks_before_it_overwrites(player, tmp_path):
    path = tmp_path / "old.team"
    path.write_text("precious")
    player.pick_file("Save team", path)
    player.click("Cancel")
    assert path.read_text() == "precious"
    player.click("Save")
    player.click("Replace")
    assert load_team(path).name == "old"
    assert not player.game.services.dialogs.is_open


def test_a_bad_file_is_named_and_the_game_is_untouched(player, tmp_path):
    player.click("Pause")
    training, state = player.training, player.training.state_hash()
    (tmp_path / "cut.team").write_text('{"format": "drillyard-team", "vers')
    (tmp_path / "odd.toml").write_text("spwan = [1, 2]")
    for button, name in (
        ("Load team", "cut.team"),
        ("Load scenario", "odd.toml"),
        ("Load team", "missing.team"),
    ):
        player.pick_file(button, tmp_path / name)
        assert player.sees(f"{name}: ")
        player.click("OK")
        player.press("ESCAPE")
        assert not player.game.services.dialogs.is_open
    assert player.training is training
    assert training.state_hash() == state


def test_the_picker_walks_folders_and_offers_shipped_teams(player, tmp_path):
    save_team(replace(new_team(4), name="Deep"), tmp_path / "inner" / "LOUD.TEAM")
    player.pick_file("Load team", tmp_path)
    player.click("File: inner")
    assert "File: LOUD.TEAM" in player.controls
    player.click("Shipped")
    shipped = player.game.services.library.teams.shipped[0]
    player.click(f"File: {shipped.name}")
    player.click("Open")
    assert player.training.team().name == load_team(shipped).name


@pytest.mark.parametrize("kind", ["team", "scenario", "damaged"])
def test_a_file_opens_with_the_game(start, tmp_path, kind):
    if kind == "scenario":
        path = tmp_path / "small.toml"
        save_scenario(replace(shipped_scenario("wall"), population=7), path)
    else:
        path = tmp_path / "small.team"
        save_team(new_team(7), path)
    if kind == "damaged":
        path.write_bytes(path.read_bytes()[:100])
    player = start(path)
    assert player.training.population == (50 if kind == "damaged" else 7)
    assert player.sees("small.team: ") == (kind == "damaged")


def test_each_edit_of_an_exercise_is_kept_until_the_next_launch(player, start):
    player.click("Pause")
    for flag in ((700, 200), (100, 200)):
        player.click("Flag")
        player.drag(player.on_map(*flag))
        player.choose("Exercise", "Seek")
    player.choose("Exercise", "Seek (edited)")
    assert player.training.scenario.flag[0] > 600
    player.choose("Exercise", "Seek (edited 2)")
    assert player.training.scenario.flag[0] < 200
    player.quit()
    player = start(seed=None)
    assert player.sees("Seek (edited 2)")
    player.choose("Exercise", "Seek (edited)")
    assert player.training.scenario.flag[0] > 600


def test_a_slash_in_a_name_makes_no_folder(player, home):
    player.pick_file("Save team", "Left / Right")
    assert player.sees("can't hold a slash")
    assert not list(home.rglob("*.team"))
