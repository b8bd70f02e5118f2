"""One run, as a worker plays it: a course on one seed, with trials after every stage."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from drillyard_sim.battle import BLUE_POINTS, Battle
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.exam import unseen_exam
from drillyard_sim.lab.experiment import Earlier, Match, Trials
from drillyard_sim.lab.mastery import MasteryWatch
from drillyard_sim.lab.results import Game, Mark, RunResult, Sample, StageResult
from drillyard_sim.team import Team
from drillyard_sim.training import Training

_MOST_SAMPLES = 150

_Teams = dict[Earlier, Team | None]  # those at the end of one stage


def play_run(course_data: bytes, trials_data: bytes, seed: int) -> RunResult:
    course = msgspec.json.decode(course_data, type=Course)
    trials = msgspec.json.decode(trials_data, type=Trials)
    interval = TICKS_PER_SECOND * (1 + (course.most_ticks - 1) // TICKS_PER_SECOND // _MOST_SAMPLES)
    curve: list[Sample] = []
    stages: list[StageResult] = []
    earlier: list[_Teams] = []
    for number, player in enumerate(_stage_by_stage(course, seed), 1):
        training = player.training
        began, watch = training.tick, MasteryWatch(training)
        while not player.is_over:
            player.advance(TICKS_PER_SECOND - training.tick % TICKS_PER_SECOND)
            watch.look()
            if training.tick % interval == 0 and not player.is_over:
                curve.append(_sample(training, number))
        curve.append(_sample(training, number))
        team = training.team()
        stages.append(
            StageResult(
                name=player.stage.name or training.scenario.name,
                started=began / TICKS_PER_SECOND,
                seconds=(training.tick - began) / TICKS_PER_SECOND,
                has_goal=training.scenario.goal.is_set,
                seconds_to_learn=watch.seconds,
                success_rate=training.success_rate,
                marks=tuple(_marks(team, trials, seed)),
                games=tuple(g for m in trials.battles for g in _games(team, m, earlier, seed)),
                refusals=tuple(refusal.partition(": ")[2] for refusal in player.refusals),
            )
        )
        wants_rival = any(match.opponent == "rival" for match in trials.battles)
        earlier.append({"own": team, "rival": training.rival_team() if wants_rival else None})
    return RunResult(tuple(stages), tuple(curve), training.state_hash())


def _stage_by_stage(course: Course, seed: int) -> Iterator[CoursePlayer]:
    """Each stage as a course of its own, so that a team is tried before the next one changes it."""
    first, *later = (replace(course, stages=(stage,)) for stage in course.stages)
    player = CoursePlayer.start(first, seed=seed)
    yield player
    for part in later:
        yield CoursePlayer.join(part, player.training)


def _sample(training: Training, stage: int) -> Sample:
    seconds = training.tick / TICKS_PER_SECOND
    return Sample(seconds, stage, training.success_rate, *training.network_size())


def _marks(team: Team, trials: Trials, seed: int) -> Iterator[Mark]:
    for exam in trials.exams:
        yield Mark(exam.name, *unseen_exam(team, exam.scenario, seed, trials.layouts))


def _games(team: Team, match: Match, earlier: Sequence[_Teams], seed: int) -> Iterator[Game]:
    opponents: list[tuple[int | None, Team | None]]
    if isinstance(match.opponent, Team):
        opponents = [(None, match.opponent)]
    else:
        opponents = [(stage, teams[match.opponent]) for stage, teams in enumerate(earlier, 1)]
    for stage, opponent in opponents:
        if opponent is None:
            continue
        for battle_seed in range(seed * match.games, (seed + 1) * match.games):
            blue = Battle(team, opponent, match.field, battle_seed).finish()
            scores = int(blue.blue_score), int(blue.red_score)
            yield Game(match.name, stage, "blue", battle_seed, *scores, BLUE_POINTS[blue.winner])
            red = Battle(opponent, team, match.field, battle_seed).finish()
            scores = int(red.red_score), int(red.blue_score)
            yield Game(match.name, stage, "red", battle_seed, *scores, 1 - BLUE_POINTS[red.winner])
