"""`spar`."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
lazy from msgspec.structs import replace

from drillyard_app.cli import output
from drillyard_app.cli.arguments import (
    ArmySize,
    AsJson,
    Author,
    CustomWeapons,
    Jobs,
    MapName,
    Notes,
    Scheduler,
    Seed,
    TeamOut,
    check_output,
    is_same_file,
    ready_crew,
    scenario_named,
    team_named,
    team_source,
)
from drillyard_app.cli.battles import note_rifles, with_weapons
from drillyard_app.places import locate
lazy from drillyard_sim.files.disk import blaming
lazy from drillyard_sim.files.teams import TEAM_SUFFIX, looks_like_team, save_team
lazy from drillyard_sim.sparring.planning import Request, draw_up
lazy from drillyard_sim.sparring.session import Sparring, Standing, journal_beside
lazy from drillyard_sim.sparring.verdict import verdict
lazy from drillyard_sim.tournament.entries import legible


def spar(
    against: Annotated[
        list[str],
        typer.Option(metavar="PATH...", help="Team files, folders of them, or shipped teams."),
    ],
    out: TeamOut,
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Start from this team.")
    ] = None,
    matches: Annotated[
        int, typer.Option(min=10, max=10**7, metavar="N", help="How many battles to fight in all.")
    ] = 2000,
    squads: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=8,
            metavar="N",
            help="Squads, each with a brain. By default the team's, or 1.",
        ),
    ] = None,
    map_name: MapName = None,
    army: ArmySize = None,
    custom_weapons: CustomWeapons = False,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="By default, the name of --out.")
    ] = None,
    author: Author = None,
    notes: Notes = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Evolve a team on whole battles, against other teams and its own past champions.

    After Ctrl-C or a kill, the same command resumes.
    """
    first = team_named(team) if team else None
    sources = [team_source(each) for each in (*against, *(more or ()))]
    in_place = _check_out(out, sources, locate(team, "team") if team else None)
    scenario = scenario_named(map_name) if map_name else None
    request = Request(sources, matches, seed, first, squads, scenario, army, custom_weapons)
    # The result may lie among its opponents, and mustn't join them when the command is repeated.
    plan, skipped = draw_up(request, leaving_out=None if in_place else out)
    for message in skipped:
        output.note(f"Skipped {message}")
    note_rifles(filter(None, [first, *plan.opponents]), plan.field)
    journal = journal_beside(out)
    sparring = Sparring(plan, journal)
    crew = ready_crew(jobs, scheduler)

    with output.interruptible() as interrupted, output.progress("Sparring", matches) as show:

        def report(now: Standing) -> None:
            lately = f"the best of generation {now.generation} score about {now.win_rate or 0:.0%}"
            show(now.matches, lately if now.generation else "in the first generation")

        result = sparring.run(crew, report, interrupted.is_set)
    # A team that is replaced by a half-finished one couldn't resume.
    best = result.best if result.is_complete or not in_place else None
    if best:
        details = {
            "name": name or (best.name if in_place else out.stem),
            "author": author or best.author,
            "notes": notes or (best.notes if in_place else ""),
        }
        best = replace(best, **{key: legible(text) for key, text in details.items()})
        with output.interruptible():
            output.deliver({out: partial(save_team, best)})
    facts = {
        "matches": result.matches,
        "win_rate": result.win_rate,
        "fresh_games": result.fresh_games,
        "generations": result.generation,
        "complete": result.is_complete,
        "custom_weapons": plan.field.custom_weapons,
        "skipped": skipped,
    }
    sentence = f"Sparred {result.matches:,} matches{with_weapons(plan.field)}. {verdict(result)}"
    output.report(as_json, facts, sentence + (f" Saved {out}" if best else ""))
    if not result.is_complete:
        output.stop_early("The same command goes on from here.")
    journal.unlink(missing_ok=True)


def _check_out(out: Path, sources: list[Path], start: Path | None) -> bool:
    """Refuse to replace an input, other than a `.team` to start from. Returns if it is that."""
    real = Path(os.path.realpath(out))
    is_start = start is not None and is_same_file(start, out)
    in_place = is_start and out.suffix.lower() == TEAM_SUFFIX
    with blaming(out):
        check_output(out, TEAM_SUFFIX, *(() if in_place else filter(None, [*sources, start])))
        is_listed = looks_like_team(real.name) and real.parent in map(Path.resolve, sources)
        if is_listed and out.exists() and not in_place:
            output.note(
                f"{out} is the output, so no opponent. What it holds now goes to .versions."
            )
    return in_place
