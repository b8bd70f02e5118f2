import os
import shutil
import subprocess
import sys

import pytest

from drillyard_sim.files.runs import load_run
from tests.app.window.display import has_xvfb

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and Mesa")

PLAY_THEN_CLOSE = """
import pyglet
from drillyard_app.window.launch import open_game

def close_once_playing(_):
    for window in list(pyglet.app.windows):
        if window.game and window.game.train.stage.tick > 3:
            print("played")
            pyglet.clock.unschedule(close_once_playing)
            window.dispatch_event("on_close")

pyglet.clock.schedule_interval(close_once_playing, 0.05)
open_game(None, 1)
"""


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-P", *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=180,
    )


def test_the_game_plays_and_exits_in_silence(display):
    result = python("-c", PLAY_THEN_CLOSE)
    assert (result.returncode, result.stdout, result.stderr) == (0, "played\n", "")


def test_an_unexpected_error_saves_the_run_first(display, home):
    result = python("-c", PLAY_THEN_CLOSE.replace('window.dispatch_event("on_close")', "1 / 0"))
    (path,) = (home / "runs").glob("*.run")
    assert "ZeroDivisionError" in result.stderr
    assert f"Your run is saved in {path}" in result.stderr
    assert load_run(path).past.tick > 3


def test_the_window_opens_before_numba_is_imported(display):
    script = (
        "import sys; from drillyard_app.window.launch import create_window;"
        "create_window(None, 1).close(); print('numba' in sys.modules)"
    )
    assert python("-c", script).stdout == "False\n"


@ON_LINUX
@pytest.mark.parametrize(
    ("environment", "advice"),
    [({"DISPLAY": ""}, "no display"), ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3")],
)
def test_a_machine_that_cannot_show_it_gets_advice(display, cannot_run, environment, advice):
    if not has_xvfb():
        cannot_run("needs Xvfb, which draws with Mesa")
    result = python("-m", "drillyard_app", **environment)
    assert result.returncode != 0
    assert advice in " ".join(result.stderr.split())
    assert "Traceback" not in result.stderr


@ON_LINUX
def test_real_mouse_and_keyboard(player, cannot_run, home):
    if not (has_xvfb() and shutil.which("xdotool")):
        cannot_run("needs Xvfb and xdotool")

    def xdotool(*arguments):
        subprocess.run(["xdotool", *map(str, arguments)], check=True)
        player.wait(2)

    def point_at(at):
        left, top = player.window.get_location()
        xdotool("mousemove", round(left + at[0]), round(top + at[1]))

    player.window.activate()
    point_at(player.place_of("Wall"))
    xdotool("click", 1)
    point_at(player.on_map(200, 300))
    xdotool("mousedown", 1)
    point_at(player.on_map(600, 300))
    xdotool("mouseup", 1)
    player.wait_until(lambda: player.training.scenario.walls)
    (wall,) = player.training.scenario.walls
    assert (*wall.start, *wall.end) == pytest.approx((200, 300, 600, 300), abs=3)

    for step in (("keydown", "ctrl"), ("key", "s"), ("keyup", "ctrl")):
        xdotool(*step)
    player.wait_until(lambda: "File name" in player.controls)
    player.wait(3)
    xdotool("type", "my 3rd")  # Space and 3 are also shortcuts, which must not fire
    xdotool("key", "Return")
    player.wait_until((home / "teams" / "my 3rd.team").exists)
    assert not player.game.train.stage.pacer.paused
    assert player.game.train.editor.tool.name == "WALL"
