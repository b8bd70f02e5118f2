import math

from drillyard_sim.commands import PutWall, Set, Together
from drillyard_sim.engine.constants import EXTERNAL
from drillyard_sim.files.scenarios import load_scenario, save_scenario
from drillyard_sim.scenario import Wall
from tests.app.window.player import LEFT
from tests.app.window.test_editing import near


def key(name):
    from pyglet.window import key

    return getattr(key, name)


def stroke(player, *places, before_release=lambda: None):
    """A drag through several places."""
    player._mouse("on_mouse_motion", places[0], 0, 0)
    player._mouse("on_mouse_press", places[0], LEFT, 0)
    for place in places[1:]:
        player._mouse("on_mouse_drag", place, 0, 0, LEFT, 0)
    before_release()
    player._mouse("on_mouse_release", places[-1], LEFT, 0)
    player.wait()


def with_ctrl(player, name):
    for event, mask in (("on_key_press", key("MOD_CTRL")), ("on_key_release", 0)):
        player.window.dispatch_event(event, key(name), mask)
        player.wait(2)


def enter(player, field, text):
    player.click(field)
    for letter in text:
        player.type(letter)
    player.press("ENTER")


def test_each_drag_is_one_step_of_undo(player):
    first = player.training.scenario
    stroke(player, *(player.on_map(x, 550) for x in (400, 450, 500, 600)))
    moved = player.training.scenario
    player.click("Rewards")
    stroke(player, *(player.place_of("Hit target", along) for along in (0.6, 0.8, 1)))
    assert (moved.enemies[0].at, player.training.scenario.fitness.hit_target) == (near(600, 550), 1)
    player.click("Undo")
    assert player.training.scenario == moved
    with_ctrl(player, "Z")
    assert player.training.scenario == first
    player.click("Redo")
    assert player.training.scenario == moved
    stroke(
        player,
        player.on_map(600, 550),
        player.on_map(100, 100),
        before_release=lambda: player.press("ESCAPE"),
    )
    assert player.training.scenario == moved


def test_a_boxed_group_is_moved_turned_resized_copied_and_removed(player):
    player.click("Snap")
    player.click("Wall")
    player.drag(player.on_map(303, 452), player.on_map(497, 446))
    player.click("Select")
    player.drag(player.on_map(250, 400), player.on_map(550, 620))
    assert len(player.game.train.editor.selection.things) == 2
    built = player.training.scenario
    assert (built.walls[0].start, built.walls[0].end) == ((300, 450), (500, 450))

    stroke(player, player.on_map(400, 550), player.on_map(380, 550), player.on_map(352, 548))
    scenario = player.training.scenario
    assert (scenario.walls[0].start, scenario.enemies[0].at) == ((250, 450), (350, 550))
    player.click("Undo")
    assert player.training.scenario == built

    player.click("Turn left")
    player.press("BRACKETRIGHT")
    (wall,) = player.training.scenario.walls
    span = wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    assert span == near(220 * math.cos(math.radians(15)), 220 * math.sin(math.radians(15)))
    shaped = player.training.scenario
    with_ctrl(player, "D")
    assert len(player.training.scenario.items()) == 4
    player.click("Remove")
    assert player.training.scenario == shaped


def test_every_enemy_is_placed_and_changed_and_the_result_saves(player, tmp_path):
    places = {"Patrol": [(100, 700), (300, 700), (300, 600)], "Chaser": [(700, 700)]}
    for tool, points in (places | {"Aimer": [(700, 300)]}).items():
        player.click(tool)
        for at in points:
            player.drag(player.on_map(*at))
    player.choose("Kind", "Turret")
    enter(player, "Arc", "999")
    enter(player, "Zone", "60")
    _, patrol, chaser, turret = player.training.scenario.enemies
    assert patrol.waypoints == (near(300, 700), near(300, 600))
    assert (chaser.kind, turret.kind, turret.arc, turret.zone) == ("chaser", "turret", 180, 60)
    save_scenario(player.training.scenario, tmp_path / "all.toml")
    assert load_scenario(tmp_path / "all.toml") == player.training.scenario


def test_a_zoned_flag_is_picked_where_it_now_is(player):
    player.click("Pause")
    zoned = {"flag": (400, 400), "flag_zone": 300, "zone_ticks": 30}
    player.training.send(Together(tuple(Set(*pair) for pair in zoned.items())))
    player.training.advance(30)
    x, y = player.training.world.frame().flag
    assert math.dist((x, y), (400, 400)) > 40
    player.drag(player.on_map(400, 410))
    assert player.game.train.editor.selection.things == []
    player.drag(player.on_map(x, y + 10))
    assert player.game.train.editor.selection.things == ["flag"]


