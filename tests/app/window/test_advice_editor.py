from drillyard_sim.commands import Advise


def test_advice_is_written_corrected_saved_and_given(player, home):
    player.click("Pause")
    player.click("Coach")
    player.click("Write advice")
    player.type("if")  # the field has the keyboard at once
    for words in ("wall_ahead", ">"):
        player.click(f"Insert {words}")
    player.type("0.5 the turn left")
    player.wait()
    assert player.sees("did you mean `then`?")
    player.click("Give advice")
    assert not player.training.timeline.log

    player.click("Go to the mistake")
    for _ in "the":
        player.press("DELETE")
    player.click("Insert then")
    assert player.sees("each brain 1 neuron.")
    player.press("ESCAPE")
    player.click("Write advice")
    player.click("For this exercise")
    assert player.sees("It hasn't been saved")
    player.click("Cancel")
    player.pick_file("Save advice", "mine")
    text = "if wall_ahead > 0.5 then turn left"
    assert (home / "advice" / "mine.txt").read_text() == f"{text}\n"

    player.click("For this exercise")
    assert player.sees("each brain 3 neurons.")
    player.pick_file("Load advice", "mine.txt")
    player.click("Give advice")
    assert player.training.timeline.log[-1].command == Advise(f"{text}\n\nforget")
    assert player.sees("50 of 50 brains carry advice")
    player.training.advance(60)
    player.wait(2)
    player.drag(player.on_map(player.training.world.blue.x[0], player.training.world.blue.y[0]))
    player.wait_until(lambda: player.sees("1 hidden (1 advice)"), frames=5)
    player.click("Forget advice")
    assert not player.sees("carry advice")
