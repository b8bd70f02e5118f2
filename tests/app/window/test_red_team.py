"""Co-evolution, played with real clicks."""

from drillyard_sim.files.teams import load_team


def test_a_red_team_is_switched_on_steered_and_saved(player, home):
    training = player.training
    player.press("SPACE")
    player.click("Rewards")
    player.click("Red team learns too")
    blue_sliders = training.scenario.fitness
    assert training.scenario.red_fitness == blue_sliders
    training.advance(900)
    learned = training.rival_team()
    assert learned.births > 0

    player.click("Red team")
    player.click("Avoid fire", along=1)
    assert (training.scenario.red_fitness.avoid_fire, training.scenario.fitness) == (
        1,
        blue_sliders,
    )
    assert player.sees(f"{training.recent_outcomes(1)['hits']:.1f} hits a life")

    player.drag(player.on_map(*training.scenario.red_team.at), player.on_map(200, 600))
    x, y = training.scenario.red_team.at
    assert abs(x - 200) + abs(y - 600) < 6

    player.pick_file("Save red team", "Foes")
    saved = load_team(home / "teams" / "Foes.team")
    assert [each.birth for each in saved.brains] == [each.birth for each in learned.brains]

    player.drag(player.on_map(x, y))
    player.click("New red recruits")
    assert training.rival_team().births == 0
    player.click("Undo")
    assert training.rival_team().births == learned.births

    player.click("Turret")
    player.drag(player.on_map(600, 400))
    assert player.sees("Switch the red team off") and len(training.scenario.enemies) == 1