def test_settings_and_presets_and_a_typed_number_counts_only_when_complete(player):
    player.click("Rewards")
    player.click("Sniper")
    player.click("Settings")
    entries = len(player.training.timeline.log)
    enter(player, "Population", "30")
    assert (player.training.population, len(player.training.timeline.log)) == (30, entries + 1)
    player.click("Description")
    with_ctrl(player, "A")
    player.type("100% ##mine")
    player.click("Damage, at most")
    for _ in range(2):
        player.scroll((20, 400), -30)
        if "Restore defaults" not in player.controls:
            player.click("Evolution settings")
    enter(player, "Weight distance", "0.25")
    scenario = player.training.scenario
    assert (scenario.fitness.hit_target, scenario.preferred.approach_enemy) == (1, 200)
    assert (scenario.description, scenario.goal.max_damage) == ("100% ##mine", 2)
    assert scenario.evolution.weight_distance == 0.25


def test_a_one_link_team_is_recruited_and_a_selection_shows_its_own_setting(player):
    player.click("New team")
    player.click("Wiring: One link")
    player.click("Recruit")
    assert player.training.network_size() == (0, 1)
    player.click("Settings")
    player.scroll((20, 400), -30)
    player.click("Evolution settings")
    player.scroll((20, 400), -6)
    player.choose("Selection", "Boltzmann")
    assert {"Temperature", "Share that breeds"} & set(player.controls) == {"Temperature"}


def test_an_enemy_is_driven_and_given_back(player):
    red = player.training.world.red
    pacer = player.session.stage.pacer
    pacer.set_notch(1)
    player.click("Drive")
    player.drag(player.on_map(400, 550))
    assert pacer.notch == 0
    player._mouse("on_mouse_motion", player.on_map(400, 300), 0, 0)
    player.window.dispatch_event("on_key_press", key("W"), 0)
    player.wait(3)
    entries = len(player.training.timeline.log)
    player.wait(20)
    assert len(player.training.timeline.log) == entries
    assert (red["controller"][0], red["y"][0] < 540) == (EXTERNAL, True)
    player.press("ESCAPE")
    assert red["controller"][0] != EXTERNAL
    assert pacer.notch == 1


def test_training_pauses_when_the_goal_is_met(player):
    player.click("Rewards")
    player.click("Train until the goal is met")
    pacer = player.game.train.stage.pacer
    player.wait_until(lambda: pacer.paused, frames=2000)
    assert player.training.success_rate >= 0.9
    assert pacer.speeds[pacer.notch] == 1


def test_a_battle_becomes_an_exercise(player):
    player.click("Battle")
    player.choose("Map", "Pillars")
    battle = player.game.battle.match.battle
    player.click("Train against red")
    scenario = player.training.scenario
    assert player.game.screen is player.game.train
    assert (len(scenario.walls), scenario.is_battle_map) == (40, False)
    assert scenario.teams[scenario.enemies[0].team] == battle.red


def test_help_lists_the_keys(player):
    player.press("F1")
    assert player.sees("Duplicate")
    player.click("Close")
    assert not player.sees("Duplicate")


def test_a_new_wall_is_in_the_next_picture_among_200_and_shades_a_turret(player):
    player.click("Pause")
    walls = [Wall(start=(3 * n + 9, 20), end=(3 * n + 9, 60), id=n + 2) for n in range(200)]
    player.training.send(Together(tuple(map(PutWall, walls))))
    player.click("Turret")
    player.drag(player.on_map(120, 700), player.on_map(120, 500))
    behind, on = player.on_map(125, 580), player.on_map(125, 640)
    lit = player.colour_at(behind)
    player.click("Wall")
    player._mouse("on_mouse_motion", player.on_map(20, 640), 0, 0)
    player._mouse("on_mouse_press", player.on_map(20, 640), LEFT, 0)
    player._mouse("on_mouse_drag", end := player.on_map(250, 640), 0, 0, LEFT, 0)
    player._mouse("on_mouse_release", end, LEFT, 0)
    assert len(player.training.scenario.walls) == 201
    assert min(player.colour_at(on)) > 120
    assert player.colour_at(behind)[0] < lit[0] - 15


def test_handles_turn_a_wall_and_resize_a_group(player):
    editor = player.game.train.editor
    player.training.send(PutWall(Wall(start=(300, 400), end=(500, 400), id=2)))
    player.click("Snap")
    player.drag(player.on_map(350, 400))
    x, y = player.on_map(400, 400)
    player.drag((x, y - 30), (x - 80, y))
    (wall,) = player.training.scenario.walls
    assert (wall.start, wall.end) == ((400, 300), (400, 500))
    player.drag(player.on_map(350, 250), player.on_map(450, 600))
    x, y = player.on_map(*editor.selection.bounds[0])
    player.drag((x - 14, y + 14), player.on_map(400, 365))
    (wall,) = player.training.scenario.walls
    assert (wall.start, player.training.scenario.enemies[0].at) == ((400, 375), (400, 500))
