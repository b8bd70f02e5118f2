def test_a_chord_counts_when_ctrl_is_let_go_within_the_same_frame(player):
    from pyglet.window import key

    player.click("Pause")
    player.click("Flag")
    player.drag(player.on_map(700, 200))
    player.window.dispatch_event("on_key_press", key.LCTRL, 0)
    player.wait()
    player.window.dispatch_event("on_key_press", key.Z, key.MOD_CTRL)
    player.window.dispatch_event("on_key_release", key.LCTRL, key.MOD_CTRL)
    player.window.dispatch_event("on_key_release", key.Z, 0)
    player.wait(4)
    assert player.training.scenario.flag is None
