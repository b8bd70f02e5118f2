"""`play` and `check`, which take any of the game's files."""

from pathlib import Path
from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import MAX_SEED, AsJson
from drillyard_app.places import locate
from drillyard_sim.errors import UserError
from drillyard_sim.files.folders import Kind
lazy from drillyard_app.window.launch import open_game
lazy from drillyard_sim.files.kinds import describe, load_any

_KINDS: tuple[Kind, ...] = (
    *("scenario", "team", "replay", "run", "course"),
    *("experiment", "advice", "example", "weapon"),
)


def _any_file(name: str) -> Path:
    return locate(name, *_KINDS)


def play(
    file: Annotated[str | None, typer.Argument(help="Any of the game's files, to open.")] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_SEED, metavar="N", help="Start a new run from this seed."),
    ] = None,
) -> None:
    """Open the game, where you left it. This is what `drillyard` alone does."""
    path = None if file is None else _any_file(file)

    open_game(path, seed)


def check(
    files: Annotated[
        list[str],
        typer.Argument(
            help="Teams, scenarios, replays, runs, courses, advice, examples, experiments, weapons."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Say what is wrong with each file. The exit status is 0 only if all are valid."""
    results = []
    for name in files:
        try:
            message, valid = f"{name}: {describe(load_any(_any_file(name)))}", True
        except UserError as error:
            message, valid = str(error), False
            output.note(message)
        results.append({"file": name, "valid": valid, "message": message})
        if valid and not as_json:
            output.say(message)
    all_valid = all(result["valid"] for result in results)
    if as_json:
        output.report(as_json, {"valid": all_valid, "files": results}, "")
    raise typer.Exit(0 if all_valid else 1)
