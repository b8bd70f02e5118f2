"""The command line. Each command imports what it needs when it runs, so that help is quick."""

import atexit
import difflib
import gc
import io
import sys
from collections.abc import Callable
from pathlib import Path

import typer

from drillyard_app.cli import battles, experiments, files, learning, sparring, tournaments
from drillyard_sim.errors import UserError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_SETTINGS = {"help_option_names": ["-h", "--help"]}

_COMMANDS = (
    files.play,
    learning.train,
    learning.exam,
    battles.battle,
    tournaments.tournament,
    sparring.spar,
    experiments.experiment,
    files.check,
)


def _app(*commands: Callable[..., None]) -> typer.Typer:
    """With only one command, it takes that command's arguments directly."""
    app = typer.Typer(
        help="Train soldiers with real-time neuroevolution, then send them into battle. "
        "With no command, `drillyard [FILE]` opens the game.",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings=_SETTINGS,
    )
    for command in commands:
        app.command(context_settings=_SETTINGS)(command)
    return app


app = _app(*_COMMANDS)


def _is_meant_as(word: str, commands: set[str]) -> bool:
    """A misspelt command counts too, so that it gets a suggestion."""
    is_near = difflib.get_close_matches(word, commands, cutoff=0.75)
    return word in commands or (bool(is_near) and not Path(word).exists())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    commands = {command.__name__: command for command in _COMMANDS}
    if len(sys.argv) < 2 or not _is_meant_as(sys.argv[1], {"-h", "--help", *commands}):
        sys.argv.insert(1, "play")
    # Importing numba and reading a team make many objects that stay. Searching them for cycles at
    # Python's usual pace, and again at the exit, would take a third of a short command's time.
    if sys.argv[1] != "play":
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:  # given no arguments, typer reads them itself, and expands wildcards on Windows
        if sys.argv[1] in commands:  # on the way through a group, even help would load pydantic
            name = sys.argv.pop(1)
            _app(commands[name])(prog_name=f"drillyard {name}")
        else:
            app(prog_name="drillyard")
    except UserError as error:
        sys.exit(f"drillyard: {error}")
