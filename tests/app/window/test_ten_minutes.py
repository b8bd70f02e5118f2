"""A player's first ten minutes, in a real process, with a real mouse and keyboard."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from drillyard_sim.files.runs import load_run
from tests.app.window.display import has_xvfb

YARD = """
name = "Yard"
spawn = [400, 150]

[goal]
reach = "enemy"
within = 40
"""
THREE_LIVES = 1200  # ticks, after which the success rate has forgotten an earlier layout
PATIENCE = 60  # seconds; it only keeps a failure from hanging


class Remote:
    def __init__(self, process):
        self.process = process

    def look(self):
        print(file=self.process.stdin, flush=True)
        return SimpleNamespace(**json.loads(self.process.stdout.readline()))

    def until(self, condition=lambda _: True):
        deadline = time.monotonic() + PATIENCE
        while not ((seen := self.look()).is_settled and condition(seen)):
            assert time.monotonic() < deadline, f"Still waiting, with this shown: {seen}"
        return seen

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], check=True)
        self.look()
        self.until()

    def control(self, name, along=0.5):
        x, y, width, height = self.until(lambda seen: name in seen.controls).controls[name]
        return round(x + 1 + (width - 2) * along), round(y + height / 2)

    def on_map(self, x, y):
        seen = self.look()
        return round(seen.origin[0] + x * seen.scale), round(seen.origin[1] - y * seen.scale)

    def drag(self, start, end=None):
        self.xdotool("mousemove", *start)
        self.xdotool("mousedown", 1)
        if end:
            self.xdotool("mousemove", *end)
        self.xdotool("mouseup", 1)

    def click(self, name, along=0.5):
        self.drag(self.control(name, along))

    def run_until(self, condition=lambda _: True):
        start = self.look().tick
        self.xdotool("key", "space")
        self.until(lambda seen: seen.tick > start + THREE_LIVES and condition(seen))
        self.xdotool("key", "space")
        return self.until(lambda seen: seen.paused)

    def learn(self):
        return self.run_until(lambda seen: seen.success >= 0.8)


@contextmanager
def launched(*arguments):
    """The game is killed at the end, with no chance to save."""
    command = [sys.executable, "-P", Path(__file__).with_name("observed_game.py"), *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield Remote(process)
        finally:
            process.kill()


def test_ten_minutes(display, cannot_run, home, tmp_path):
    if not (has_xvfb() and shutil.which("xdotool")):
        cannot_run("needs Xvfb and xdotool")
    (tmp_path / "yard.toml").write_text(YARD)

    with launched(tmp_path / "yard.toml", "--seed", "1") as game:
        game.click("Pause")
        game.xdotool("search", "--onlyvisible", "--name", "Drillyard", "windowfocus")
        game.click("Speed", along=1)

        # Place an enemy and raise approach: the team learns.
        game.click("Dummy")
        game.drag(game.on_map(400, 550))
        game.click("Rewards")
        game.click("Approach enemy", along=1)
        assert game.until(lambda seen: seen.approach == 1).success < 0.5
        game.learn()

        # Drag the enemy away: they follow.
        game.xdotool("key", "1")
        game.drag(game.on_map(400, 550), game.on_map(650, 450))
        ((_, at),) = game.learn().enemies
        assert at == pytest.approx((650, 450), abs=5)

        # Draw a wall across their path, and fast-forward: they go round.
        game.xdotool("key", "2")
        game.drag(game.on_map(470, 345), game.on_map(580, 255))
        assert game.learn().walls == 1

        # Inspect one, and converge on the champion.
        game.xdotool("key", "1")
        game.drag(game.on_map(*game.look().free_soldier))
        game.until(lambda seen: seen.inspected is not None and "Enlarge" in seen.controls)
        game.click("Champion")
        game.click("Converge")
        game.click("Rebuild the team")
        before_turret = game.run_until()
        assert before_turret.commands[-1][0] == "Converge"

        # Add a turret, and rewind to before it.
        game.xdotool("key", "4")
        game.drag(game.on_map(300, 400))
        last = game.run_until()
        assert [kind for kind, _ in last.enemies] == ["dummy", "turret"]
        mark = game.control("Timeline", last.commands[-1][1] / last.end)
        game.drag(game.control("Timeline", 1), (mark[0] - 8, mark[1]))
        rewound = game.until(lambda seen: seen.tick < last.tick)
        assert rewound.enemies == before_turret.enemies

        def is_autosaved(_):
            return [load_run(path).past.tick for path in home.glob("runs/*.run")] == [rewound.tick]

        game.until(is_autosaved)

    # Reopen: all is there, and the timeline still leads to the same future.
    with launched() as game:
        again = game.until(lambda seen: seen.controls)
        for fact in ("tick", "hash", "commands", "enemies", "walls", "exercise", "paused"):
            assert getattr(again, fact) == getattr(rewound, fact)
        game.click("Timeline", along=1)
        assert game.until(lambda seen: seen.tick == last.tick).hash == last.hash
