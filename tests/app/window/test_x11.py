"""Real key events, which pass through pyglet's X11 code."""

import locale
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("xdotool"), reason="needs X11")


@pytest.fixture
def xdotool(player):
    def send(line):
        subprocess.run(["xdotool", *line.split()], check=True, timeout=20)
        player.wait(10)

    send(f"mousemove 600 300 windowfocus --sync {player.window._window}")
    return send


def test_plus_works_again_after_shift_is_let_go_first(player, xdotool):
    pacer = player.game.train.stage.pacer
    before = pacer.notch
    for _ in range(3):
        xdotool("keydown 50 keydown 21 keyup 50 keyup 21")
    assert pacer.notch == before + 3


def test_a_dead_key_accents_the_next_letter(player, xdotool):
    typed = []
    player.window.push_handlers(on_text=typed.append)
    subprocess.run(["setxkbmap", "de"], check=True)
    try:
        xdotool("key 21")
        xdotool("key 26")
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    # pyglet composes letters only in a UTF-8 locale. In another it must at least not crash.
    assert typed == ["é"] if locale.getlocale()[1] == "UTF-8" else typed[-1] == "e"


def test_a_frame_is_not_drawn_within_a_frame(player):
    window, drawn = player.window, []
    window._enable_event_queue = False
    window.push_handlers(on_draw=lambda: drawn.append(window.draw(0)))
    window.gui.invalidate()
    window.draw(0)
    assert len(drawn) == 1
