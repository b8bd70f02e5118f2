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


def drawing_ms(window):
    """Median CPU time of the main thread in one frame's drawing and panels."""
    stage, costs = window.game.train.stage, []
    for _ in range(150):
        stage.pacer.step(stage)
        start = time.thread_time()
        window.on_draw()
        costs.append(time.thread_time() - start)
        window.flip()
    stage.pacer.paused = False
    return 1000 * statistics.median(costs)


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


def measure_play(soldiers):
    import psutil
    from msgspec.structs import replace

    from drillyard_app.window.launch import create_window
    from drillyard_sim.files.scenarios import save_scenario, shipped_scenario

    path = Path(os.environ["DRILLYARD_HOME"]) / "wall.toml"
    save_scenario(replace(shipped_scenario("wall"), population=soldiers), path)
    with contextlib.closing(create_window(path, 1)) as window:
        from pyglet import gl

        window.set_size(1280, 720)
        run_until(window, lambda: window.game)
        stage = window.game.train.stage
        stage.pacer.set_notch(99)
        run_until(window, lambda: stage.tick >= TRAINED_TICKS)
        drawing = drawing_ms(window)
        # A software renderer sorts triangles into tiles on the main thread; a GPU doesn't.
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        submitting = drawing_ms(window)
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
        rounds = [top_speed(window) for _ in range(3)]
        headless, windowed, frames = map(statistics.median, zip(*rounds, strict=True))
        return {
            "renderer": window.ctx.info.RENDERER,
            "drawing": drawing,
            "submitting": submitting,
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


def report_play(soldiers):
    _, figures = run_child(soldiers)
    print(
        "{soldiers} soldiers on wall, 1280x720, {renderer}:\n"
        "  drawing and panels: {drawing:.1f} ms of the main thread, "
        "{submitting:.1f} ms with rasterising off\n"
        "  top speed: {windowed:,.0f} ticks/s at {frames:.0f} frames/s, "
        "{ratio:.2f} of the headless {headless:,.0f}\n"
        "  memory: {megabytes:.0f} MB".format(
            soldiers=soldiers, ratio=figures["windowed"] / figures["headless"], **figures
        )
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip-cold", action="store_true", help="don't time the first compile")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        figures = (
            measure_launch() if options.child == "launch" else measure_play(int(options.child))
        )
        print(json.dumps(figures))
        return
    with contextlib.ExitStack() as stack:
        scratch = os.environ["DRILLYARD_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        if has_xvfb() and not os.environ.get("DISPLAY"):
            os.environ["DISPLAY"] = stack.enter_context(virtual_display())
        if options.skip_cold:
            run_child("launch")  # warms the cache, if need be
        else:
            os.environ["NUMBA_CACHE_DIR"] = str(Path(scratch) / "kernels")
            report_launch("First launch")
        report_launch("Later launches")
        for soldiers in (50, 500):
            report_play(soldiers)


if __name__ == "__main__":
    main()
