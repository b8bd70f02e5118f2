def test_one_button_sets_a_milestone_and_another_drops_it(player):
    training = player.training
    training.advance(600)
    player.click("Coach")
    player.click("Set milestone")
    player.click("Set milestone")
    first, second = (each.name for each in training.milestones)
    assert first == training.scenario.name != second
    player.click("Drop milestone 1")
    player.click("Drop it")
    assert [each.name for each in training.milestones] == [second]
