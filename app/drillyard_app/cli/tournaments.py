"""`tournament`."""

from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import (
    ArmySize,
    AsJson,
    CustomWeapons,
    FolderOut,
    Jobs,
    MapName,
    Scheduler,
    Seed,
    ready_crew,
    scenario_named,
    team_source,
)
from drillyard_app.cli.battles import note_rifles
lazy from drillyard_sim.tournament.reports import standing_facts
lazy from drillyard_sim.tournament.results import Results
lazy from drillyard_sim.tournament.round_robin import Plan, RoundRobin, seeds_from


def tournament(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Team files, folders of them, or shipped teams."),
    ],
    out: FolderOut,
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
    field = scenario_named(map_name) if map_name else None
    sources = list(map(team_source, paths))
    contest = RoundRobin(Plan(sources, out, seeds_from(seed, seeds), field, army, custom_weapons))
    note_rifles(contest.teams, contest.results.scenario)
    for note in contest.results.notes:
        output.note(note)
    crew = ready_crew(jobs, scheduler)
    total = contest.results.total_games
    with output.interruptible() as interrupted, output.progress("Playing", total) as show:
        results = contest.play(
            crew, lambda done: show(done, f"{done:,} of {total:,} games"), interrupted.is_set
        )
    facts = {
        "games": len(results.games),
        "reused": contest.reused,
        "complete": results.is_complete,
        "custom_weapons": results.scenario.custom_weapons,
        "skipped": results.skipped,
        "standings": [standing_facts(results, each) for each in results.standings],
    }
    reused = f" {contest.reused:,} were from an earlier run." if contest.reused else ""
    lines = [f"{results.summary}.{reused}", *_table(results), f"See {contest.folder.page}"]
    output.report(as_json, facts, "\n".join(lines))
    if not results.is_complete:
        output.stop_early("The same command plays the remaining games.")


def _table(results: Results) -> list[str]:
    rows = (
        f"{each.rank:4} {each.rating:7.0f} {each.margin:5.0f} {each.wins:6} {each.draws:6} "
        f"{each.losses:6}  {results.entrants[each.entrant].name}"
        for each in results.standings
    )
    return ["Rank  Rating   +/-    Won  Drawn   Lost  Team", *rows]
