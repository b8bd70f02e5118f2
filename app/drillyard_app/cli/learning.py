"""`train` and `exam`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import (
    AsJson,
    ScenarioName,
    Seed,
    TeamName,
    check_output,
    scenario_named,
    team_named,
)
from drillyard_app.places import locate
from drillyard_sim.engine.constants import MAX_POPULATION, TICKS_PER_SECOND


def train(
    scenario: ScenarioName,
    out: Annotated[Path, typer.Option(metavar="TEAM", help="The team file to write.")],
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Go on training this team.")
    ] = None,
    ticks: Annotated[
        int, typer.Option(min=0, metavar="N", help="How long to train; 30 are a game second.")
    ] = 18_000,
    population: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=MAX_POPULATION,
            metavar="N",
            help="The number of soldiers. By default the team's, or else the scenario's.",
        ),
    ] = None,
    rules: Annotated[
        Literal["standard", "opennero-2011"], typer.Option(help="The rules of a new team.")
    ] = "standard",
    start: Annotated[
        Literal["full", "one-link"] | None,
        typer.Option(
            help="How a new team is wired. From one link, evolution picks the senses. "
            "By default as the scenario says, or else in full."
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The team's name. A new file is named after --out."),
    ] = None,
    author: Annotated[str | None, typer.Option(metavar="TEXT", help="Who trained it.")] = None,
    notes: Annotated[str | None, typer.Option(metavar="TEXT", help="What to say of it.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Train a team in an exercise, and save it. Ctrl-C stops early and still saves.

    After a kill, the same command resumes from a checkpoint.
    """
    from msgspec.structs import replace

    from drillyard_app.cli.checkpoints import Checkpoints
    from drillyard_sim.files.teams import save_team
    from drillyard_sim.rules import RULES
    from drillyard_sim.sliders import training_warnings
    from drillyard_sim.team import new_team

    exercise = scenario_named(scenario)
    check_output(out, scenario)
    if team is None:
        size = population or exercise.population
        recruits = new_team(size, seed, exercise.evolution, RULES[rules], start)
    else:
        if start:
            output.note("Note: --start is only for a new team, so this one keeps its wiring.")
        recruits = team_named(team)
        recruits = recruits.resized(population or len(recruits.brains))
    in_place = team is not None and locate(team, "team").resolve() == out.resolve()
    recruits = replace(recruits, author=author or recruits.author, notes=notes or recruits.notes)
    for warning in training_warnings(exercise):
        output.note(f"Note: {warning}")
    output.compile_if_needed()
    checkpoints = Checkpoints(out, exercise, recruits, seed)
    training = checkpoints.resume_or_start(ticks)

    with output.interruptible() as interrupted, output.progress("Training", ticks) as show:
        for _ in output.in_steps(training.advance, ticks - training.tick):
            show(training.tick, _success(training.success_rate))
            checkpoints.save_if_due(training)
            if interrupted.is_set():
                break
        save_team(
            replace(training.team(), name=name or (recruits.name if in_place else out.stem)), out
        )
        # A team that was trained in place has changed, so the same command would start anew.
        if training.tick < ticks and not in_place:
            checkpoints.save(training)
            output.note("Stopped early. The same command goes on from here.")
        else:
            checkpoints.discard()

    facts = {
        "ticks": training.tick,
        "births": training.births,
        "success_rate": training.success_rate,
        "state_hash": training.state_hash(),
        "outcomes": training.recent_outcomes(),
    }
    output.report(
        as_json,
        facts,
        f"Trained for {training.tick / TICKS_PER_SECOND:,.1f} game seconds, with "
        f"{training.births:,} births. {_success(training.success_rate)}Saved {out}",
    )
    if interrupted.is_set():
        raise typer.Exit(output.INTERRUPTED)


def _success(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.0%} of recent lives met the goal. "


def exam(
    team: TeamName,
    scenario: ScenarioName,
    unseen: Annotated[
        int,
        typer.Option(
            min=0, max=1000, metavar="N", help="Use this many rotated, mirrored, shifted layouts."
        ),
    ] = 0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Test the whole team, frozen, with fresh spawn positions and headings."""
    from drillyard_sim import exam as exams
    from drillyard_sim.sliders import goal_warnings

    examined, exercise = team_named(team), scenario_named(scenario)
    for warning in goal_warnings(exercise):
        output.note(f"Note: {warning}")
    output.compile_if_needed()
    if unseen:
        result = exams.unseen_exam(examined, exercise, seed, unseen)
    else:
        result = exams.exam(examined, exercise, seed)
    output.report(
        as_json,
        {"success_rate": result.success_rate, "lives": result.lives},
        f"{examined.name} met the goal of {exercise.name} in {result.successes:,} of "
        f"{result.lives:,} lives ({result.success_rate:.0%}).",
    )
