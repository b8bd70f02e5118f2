"""What must hold before an experiment starts. Each refusal blames a key of its file."""

from collections.abc import Sequence

from drillyard_sim.courses.course import Course
from drillyard_sim.errors import UserError
from drillyard_sim.exercise import check_enemies
from drillyard_sim.files.schema import under
from drillyard_sim.lab.experiment import Experiment, Match, Variant
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team, check_same_rules, new_team

MAX_VARIANTS, MAX_RUNS, MAX_STAGES, MAX_GAMES = 200, 10_000, 100, 1_000_000
MAX_SOLDIER_TICKS = 10**12  # of training and exams, in all: weeks of one core


def check_experiment(experiment: Experiment) -> None:
    """Raises ValueError."""
    with under("name"):
        _check_name(experiment.name, [])
    with under("grid" if experiment.grid else "conditions"):
        _check_limit(experiment.variant_count, MAX_VARIANTS, "variants")
    with under("seeds"):
        _check_limit(experiment.run_count, MAX_RUNS, "runs")
    trials = experiment.trials
    named = {"conditions": experiment.conditions, "exams": trials.exams, "battles": trials.battles}
    for key, parts in named.items():
        names = [part.name for part in parts]  # type: ignore[attr-defined]
        for number, name in enumerate(names):
            with under(key, number):
                _check_name(name, names[:number])
    for number, condition in enumerate(experiment.conditions):
        with under("conditions", number):
            _check_limit(len(condition.course.stages), MAX_STAGES, "stages")
            _arenas(condition.course)
        _check_trials(experiment, condition.course)
    variants = experiment.variants()
    with under("grid"):
        work = sum(_soldier_ticks(experiment, variant) for variant in variants)
    with under("seeds"):
        _check_limit(work * experiment.seeds, MAX_SOLDIER_TICKS, "soldier-ticks")
    for number, match in enumerate(trials.battles):
        with under("battles", number):
            _check_match(match, variants)
    with under("battles"):
        games = sum(_games(match, v.course) for match in trials.battles for v in variants)
        _check_limit(games * experiment.seeds, MAX_GAMES, "games")


def _check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"that makes {count:,} {what}, and the limit is {limit:,}")


def _check_name(name: str, taken: Sequence[str]) -> None:
    if not name.strip() or any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in name):
        raise ValueError("a name must be one line of text")
    if name in taken:
        raise ValueError(f"`{name}` is given twice")


def _arenas(course: Course) -> list[Scenario]:
    """The scenario that each stage opens with, apart from what earlier steps changed."""
    arenas = [course.first_scenario()]
    for stage in course.stages[1:]:
        arenas.append(stage.arranged(arenas[-1]))
    return arenas


def _check_trials(experiment: Experiment, course: Course) -> None:
    team = course.team or new_team(2, rules=course.rule_set)
    for number, exam in enumerate(experiment.trials.exams):
        with under("exams", number):
            if not exam.scenario.goal.is_set:
                raise ValueError(f"`{exam.name}` has no [goal], so an exam has nothing to count")
            check_enemies(exam.scenario, team)
    for number, match in enumerate(experiment.trials.battles):
        if isinstance(match.opponent, Team):
            with under("battles", number, "team"):
                check_same_rules(team, match.opponent)


def _soldier_ticks(experiment: Experiment, variant: Variant) -> int:
    try:
        arenas = _arenas(variant.course)
    except UserError as error:
        raise ValueError(f"with {variant.label}: {error}") from None
    course, trials = variant.course, experiment.trials
    size = max(len(course.team.brains) if course.team else 0, *(a.population for a in arenas))
    exam_ticks = trials.layouts * sum(exam.scenario.lifetime for exam in trials.exams)
    return size * (course.most_ticks + exam_ticks * len(arenas))


def _check_match(match: Match, variants: Sequence[Variant]) -> None:
    if isinstance(match.opponent, Team):
        return
    if all(len(variant.course.stages) < 2 for variant in variants):
        raise ValueError("there are no earlier teams, as no condition has more than one stage")
    arenas = (arena for variant in variants for arena in _arenas(variant.course)[:-1])
    if match.opponent == "rival" and not any(arena.red_team for arena in arenas):
        raise ValueError("there is no earlier rival, as no earlier stage has a red team")


def _games(match: Match, course: Course) -> int:
    stages = len(course.stages)
    meetings = stages if isinstance(match.opponent, Team) else stages * (stages - 1) // 2
    return 2 * match.games * meetings
