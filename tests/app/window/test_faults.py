import logging
import signal
import threading

import pytest

from drillyard_app.window import launch
from drillyard_sim.errors import UserError
from drillyard_sim.files.runs import load_run


def test_an_error_in_drawing_another_screen_saves_the_run(player, monkeypatch):
    player.training.advance(77)
    player.click("Teams")
    path, tick = player.session.autosave.claim.path, player.training.tick

    def draw(ui, area):
        with ui.panel("Broken", area):
            raise ZeroDivisionError

    monkeypatch.setattr(player.game.screen, "draw", draw)
    monkeypatch.setattr(launch, "create_window", lambda *_: player.window)
    monkeypatch.setattr(player.window, "run", player.wait)
    with pytest.raises(ZeroDivisionError) as failure:
        launch.open_game(None, 1)
    assert failure.value.__notes__[0] == f"Your run is saved in {path}"
    assert (load_run(path).past.tick, load_run(path).desk.paused) == (tick, True)


def test_trouble_in_the_background_reaches_the_player(player, home, monkeypatch):
    from drillyard_app.window.guard import Guard, rescue_run

    with Guard(player.window) as guard:
        logging.getLogger("drillyard_sim.jobs").warning("A worker died")
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
        guard.look()
        player.wait(3)
        path = player.session.autosave.claim.path
        assert all(map(player.sees, ("A worker died", "ZeroDivisionError", str(path))))
        assert load_run(path).past

        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt):
            guard.look()

    def refuse():
        raise UserError("No space left on device")

    monkeypatch.setattr(player.session.autosave, "flush", refuse)
    told = rescue_run(player.game)
    (spare,) = home.glob("*rescued*/*.run")
    assert str(spare) in told
    assert load_run(spare).past.tick == player.training.tick


def test_the_range_of_a_newer_release_is_set_aside(player, home):
    home.mkdir(exist_ok=True)
    (home / "range.json").write_text(newer := '{"format": "drillyard-range", "version": 2}')
    player.click("Armoury")
    assert player.sees("newer Drillyard")
    player.game.screen.range.close()
    assert (home / "range (unreadable).json").read_text() == newer
    assert (home / "range.json").read_text() != newer
