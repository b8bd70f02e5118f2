"""`train` and `exam`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
lazy from msgspec.structs import replace

from drillyard_app.cli import output
from drillyard_app.cli.arguments import (
    MAX_SEED,
    AsJson,
    Author,
    Notes,
    ScenarioName,
    Seed,
    TeamName,
    TeamOut,
    check_output,
    is_same_file,
    scenario_named,
    team_named,
)
from drillyard_app.places import locate
from drillyard_app.rescue import Save
from drillyard_sim.engine.constants import MAX_POPULATION, TICKS_PER_SECOND
from drillyard_sim.errors import UserError
lazy from drillyard_app.cli import plans
lazy from drillyard_app.cli.checkpoints import Checkpoints
lazy from drillyard_app.pictures.time_lapse import TimeLapse
lazy from drillyard_sim import exam as exams
lazy from drillyard_sim.commands import SetMilestone
lazy from drillyard_sim.files.disk import write_atomically
lazy from drillyard_sim.files.teams import TEAM_SUFFIX, save_team
lazy from drillyard_sim.sliders import goal_warnings

_TICKS = 18_000


def train(
    scenario: Annotated[
        str, typer.Argument(help="A scenario or a course: its file, or the name of a shipped one.")
    ],
    out: TeamOut,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Go on training this team.")
    ] = None,
    ticks: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="How long to train; 30 are a game second. "
            f"By default {_TICKS}, or to the end of a course.",
        ),
    ] = None,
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
        Literal["standard", "opennero-2011"] | None,
        typer.Option(help="The rules of a new team. By default the course's, or else standard."),
    ] = None,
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
    author: Author = None,
    notes: Notes = None,
    weapon: Annotated[
        str | None,
        typer.Option(
            "--weapon",
            metavar="WEAPON",
            help="Arm the team: a weapon file, the name of a shipped weapon, or rifle.",
        ),
    ] = None,
    advice: Annotated[
        str | None, typer.Option(metavar="FILE", help="Graft this advice on the team first.")
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="FILE", help="Let the team imitate this recording first.")
    ] = None,
    milestone: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="At the end, keep the best brains as this milestone."),
    ] = None,
    rival_out: Annotated[
        Path | None, typer.Option(metavar="TEAM", help="Also save the red team that learned.")
    ] = None,
    gif: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save a time-lapse of the training.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=MAX_SEED,
            metavar="N",
            help="The same seed gives the same result. By default the course's, or else 0.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train a team in an exercise or through a course, and save it.

    Ctrl-C stops early and still saves. After a kill, the same command resumes from a checkpoint.
    """
    given = None if team is None else team_named(team)
    course, is_course = plans.course_named(scenario, given, rules)
    inputs = plans.input_files(scenario, advice, example, weapon)
    check_output(out, TEAM_SUFFIX, *inputs)
    in_place = False
    if team is not None:
        inputs.append(locate(team, "team"))
        in_place = is_same_file(inputs[-1], out)
    seed = (course.seed or 0) if seed is None else seed
    recruits = plans.first_team(course, given, seed, population, start)
    recruits = replace(recruits, author=author or recruits.author, notes=notes or recruits.notes)
    if weapon is not None:
        course, recruits = plans.armed(course, recruits, weapon)
    course = plans.coached(course, recruits.rule_set, advice, example)
    if milestone is not None:
        plans.check_milestone(milestone)
    if rival_out:
        check_output(rival_out, TEAM_SUFFIX, *inputs)
        plans.check_rival(course, rival_out, out)
    if gif:
        plans.check_gif(gif, out, rival_out)
        check_output(gif, ".gif", *inputs)
    if ticks is None:
        ticks = course.most_ticks if is_course else _TICKS
    for warning in course.warnings():
        output.note(f"Note: {warning}")
    output.compile_if_needed()
    checkpoints = Checkpoints(out, course, recruits, seed)
    player = checkpoints.resume_or_start(ticks)
    training = player.training
    if player.refusals and not is_course:
        raise UserError(player.refusals[0].partition(": ")[2])
    advance = player.advance
    if gif:
        film = TimeLapse(training, advance, ticks - training.tick)
        advance = film.advance

    with output.interruptible() as interrupted:
        with output.progress("Training", ticks) as show:
            for _ in output.in_steps(advance, ticks - training.tick):
                if player.is_over:
                    break
                stage = f"Stage {player.stage_number + 1} of {len(course.stages)}. " * is_course
                show(training.tick, stage + _success(training.success_rate))
                checkpoints.save_if_due(player)
                if interrupted.is_set():
                    break
        is_finished = player.is_over or training.tick >= ticks
        if is_finished and milestone is not None:
            try:
                training.send(SetMilestone(milestone))
            except UserError as error:
                player.refusals.append(f"--milestone: {error}")
        trained = replace(training.team(), name=name or (recruits.name if in_place else out.stem))
        teams: dict[Path, Save] = {out: partial(save_team, trained)}
        if rival_out and (rival := training.rival_team()):
            teams[rival_out] = partial(save_team, replace(rival, name=rival_out.stem))
        elif rival_out:
            player.refusals.append("--rival-out: the red team's stage hasn't been reached.")
        try:
            output.deliver(teams)
        except UserError as error:
            way_back = "\nThe same command resumes from a checkpoint." * checkpoints.exist
            raise UserError(f"{error}{way_back}") from None
        # A team that was trained in place has changed, so the same command would start anew.
        if not is_finished and not in_place:
            checkpoints.save(player)
            output.note("Stopped early. The same command goes on from here.")
        else:
            checkpoints.discard()

    if gif:
        with output.share_done("Drawing") as show_share:
            drawn = film.gif(show_share)
        output.deliver({gif: partial(write_atomically, data=drawn)})
    for refusal in player.refusals:
        output.note(f"Left out. {refusal}")
    facts = {
        "ticks": training.tick,
        "births": training.births,
        "success_rate": training.success_rate,
        "state_hash": training.state_hash(),
        "outcomes": training.recent_outcomes(),
        "left_out": player.refusals,
    }
    stages = plans.finished_stages(player) if is_course else []
    lines = [
        f"Stage {number}, {each['name']}: until {each['end'] / TICKS_PER_SECOND:,.1f} s\n"
        for number, each in enumerate(stages, 1)
    ]
    output.report(
        as_json,
        facts | ({"stages": stages} if is_course else {}),
        f"{''.join(lines)}Trained for {training.tick / TICKS_PER_SECOND:,.1f} game seconds, with "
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
    examined, exercise = team_named(team), scenario_named(scenario)
    for warning in goal_warnings(exercise):
        output.note(f"Note: {warning}")
    output.compile_if_needed()
    with output.share_done("Examining") as show:
        if unseen:
            result = exams.unseen_exam(examined, exercise, seed, unseen, on_progress=show)
        else:
            result = exams.exam(examined, exercise, seed, on_progress=show)
    output.report(
        as_json,
        {"success_rate": result.success_rate, "lives": result.lives},
        f"{examined.name} met the goal of {exercise.name} in {result.successes:,} of "
        f"{result.lives:,} lives ({result.success_rate:.0%}).",
    )
