"""Run the manual's `drillyard` commands as written: python -m tests.benchmarks.documented [PAGE...]

Each page starts in an empty folder. Forms with a PLACEHOLDER are left out. A command that opens
the window passes if the window is still open, and has said nothing, after some seconds.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import typer

from drillyard_app.cli import app
from tests.app.window.display import virtual_display
from tests.snippets import PAGES, PLACEHOLDER, bring_readers_files, commands

WINDOW_SECONDS = 15


def problem_with(words, folder):
    command = [sys.executable, "-m", "drillyard_app", *words]
    options = {"cwd": folder, "capture_output": True, "encoding": "utf-8"}
    env = os.environ | {"DRILLYARD_HOME": str(folder / "home")}
    if words[0] in {"--help", *typer.main.get_command(app).commands} - {"play"}:
        done = subprocess.run(command, env=env, **options)
        return done.returncode and (done.stderr or f"exit status {done.returncode}")
    with virtual_display() as display:
        try:
            env["DISPLAY"] = display
            done = subprocess.run(command, env=env, timeout=WINDOW_SECONDS, **options)
        except subprocess.TimeoutExpired as still_open:
            return still_open.stderr
    return done.stderr or "the window closed"


def main(names):
    failures = 0
    for page in PAGES:
        if names and page.name not in names:
            continue
        with tempfile.TemporaryDirectory() as folder:
            bring_readers_files(Path(folder))
            for words in commands(page):
                if not PLACEHOLDER.search(line := shlex.join(words)):
                    start, problem = time.perf_counter(), problem_with(words, Path(folder))
                    verdict, seconds = "FAILED" if problem else "ok", time.perf_counter() - start
                    print(
                        f"{verdict:6} {seconds:5.0f} s  {page.name}: drillyard {line}", flush=True
                    )
                    if problem:
                        failures += 1
                        print(problem)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
