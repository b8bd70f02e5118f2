from drillyard_sim.files.collection import Collection
from tests.app.window.player import LEFT


def test_a_player_fires_takes_a_drop_and_comes_back_to_it(player, home):
    from pyglet.window import key

    from drillyard_app.window.firing_range.outfit import Outfit

    player.click("Armoury")
    pane, services, window = player.game.screen.range, player.game.services, player.window
    field = pane.outfit.field
    assert player.sees("The firing range")
    assert field.world.tick == 0
    player.click("Start")
    player.press("_2")

    x, y = player.on_map(500, 180)
    window.dispatch_event("on_mouse_press", x, window.height - y, LEFT, 0)  # with no hover first
    window.dispatch_event("on_key_press", key.W, 0)
    player.wait(3)
    field.advance(60)
    window.dispatch_event("on_mouse_release", x, window.height - y, LEFT, 0)
    window.dispatch_event("on_key_release", key.W, 0)
    player.wait(2)
    assert field.position[0] > 340
    assert field.rack.shares[1] > 0.4

    field.offers = [field.rack.drop().weapon for _ in range(3)]
    taken, kept, _ = field.offers
    starter = field.rack.weapons[0]
    player.click("Keep slot 1")
    tick = field.world.tick
    player.click("Take into slot 3")
    assert field.world.tick == tick  # the pointer is on the cards
    player.press("C")
    player.press("X")
    assert not field.offers
    assert field.rack.weapons[2].genome == taken.genome
    saved = Collection(services.armoury.folder)
    assert {each.fingerprint for each in saved.weapons} == {
        each.fingerprint for each in (starter, taken, kept)
    }
    assert all(map(saved.find, taken.parents + kept.parents))

    field.offers = [field.rack.drop().weapon]
    pane.close()
    again = Outfit(services).field
    assert (again.rack.weapons, again.rack.shares) == (field.rack.weapons, field.rack.shares)
    assert again.offers == field.offers
    (home / "range.json").write_text("{")
    assert Outfit(services).field.rack.weapons == saved.weapons


def test_a_weapon_taken_to_the_range_displaces_one_into_the_collection(player):
    player.click("Armoury")
    rack = player.game.screen.range.outfit.field.rack
    rack.fired(0, 5)
    rack.fired(1, 2)
    least_fired = rack.weapons[2]
    player.click("Collection")
    player.click("Weapon: Mint Serpent")
    player.click("Take to the range")
    assert rack.weapons[2].name == "Mint Serpent"
    assert player.game.services.armoury.is_own(least_fired)
