"""`tournament`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import AsJson, Seed, scenario_named
from drillyard_app.cli.battles import ArmySize, CustomWeapons, MapName, note_rifles
from drillyard_app.places import locate
from drillyard_sim.errors import UserError

if TYPE_CHECKING:
    from drillyard_sim.tournament.results import Results

Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=1024, metavar="N", help="Worker processes. By default, one per core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Use this Dask scheduler's workers, and not local ones."),
]


def tournament(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Team files, folders of them, or shipped teams."),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for the results. A run there resumes.")
    ],
    map_name: MapName = None,
    army: ArmySize = None,
    custom_weapons: CustomWeapons = False,
    seeds: Annotated[
        int, typer.Option(min=1, max=10_000, metavar="N", help="Games per pair, on each side.")
    ] = 2,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Let every team play every other, and rank them."""
    from drillyard_sim.jobs.runner import Crew
    from drillyard_sim.tournament.round_robin import Plan, RoundRobin, seeds_from

    field = scenario_named(map_name) if map_name else None
    sources = list(map(team_source, paths))
    contest = RoundRobin(Plan(sources, out, seeds_from(seed, seeds), field, army, custom_weapons))
    note_rifles(contest.teams, contest.results.scenario)
    for note in contest.results.notes:
        output.note(note)
    if not scheduler:
        output.compile_if_needed()
    total = contest.results.total_games
    with output.interruptible() as interrupted, output.progress("Playing", total) as show:
        results = contest.play(
            Crew(jobs, scheduler),
            lambda done: show(done, f"{done:,} of {total:,} games"),
            interrupted.is_set,
        )
    facts = {
        "games": len(results.games),
        "reused": contest.reused,
        "complete": results.is_complete,
        "custom_weapons": results.scenario.custom_weapons,
        "skipped": results.skipped,
        "standings": _standings(results),
    }
    reused = f" {contest.reused:,} were from an earlier run." if contest.reused else ""
    lines = [f"{results.summary}.{reused}", *_table(results), f"See {contest.folder.page}"]
    output.report(as_json, facts, "\n".join(lines))
    if not results.is_complete:
        output.note("Stopped early. The same command plays the remaining games.")
        raise typer.Exit(output.INTERRUPTED)


def team_source(name: str) -> Path:
    """What can't be found stays a path, to be reported and skipped like any bad file."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (it never raises)
    try:
        return path if os.path.isdir(path) else locate(name, "team")  # noqa: PTH112
    except UserError:
        return path


def _standings(results: "Results") -> list[dict[str, object]]:
    from drillyard_sim.tournament.reports import standing_facts

    return [standing_facts(results, each) for each in results.standings]


def _table(results: "Results") -> list[str]:
    rows = (
        f"{each.rank:4} {each.rating:7.0f} {each.margin:5.0f} {each.wins:6} {each.draws:6} "
        f"{each.losses:6}  {results.entrants[each.entrant].name}"
        for each in results.standings
    )
    return ["Rank  Rating   +/-    Won  Drawn   Lost  Team", *rows]
