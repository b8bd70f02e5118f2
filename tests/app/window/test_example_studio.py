from drillyard_sim.commands import Imitate
from drillyard_sim.files.examples import load_example


def hold_w(player, towards, frames):
    from pyglet.window import key

    player.scroll(player.on_map(*towards), 0)
    player.window.dispatch_event("on_key_press", key.W, 0)
    player.wait(2)
    player.game.screen.stage.advance(frames)
    player.window.dispatch_event("on_key_release", key.W, 0)
    player.wait(2)


def test_drive_discard_teach_save_and_open(player, home):
    player.click("Coach")
    player.click("Record example")
    section, tick = player.game.train.left.examples, player.training.tick
    enemy = player.session.scenario.enemies[0].at
    assert player.sees("hold W to begin")

    hold_w(player, (100, 100), 20)
    assert player.sees("Recording")
    player.press("E")
    hold_w(player, enemy, 1000)
    assert player.sees("Missed the goal")
    assert player.sees("Met the goal")
    player.click("Discard life 1")
    assert not player.sees("Missed the goal")
    assert player.training.tick == tick

    player.click("Teach")
    [entry] = player.training.timeline.log
    assert entry.command == Imitate(section.example)
    assert [life.met_goal for life in section.example.lives] == [True]
    assert player.sees("Taught")
    assert player.training.tick > tick

    player.pick_file("Save example", "mine")
    assert load_example(home / "examples" / "mine.example") == section.example
    player.click("Open example")
    player.click("Shipped")
    player.click("File: maze.example")
    player.click("Open")
    assert player.sees("5 lives in Sealed maze")
