"""How quickly the window starts and draws, and what it costs the sim.

Run with `python -m tests.benchmarks.window`. Without a display it starts an Xvfb of its own.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.app.window.display import has_xvfb, virtual_display

TRAINED_TICKS = 18_000  # ten game minutes
DRAWING = "drawing and panels: {watching:.1f} ms of the main thread, {in_use:.1f} ms during input"
TOP_SPEED = (
    "top speed: {windowed:,.0f} ticks/s at {frames:.0f} frames/s, "
    "{ratio:.2f} of the headless {headless:,.0f}"
)
MEMORY = "memory: {megabytes:.0f} MB"


def run_child(*arguments, **environment):
    """Each measurement has a process to itself, as a launch would."""
    command = [sys.executable, "-m", __spec__.name, "--child", *map(str, arguments)]
    began = time.time()
    output = subprocess.check_output(command, env=os.environ | environment, text=True)
    return began, json.loads(output)


def run_until(window, condition):
    """Run the game's own event loop."""
    import pyglet

    def check(_):
        if condition():
            pyglet.app.exit()

    pyglet.clock.schedule_interval(check, 0.02)
    window.run()
    pyglet.clock.unschedule(check)


def measure_launch():
    import drillyard_app.cli  # noqa: F401 (a launch pays for this too)
    from drillyard_app.window.launch import create_window

    with contextlib.closing(create_window(None, 1)) as window:
        run_until(window, lambda: window.gui.widgets.texts)
        shown = time.time()
        run_until(window, lambda: window.game and window.game.train.stage.tick > 0)
        return {"shown": shown, "playing": time.time()}


def drawing_ms(window, in_use):
    """Mean CPU time of the main thread in a frame's drawing and panels, at 60 frames a second.

    The panels are built anew in every frame while they are in use, and else ten times a second.
    """
    stage, costs = window.game.train.stage, []
    for _ in range(180):
        next_frame = time.perf_counter() + 1 / 60
        stage.pacer.step(stage)
        if in_use:
            window.gui.invalidate()
        start = time.thread_time()
        window.on_draw()
        costs.append(time.thread_time() - start)
        window.flip()
        time.sleep(max(next_frame - time.perf_counter(), 0))
    stage.pacer.paused = False
    return 1000 * statistics.mean(costs[10:])


def top_speed(window, seconds=2.0):
    """Ticks a second without and with the window, and its frames a second."""
    training = window.game.train.session.training
    tick, start = training.tick, time.perf_counter()
    while time.perf_counter() - start < seconds:
        training.advance(500)
    headless = (training.tick - tick) / (time.perf_counter() - start)

    frames = []
    window.push_handlers(on_draw=lambda: frames.append(None))
    tick, start = training.tick, time.perf_counter()
    run_until(window, lambda: time.perf_counter() - start > seconds)
    elapsed = time.perf_counter() - start
    window.pop_handlers()
    return headless, (training.tick - tick) / elapsed, len(frames) / elapsed


def measure_play(soldiers, busy=False):
    """`busy` adds 200 walls, and opens the costliest tabs with a soldier selected."""
    import psutil
    from msgspec.structs import replace

    from drillyard_app.window.launch import create_window
    from drillyard_sim.files.scenarios import save_scenario, shipped_scenario
    from drillyard_sim.scenario import Wall

    path = Path(os.environ["DRILLYARD_HOME"]) / "wall.toml"
    scenario = replace(shipped_scenario("wall"), population=soldiers)
    corners = [(x, y) for x in range(20, 780, 38) for y in range(220, 780, 56)] * busy
    rubble = tuple(Wall(start=(x, y), end=(x + 8, y + 6)) for x, y in corners)
    save_scenario(replace(scenario, walls=rubble or scenario.walls), path)
    with contextlib.closing(create_window(path, 1)) as window:
        window.set_size(1280, 720)
        run_until(window, lambda: window.game)
        stage = window.game.train.stage
        stage.pacer.set_notch(99)
        run_until(window, lambda: stage.tick >= TRAINED_TICKS)
        if busy:
            train = window.game.train
            frame = train.stage.frame()
            train.right.pick((float(frame.x[0]), float(frame.y[0])))
            train.left.tab = "Rewards"
        watching, in_use = drawing_ms(window, False), drawing_ms(window, True)
        rounds = [top_speed(window) for _ in range(3)]
        headless, windowed, frames = map(statistics.median, zip(*rounds, strict=True))
        return {
            "renderer": window.ctx.info.RENDERER,
            "watching": watching,
            "in_use": in_use,
            "headless": headless,
            "windowed": windowed,
            "frames": frames,
            "megabytes": psutil.Process().memory_info().rss / 1e6,
        }


def report_launch(label, **environment):
    began, times = run_child("launch", **environment)
    print(
        f"{label}: window after {times['shown'] - began:.1f} s, "
        f"playing after {times['playing'] - began:.1f} s"
    )


def report_play(soldiers, lines, busy=False, **environment):
    _, figures = run_child(soldiers, *["--busy"] * busy, **environment)
    scene = "among 200 walls, inspecting one" if busy else "on wall"
    print(f"{soldiers} soldiers {scene}, 1280x720, {figures['renderer']}:")
    for line in lines:
        print("  " + line.format(ratio=figures["windowed"] / figures["headless"], **figures))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip-cold", action="store_true", help="don't time the first compile")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    parser.add_argument("--busy", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        figures = (
            measure_launch()
            if options.child == "launch"
            else measure_play(int(options.child), options.busy)
        )
        print(json.dumps(figures))
        return
    with contextlib.ExitStack() as stack:
        scratch = os.environ["DRILLYARD_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
            # A player's Python keeps bytecode; without it, imports take twice as long.
            os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch) / "bytecode")
        if has_xvfb() and not os.environ.get("DISPLAY"):
            os.environ["DISPLAY"] = stack.enter_context(virtual_display())
        run_child("launch")  # leaves bytecode, as installing does, and warms the cache if need be
        if not options.skip_cold:
            os.environ["NUMBA_CACHE_DIR"] = str(Path(scratch) / "kernels")
            report_launch("First launch")
        report_launch("Later launches")
        for soldiers in (50, 500):
            report_play(soldiers, [DRAWING, TOP_SPEED, MEMORY])
        report_play(500, [DRAWING], busy=True)
        if sys.platform == "linux":
            # A software renderer runs vertex shaders on the main thread, which a GPU doesn't.
            print("With Mesa's driver that draws nothing, as a stand-in for a graphics card:")
            report_play(500, [DRAWING, TOP_SPEED], GALLIUM_NOOP="1")
            report_play(500, [DRAWING], busy=True, GALLIUM_NOOP="1")


if __name__ == "__main__":
    main()
