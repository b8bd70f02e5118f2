"""The arguments that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from drillyard_app.places import locate
from drillyard_sim.errors import UserError

if TYPE_CHECKING:
    from drillyard_sim.scenario import Scenario
    from drillyard_sim.team import Team

MAX_SEED = 2**32 - 1

TeamName = Annotated[str, typer.Argument(help="A team file, or the name of a shipped team.")]
ScenarioName = Annotated[
    str, typer.Argument(help="A scenario file, or the name of a shipped scenario.")
]
Seed = Annotated[
    int, typer.Option(min=0, max=MAX_SEED, metavar="N", help="The same seed gives the same result.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]


def team_named(name: str) -> "Team":
    from drillyard_sim.files.teams import load_team

    return load_team(locate(name, "team"))


def scenario_named(name: str) -> "Scenario":
    from drillyard_sim.files.scenarios import load_scenario

    return load_scenario(locate(name, "scenario"))


def check_output(path: Path, *inputs: str) -> None:
    """Refuse, before any work is done, a file that can't or mustn't be written."""
    if path.is_dir():
        raise UserError(f"{path}: this is a folder; name a file to write")
    if any(path.resolve() == Path(name).resolve() for name in inputs):
        raise UserError(f"{path}: this is also an input, which would be lost")
    if path.suffix.lower() == ".toml":
        raise UserError(f"{path}: this is a scenario's name; choose another for the output")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UserError(f"{path}: {folder} isn't a folder that can be written to")
