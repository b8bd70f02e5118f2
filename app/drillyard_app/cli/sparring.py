"""`spar`."""

from pathlib import Path
from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import AsJson, Seed, check_output, scenario_named, team_named
from drillyard_app.cli.battles import ArmySize, MapName
from drillyard_app.cli.tournaments import Jobs, Scheduler, team_source
from drillyard_app.places import locate
from drillyard_sim.errors import UserError


def spar(
    against: Annotated[
        list[str],
        typer.Option(metavar="PATH...", help="Team files, folders of them, or shipped teams."),
    ],
    out: Annotated[Path, typer.Option(metavar="TEAM", help="The team file to write.")],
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
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="By default, the name of --out.")
    ] = None,
    author: Annotated[str | None, typer.Option(metavar="TEXT", help="Who trained it.")] = None,
    notes: Annotated[str | None, typer.Option(metavar="TEXT", help="What to say of it.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Evolve a team on whole battles, against other teams and its own past champions.

    After Ctrl-C or a kill, the same command resumes.
    """
    from msgspec.structs import replace

    from drillyard_sim.files.scenarios import shipped_scenario
    from drillyard_sim.files.teams import save_team
    from drillyard_sim.jobs.runner import Crew
    from drillyard_sim.sparring.session import Plan, Sparring, Standing, journal_beside
    from drillyard_sim.tournament.entries import enrol

    first = team_named(team) if team else None
    sources = [team_source(each) for each in (*against, *(more or ()))]
    # The result may lie among its opponents, and mustn't join them when the command is repeated.
    entries, skipped = enrol(sources, leaving_out=None if out in sources else out)
    if not entries:
        raise UserError("\n".join(["There is no team to spar against.", *skipped]))
    for message in skipped:
        output.note(f"Skipped {message}")
    in_place = team is not None and locate(team, "team").resolve() == out.resolve()
    check_output(out, *(str(source) for source in sources if not in_place))
    opponents = [replace(each.team, name=each.entrant.name) for each in entries]
    field = scenario_named(map_name) if map_name else None
    field = field or shipped_scenario(opponents[0].rule_set.battle_map)
    plan = Plan(opponents, replace(field, army=army or field.army), matches, seed, first, squads)
    journal = journal_beside(out)
    sparring = Sparring(plan, journal)
    if not scheduler:
        output.compile_if_needed()

    with output.interruptible() as interrupted, output.progress("Sparring", matches) as show:

        def report(now: Standing) -> None:
            rate = "" if now.win_rate is None else f", the best win about {now.win_rate:.0%}"
            show(now.matches, f"generation {now.generation + 1}{rate}")

        result = sparring.run(Crew(jobs, scheduler), report, interrupted.is_set)
    # A team that is replaced by a half-finished one couldn't resume.
    is_saved = result.best is not None and (result.is_complete or not in_place)
    if result.best and is_saved:
        best = result.best
        title = name or (best.name if in_place else out.stem)
        save_team(replace(best, name=title, author=author or best.author, notes=notes or ""), out)
    rate = "" if result.win_rate is None else f" It won {result.win_rate:.0%} of its last battles."
    output.report(
        as_json,
        {"matches": result.matches, "win_rate": result.win_rate, "complete": result.is_complete},
        f"Sparred {result.matches:,} matches.{rate}" + f" Saved {out}" * is_saved,
    )
    if not result.is_complete:
        output.note("Stopped early. The same command goes on from here.")
        raise typer.Exit(output.INTERRUPTED)
    journal.unlink()
