"""Run the manual's shell commands as written: python -m tests.benchmarks.documented [PAGE...]

They run in order in a copy of the checkout, in an empty virtual environment that the README's first
command fills. One that outlasts its share of processor time gets a Ctrl-C, and is listed as
stopped; it passes if it had shown no error by then. This needs Linux, uv, Xvfb and xdotool.
"""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import venv
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import typer

from drillyard_app.cli import app
from tests.app.window.display import virtual_display
from tests.snippets import PAGES, ROOT, bring_readers_files, shell_lines

COMMANDS = "|".join({"--help", *typer.main.get_command(app).commands} - {"play"})
WINDOW = re.compile(rf"drillyard(?! ({COMMANDS})\b)")
SERVER = re.compile(r"dask ")
# Seconds of processor time, by the first pattern that fits.
PATIENCE = {
    r"drillyard (experiment|spar)|" + WINDOW.pattern: 8,
    r"drillyard tournament": 20,
    r"drillyard |pip |uv tool": 300,
    r"": 4,
}
# What a reader would put for each placeholder. The first that fits is used.
BLANKS = {
    "[play] [FILE]": "play",
    "experiment FILE": "experiment selection",
    "tournament PATH... --out DIR": "tournament class/ --out league",
    "--out TEAM": "--out new.team",
    "BLUE_FILE RED_FILE": "class/a.team class/b.team",
    "BLUE RED": "rushers marksmen",
    "PATH...": "class/",
    "FILE...": "mine.team my-exercise.toml",
    "FILE": "mine.team",
    "TEAM": "mine.team",
    "SCENARIO": "seek",
    "COURSE": "basic-training",
    "FOLDER": "teams",
    "DIR": "folder",
    "SEED": "1",
    "N": "1",
    "HOST": "127.0.0.1",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def filled(line, port):
    """The cluster's port is a free one, so that no scheduler but the script's own is reached."""
    blanks = BLANKS | {"8786": str(port)}
    pattern = rf"(?<!\w)({'|'.join(map(re.escape, blanks))})(?!\w)"
    return re.sub(pattern, lambda blank: blanks[blank[0]], line)


def move_into(scratch, display):
    """Become a reader who has the sources and the files that the pages name, and nothing else."""
    checkout = scratch / "drillyard"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, checkout / name)
    bring_readers_files(checkout)
    if real := os.environ.get("DRILLYARD_OPENNERO"):
        shutil.copytree(Path(real, "teams"), checkout / "teams", dirs_exist_ok=True)
    venv.create(scratch / "venv", with_pip=True)
    os.chdir(checkout)
    os.environ.pop("VIRTUAL_ENV", None)
    os.environ.update(
        PATH=f"{scratch / 'venv' / 'bin'}:{os.environ['PATH']}",
        DISPLAY=display,
        DRILLYARD_HOME=str(scratch / "home"),
        TMPDIR=str(scratch),
        UV_TOOL_DIR=str(scratch / "tools"),
        UV_TOOL_BIN_DIR=str(scratch / "tools" / "bin"),
    )
    subprocess.run(["uv", "sync", "--quiet"], check=True)  # or the first `uv run` does only this


@contextmanager
def started(line):
    """Yields the process and a function that reads its output, and leaves nothing running."""
    with tempfile.NamedTemporaryFile() as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = psutil.Popen(f"exec {line}", shell=True, start_new_session=True, **streams)
        try:
            yield process, lambda: Path(log.name).read_text("utf-8", "replace")
        finally:
            interrupt(process)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def interrupt(process):
    with suppress(ProcessLookupError, psutil.TimeoutExpired):
        os.killpg(process.pid, signal.SIGINT)
        process.wait(30)


def processor_time(process):
    total = 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])  # its own, and that of its ended children
    return total


def window_shows():
    search = ["xdotool", "search", "--onlyvisible", "--name", "Drillyard"]
    return subprocess.run(search, capture_output=True).returncode == 0


def attempt(line):
    """How the command went, and what it printed."""
    patience = next(seconds for start, seconds in PATIENCE.items() if re.match(start, line))
    with started(line) as (process, output):
        while process.poll() is None and processor_time(process) < patience:
            time.sleep(0.3)
        printed, is_window = output(), WINDOW.match(line)
        if "Traceback" in printed:
            return "FAILED", printed
        if process.returncode is not None:
            return "FAILED" if process.returncode or is_window else "whole", printed
        if is_window:
            return "window" if window_shows() and not printed else "FAILED", printed
        return "stopped", printed


def main(names):
    verdicts, port = {}, free_port()
    pages = [page for page in PAGES if not names or page.name in names]
    with tempfile.TemporaryDirectory() as scratch, virtual_display() as display:
        move_into(Path(scratch), display)
        if pages[0].name != "README.md":
            subprocess.run(["pip", "install", "--quiet", "."], check=True)
        for page in pages:
            with ExitStack() as servers:
                for written in shell_lines(Path(page.relative_to(ROOT))):
                    if (line := filled(written, port)) in verdicts or __spec__.name in line:
                        continue
                    if SERVER.match(line):  # judged by the command that uses it
                        servers.enter_context(started(line))
                        verdict, printed = "served", ""
                    else:
                        verdict, printed = attempt(line)
                    verdicts[line] = verdict
                    print(f"{verdict:8}{page.name}: {line}", flush=True)
                    if verdict == "FAILED":
                        print(printed[-2000:], flush=True)
    counts = Counter(verdicts.values())
    print(f"{len(verdicts)} commands:", ", ".join(f"{n} {word}" for word, n in counts.items()))
    return "FAILED" in counts


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
