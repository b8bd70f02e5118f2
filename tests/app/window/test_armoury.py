from drillyard_sim.files.weapons import load_weapon, save_weapon
from tests.sim.test_collection import line_of, variant


def test_a_weapon_is_opened_traced_renamed_shared_used_and_deleted(start, home, tmp_path):
    grandparent, parent, child = line_of(3)
    save_weapon(child, gift := tmp_path / "gift.WEAPON")
    player = start(gift)
    game, armoury = player.game, player.game.services.armoury
    details = game.armoury.collection.details
    assert game.screen is game.armoury
    assert armoury.weapons == [child]
    assert player.sees("You don't have its parents")

    armoury.keep(child, [parent, grandparent])
    player.wait()
    player.click("Grandparent: W0")
    assert details.weapon == grandparent
    assert "Delete" not in player.controls
    player.click("Child: W1")
    player.click("Keep this ancestor")
    player.click("Weapon: W2")
    player.pick_file("Rename", "50% ##1")
    assert load_weapon(home / "weapons" / "50% ##1.weapon").name == "50% ##1"
    assert {"Weapon: 50% ##1", "Weapon: W1"} <= set(player.controls)

    player.pick_file("Save a copy", "shared")
    assert load_weapon(tmp_path / "shared.weapon") == details.weapon
    player.pick_file("Save a copy", "shared")
    assert player.sees("already exists")
    player.press("ESCAPE")
    player.press("ESCAPE")

    player.click("Arm the team")
    assert player.training.weapons == [details.weapon]
    assert player.controls["Campaign"].right < player.controls["Pause"].x
    player.drop(gift)
    assert player.sees("You have this already, as 50% ##1")
    player.click("Delete")
    assert armoury.holds(child)
    player.click("Delete it")
    assert armoury.weapons == [parent]

    save_weapon(variant(9), other := tmp_path / "other.weapon")
    player.pick_file("Open a file", other)
    player.click("Take to the range")
    assert variant(9) in game.armoury.range.outfit.field.rack.weapons
    assert game.screen.stage is game.armoury.range.stage
