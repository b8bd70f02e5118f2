"""Pause, step and speed, for whatever is running."""

import math

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Widgets, shortcut
from drillyard_app.window.pacing import Paced, Pacer

WIDTH = 440.0

_OVER = "The battle is over"


def draw_transport(ui: Widgets, pacer: Pacer, run: Paced) -> None:
    can_run = not run.is_over
    if ui.button(
        "Pause",
        ("Carry on (Space)" if pacer.paused else "Pause (Space)") if can_run else _OVER,
        icon=icons.ICON_FA_PLAY if pacer.paused or not can_run else icons.ICON_FA_PAUSE,
        text="",
        width=36,
        look="primary" if pacer.paused else "plain",
        enabled=can_run,
    ) or (can_run and shortcut(imgui.Key.space)):
        pacer.paused = not pacer.paused
    imgui.same_line()
    if ui.button(
        "Step",
        "Pause, and run one tick: a thirtieth of a game second (.)" if can_run else _OVER,
        icon=icons.ICON_FA_FORWARD_STEP,
        text="",
        width=36,
        enabled=can_run,
    ) or (can_run and shortcut(imgui.Key.period, repeat=True)):
        pacer.step(run)
    imgui.same_line(spacing=14)
    speed = pacer.speeds[pacer.notch]
    asked = "max" if math.isinf(speed) else f"{speed}x" if speed >= 1 else f"1/{1 / speed:g}x"
    ui.write(f"Speed {asked}", ui.reserve(CONTROL_HEIGHT, 78))
    imgui.same_line()
    last = len(pacer.speeds) - 1
    tip = "How fast game time runs (+ and -)"
    held = ui.track("Speed", tip, pacer.notch / last, width=150, height=CONTROL_HEIGHT)
    if held is not None:
        pacer.set_notch(round(held * last))
    pacer.set_notch(pacer.notch + shortcut(imgui.Key.equal) - shortcut(imgui.Key.minus))
    imgui.same_line()
    ui.reserve(CONTROL_HEIGHT)
    box = ui.register("True speed", "The speed really reached: game seconds in each real second")
    if not can_run:
        ui.write("finished", box, theme.MUTED, align=1)
    elif pacer.paused:
        ui.write("paused", box, theme.WARNING, align=1)
    elif pacer.is_preparing:
        ui.write("preparing…", box, theme.WARNING, align=1)
    else:
        ui.write(f"actual {_times(pacer.true_speed)}", box, theme.MUTED, align=1)


def _times(speed: float) -> str:
    return f"{speed:.{1 + (speed < 0.9)}f}x" if speed < 9.95 else f"{speed:,.0f}x"
