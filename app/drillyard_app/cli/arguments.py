"""The arguments that several commands share."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from drillyard_app.places import locate
from rtneat.atomic import check_replaceable

if TYPE_CHECKING:
    from drillyard_sim.scenario import Scenario
    from drillyard_sim.team import Team

MAX_SEED = 2**32 - 1
_ENDINGS = (".team", ".toml", ".replay", ".run", ".example", ".weapon", ".gif")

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


def is_same_file(one: Path, other: Path) -> bool:
    """However they are spelt, and whether or not they exist."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def check_output(path: Path, ending: str, *inputs: Path) -> None:
    """Refuse, before any work is done, a file that can't or mustn't be written."""
    from drillyard_sim.files.disk import blaming

    with blaming(path):
        check_replaceable(path)
        if any(is_same_file(path, each) for each in inputs):
            raise ValueError("this is also an input, which would be lost")
        if path.suffix.lower() in set(_ENDINGS) - {ending}:
            raise ValueError(f"this is the name of another kind of file; end it in {ending}")
        folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise ValueError(f"{folder} isn't a folder that can be written to")
