"""pyglet needs a display as it is imported, so a test imports the window's modules in its body."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from drillyard_app.window.launch import create_window
from drillyard_sim.errors import UserError
from tests.app.window.display import has_xvfb, virtual_display
from tests.app.window.player import Player


@pytest.fixture(scope="session")
def cannot_run():
    """Skips, except in CI, where everything must run."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def display(cannot_run):
    with ExitStack() as stack:
        if has_xvfb():
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            patch.setenv("DISPLAY", stack.enter_context(virtual_display()))
        try:
            create_window(None, 0).close()
        except UserError as error:
            cannot_run(str(error))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Where the game keeps the player's teams and scenarios during a test."""
    monkeypatch.setenv("DRILLYARD_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)  # where exports are offered to go
    return tmp_path / "home"


@pytest.fixture
def start(display, home):
    with ExitStack() as stack:

        def start(file=None, seed=1):
            """Without a seed, it continues the last run."""
            window = create_window(file, seed)
            stack.callback(window.close)
            return Player(window)

        yield start


@pytest.fixture
def player(start):
    return start()
