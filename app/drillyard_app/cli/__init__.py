"""The command line. Each command imports what it needs when it runs, so that help is quick."""

import difflib
import io
import sys
from pathlib import Path

import typer

from drillyard_app.cli import battles, experiments, files, learning, sparring, tournaments
from drillyard_sim.errors import UserError

app = typer.Typer(
    help="Train soldiers with real-time neuroevolution, then send them into battle. "
    "With no command, `drillyard [FILE]` opens the game.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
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
for _command in _COMMANDS:
    app.command()(_command)


def _is_meant_as(word: str, commands: set[str]) -> bool:
    """A misspelt command counts too, so that it gets a suggestion."""
    is_near = difflib.get_close_matches(word, commands, cutoff=0.75)
    return word in commands or (bool(is_near) and not Path(word).exists())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    arguments = sys.argv[1:]
    known = {"-h", "--help", *(command.__name__ for command in _COMMANDS)}
    if not arguments or not _is_meant_as(arguments[0], known):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="drillyard")
    except UserError as error:
        sys.exit(f"drillyard: {error}")
