"""The arguments that several commands share."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.places import locate
from drillyard_sim.engine.constants import MAX_POPULATION
from drillyard_sim.errors import UserError
from rtneat.atomic import check_replaceable
lazy from drillyard_sim.files.disk import blaming
lazy from drillyard_sim.files.scenarios import load_scenario
lazy from drillyard_sim.files.signs import real_kind
lazy from drillyard_sim.files.teams import load_team
lazy from drillyard_sim.jobs.runner import Crew
lazy from drillyard_sim.scenario import Scenario
lazy from drillyard_sim.team import Team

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
MapName = Annotated[
    str | None,
    typer.Option("--map", metavar="SCENARIO", help="By default, the one for the teams' rules."),
]
ArmySize = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=MAX_POPULATION,
        metavar="N",
        help="Soldiers a side. By default, the map's number.",
    ),
]
CustomWeapons = Annotated[
    bool,
    typer.Option(
        "--custom-weapons", help="Let armed teams use their weapons. By default all have rifles."
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=1024, metavar="N", help="Worker processes. By default, one per core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Use this Dask scheduler's workers, and not local ones."),
]
TeamOut = Annotated[Path, typer.Option(metavar="TEAM", help="The team file to write.")]
FolderOut = Annotated[
    Path, typer.Option(metavar="DIR", help="The folder for the results. A run there resumes.")
]
Author = Annotated[str | None, typer.Option(metavar="TEXT", help="Who trained it.")]
Notes = Annotated[str | None, typer.Option(metavar="TEXT", help="What to say of it.")]


def team_named(name: str) -> Team:
    return load_team(locate(name, "team"))


def scenario_named(name: str) -> Scenario:
    return load_scenario(locate(name, "scenario"))


def team_source(name: str) -> Path:
    """What can't be found stays a path, to be reported and skipped like any bad file."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (it never raises)
    try:
        return path if os.path.isdir(path) else locate(name, "team")  # noqa: PTH112
    except UserError:
        return path


def ready_crew(jobs: int | None, scheduler: str | None) -> Crew:
    """A scheduler's workers compile for themselves."""
    if not scheduler:
        output.compile_if_needed()
    return Crew(jobs, scheduler)


def is_same_file(one: Path, other: Path) -> bool:
    """However they are spelt, and whether or not they exist."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def check_output(path: Path, ending: str, *inputs: Path) -> None:
    """Refuse, before any work is done, a file that can't or mustn't be written."""
    with blaming(path):
        check_replaceable(path)
        if any(is_same_file(path, each) for each in inputs):
            raise ValueError("this is also an input, which would be lost")
        if path.suffix.lower() in set(_ENDINGS) - {ending}:
            raise ValueError(f"this is the name of another kind of file; end it in {ending}")
        if path.suffix.lower() != ending and path.is_file() and real_kind(path) != ending[1:]:
            raise ValueError(f"another kind of file is there; choose a name that ends in {ending}")
        folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise ValueError(f"{folder} isn't a folder that can be written to")
