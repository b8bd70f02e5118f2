import pytest

from tests.app.window.player import RIGHT


def near(x, y):
    return pytest.approx((x, y), abs=2)


def test_the_game_opens_on_fifty_soldiers_seeking(player):
    before = player.training.world.frame()
    player.wait(5)
    assert (player.training.scenario.name, player.training.population) == ("Seek", 50)
    assert (player.training.world.frame().x != before.x).any()
    assert player.sees(player.training.scenario.description)
    assert player.window.caption.startswith("Drillyard")


def test_a_wall_is_drawn_moved_stretched_and_deleted(player):
    player.click("Wall")
    player.drag(player.on_map(100, 700))  # a click is too short for a wall
    player.drag(player.on_map(200, 300), player.on_map(600, 300))
    player.click("Select")
    player.drag(player.on_map(400, 300), player.on_map(400, 400))
    (wall,) = player.training.scenario.walls
    assert (wall.start, wall.end) == (near(200, 400), near(600, 400))

    player.drag(player.on_map(600, 400), player.on_map(850, 450))
    (wall,) = player.training.scenario.walls
    assert (wall.start, wall.end) == (near(200, 400), near(800, 450))
    player.press("DELETE")
    assert player.training.scenario.walls == ()


def test_enemies_flag_and_spawn_are_placed_moved_and_deleted(player):
    player.drag(player.on_map(400, 550), player.on_map(100, 700))
    player.click("Turret")
    player.drag(player.on_map(600, 600), player.on_map(700, 600))
    for tool, at in {"Dummy": (300, 300), "Flag": (700, 200), "Spawn": (100, 100)}.items():
        player.click(tool)
        player.drag(player.on_map(*at))
    scenario = player.training.scenario
    moved, turret, dummy = scenario.enemies
    assert (moved.at, turret.at, dummy.at) == (near(100, 700), near(600, 600), near(300, 300))
    assert (turret.kind, turret.heading, dummy.kind) == ("turret", 0, "dummy")
    assert (scenario.flag, scenario.spawn) == (near(700, 200), near(100, 100))

    player.click("Delete")
    for at in ((600, 600), (700, 200), (100, 100)):
        player.drag(player.on_map(*at))
    scenario = player.training.scenario
    assert (scenario.enemies, scenario.flag, scenario.spawn) == (
        (moved, dummy),
        None,
        near(100, 100),
    )


def test_sliders_take_effect_and_say_when_they_cannot(player):
    player.click("Dummy")  # with a tool in hand, a click on a panel must not reach the arena
    player.click("Rewards")
    assert not player.sees("no flag")
    player.click("Approach flag", along=1)
    player.click("Stand ground", along=0)
    player.click("Lifetime", along=1)
    scenario = player.training.scenario
    assert (scenario.fitness.approach_flag, scenario.fitness.stand_ground) == (1, -1)
    assert (scenario.lifetime, len(scenario.enemies)) == (1800, 1)
    assert player.sees("no flag")


def test_without_a_goal_the_chart_shows_what_the_sliders_ask_for(player):
    assert "Success rate chart" in player.controls
    player.choose("Exercise", "Sandbox")
    assert player.sees("Nothing to measure yet")
    player.click("Rewards")
    player.click("Stick together", along=1)
    assert [name for name in player.controls if "chart" in name] == ["Distance to team chart"]


def test_pause_step_and_speed(player):
    player.click("Pause")
    tick = player.training.tick
    player.click("Step")
    assert player.training.tick == tick + 1
    player.press("EQUAL")
    player.press("SPACE")
    tick = player.training.tick
    player.wait(5)
    assert tick < player.training.tick <= tick + 10
    assert player.sees("Speed 2x")


def test_pan_zoom_and_fit(player):
    home = player.on_map(200, 200)
    player.scroll(home, 3)
    assert player.on_map(200, 200) == near(*home)
    assert player.game.screen.stage.camera.zoom > 1.5
    player.drag(home, (home[0] + 50, home[1] - 30), RIGHT)
    assert player.on_map(200, 200) == near(home[0] + 50, home[1] - 30)
    player.click("Fit")
    assert player.on_map(200, 200) == home


def test_no_control_overlaps_another_or_leaves_the_window(player):
    player.choose("Exercise", "Turret")
    for screen in ("Train", "Battle"):
        player.click(screen)
        boxes = list(player.controls.items())
        for index, (name, box) in enumerate(boxes):
            assert 0 <= box.x < box.right <= player.window.width, name
            assert 0 <= box.y < box.bottom <= player.window.height, name
            for other_name, other in boxes[:index]:
                across = min(box.right, other.right) - max(box.x, other.x)
                down = min(box.bottom, other.bottom) - max(box.y, other.y)
                assert min(across, down) <= 0, (name, other_name)
