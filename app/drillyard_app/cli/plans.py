"""What `train` is asked to do, checked before any work. A scenario is a one-stage course."""

from pathlib import Path
from typing import TypedDict

from msgspec.structs import replace

from drillyard_app.cli import output
from drillyard_app.cli.arguments import is_same_file
from drillyard_app.places import locate
from drillyard_sim.coaching.advice import load_advice
from drillyard_sim.commands import Advise, Imitate
from drillyard_sim.courses.course import MAX_TICKS, Course, Stage, Step
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.errors import UserError
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.examples import load_example
from drillyard_sim.files.folders import Kind
from drillyard_sim.files.scenarios import kind_of_toml, load_scenario
from drillyard_sim.files.weapons import load_weapon, means_rifle
from drillyard_sim.rules import RULES, STANDARD, Rules
from drillyard_sim.team import MAX_MILESTONE_NAME, Team, new_team
from rtneat.core.settings import Start


class FinishedStage(TypedDict):
    name: str
    end: int  # a tick


def course_named(name: str, team: Team | None, rules: str | None) -> tuple[Course, bool]:
    """The course for this team, or for recruits of these rules, and whether the file is one."""
    path = locate(name, "scenario", "course")
    rules = team.rules if team else rules
    if kind_of_toml(path) != "a course":
        stage = Stage(scenario=load_scenario(path), ticks=MAX_TICKS)
        return Course(rules=rules or STANDARD.name, stages=(stage,)), False
    course = load_course(path, RULES[rules] if rules else None)
    if course.team and not team and rules not in (None, course.rules):
        raise UserError(f"{path}: its first team plays under the {course.rules} rules")
    return replace(course, rules=rules or course.rules), True


def first_team(
    course: Course, given: Team | None, seed: int, population: int | None, start: Start | None
) -> Team:
    if given is None and course.team is None:
        scenario = course.first_scenario()
        size = population or scenario.population
        return new_team(size, seed, scenario.evolution, course.rule_set, start)
    if start:
        output.note("Note: --start is only for a new team, so this one keeps its wiring.")
    team = course.first_team(seed, given)
    return team.resized(population or len(team.brains))


def armed(course: Course, team: Team, weapon: str) -> tuple[Course, Team]:
    """The team with this weapon, and a course that doesn't hand it another."""
    chosen = None if means_rifle(weapon) else load_weapon(locate(weapon, "weapon"))
    stages = tuple(stage.without_arming() for stage in course.stages)
    return replace(course, stages=stages), team.armed_with(chosen)


def coached(course: Course, rules: Rules, advice: str | None, example: str | None) -> Course:
    """The course, with this advice and then this example at its start."""
    steps = []
    if advice is not None:
        steps.append(Step(0, Advise(load_advice(locate(advice, "advice"), rules))))
    if example is not None:
        recording = load_example(locate(example, "example"))
        recording.check_fits(rules)
        steps.append(Step(0, Imitate(recording)))
    first, *rest = course.stages
    return replace(course, stages=(replace(first, steps=(*steps, *first.steps)), *rest))


def input_files(
    scenario: str, advice: str | None, example: str | None, weapon: str | None
) -> list[Path]:
    names: dict[Kind, str | None] = {"advice": advice, "example": example}
    names["weapon"] = None if weapon and means_rifle(weapon) else weapon
    others = (locate(name, kind) for kind, name in names.items() if name)
    return [locate(scenario, "scenario", "course"), *others]


def check_milestone(name: str) -> None:
    if not 1 <= len(name.strip()) <= MAX_MILESTONE_NAME:
        raise UserError(f"--milestone needs a name of 1 to {MAX_MILESTONE_NAME} characters")


def check_rival(course: Course, rival_out: Path, out: Path) -> None:
    if is_same_file(rival_out, out):
        raise UserError(f"{out}: --out and --rival-out need a file each")
    if not any(scenario.red_team for _, scenario in course.scenarios()):
        raise UserError("--rival-out needs an exercise with an enemy of the kind `red-team`")


def check_gif(gif: Path, *teams: Path | None) -> None:
    if gif.suffix.lower() != ".gif":
        raise UserError(f"{gif}: --gif needs a name that ends in .gif")
    if any(team and is_same_file(team, gif) for team in teams):
        raise UserError(f"{gif}: the GIF and the team need a file each")


def finished_stages(player: CoursePlayer) -> list[FinishedStage]:
    pairs = zip(player.course.stages, player.ends, strict=False)
    return [FinishedStage(name=stage.name, end=end) for stage, end in pairs]
