"""Plays missions without a window: as their cards say, or by doing nothing."""

from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.campaign.exams import score_of, sit
from drillyard_sim.campaign.guide import Guide
from drillyard_sim.coaching.advice import read_advice
from drillyard_sim.commands import Advise, LoadScenario, PutWall, Set, SetMilestone
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rosters import build_army
from drillyard_sim.team import Squad
from drillyard_sim.training import Training

LIMIT = 1800 * TICKS_PER_SECOND  # under a real minute at 32x
READING = 10 * TICKS_PER_SECOND  # a player doesn't act at once
BETWEEN_EXAMS = 60 * TICKS_PER_SECOND
SQUAD_SIZE = 25  # as the roster editor offers


def commands_of(step, scenario):
    """What the window sends when the player does as the step says."""
    sent = [Set(f"fitness.{key}", to) for key, to in step.sliders.items()]
    if step.wall:
        sent.append(PutWall(replace(step.wall, id=scenario.next_id())))
    if step.flag:
        sent.append(Set("flag", step.flag))
    if step.milestone:
        sent.append(SetMilestone(step.milestone))
    if step.exercise:
        sent.append(LoadScenario(shipped_scenario(step.exercise)))
    if step.advice:
        sent.append(Advise(read_advice(shipped("advice")[step.advice])))
    return sent


class Attempt(NamedTuple):
    score: float
    exam_ticks: list[int]
    restarts: int = 0


def score(mission, team):
    return score_of(sit(team, paper) for paper in mission.papers)


def army_of(mission, names):
    places = [(0.0, 0.5), (0.0, -0.5)]
    squads = [Squad(name, SQUAD_SIZE, place) for name, place in zip(names, places, strict=False)]
    return build_army("Army", [(mission.teams[squad.name], squad) for squad in squads])


def obey(mission, seed, limit=LIMIT):
    """Do each step when the card comes to it, and restart if the card says so."""
    if not mission.exercise:
        return Attempt(score(mission, army_of(mission, [s.squad for s in mission.steps])), [0])
    training, guide = Training(mission.exercise, mission.recruits(seed), seed), Guide(mission)
    guide.follow_training(training)
    while (step := guide.step) and not guide.is_in_a_rut:
        training.advance(READING * (step.success is None))
        for command in commands_of(step, training.scenario):
            training.send(command)
        training.advance(TICKS_PER_SECOND)
        guide.follow_training(training)
    exam_ticks = [training.tick]
    while (mark := score(mission, training.team())) < mission.pass_mark and training.tick < limit:
        if guide.is_in_a_rut:
            again = obey(mission, seed + 100_000, limit - training.tick)
            later = [training.tick + tick for tick in again.exam_ticks]
            return Attempt(again.score, exam_ticks + later, again.restarts + 1)
        training.advance(BETWEEN_EXAMS)
        exam_ticks.append(training.tick)
    return Attempt(mark, exam_ticks)


def idle(mission, seed, exam_ticks):
    """The best score of exams at the same times. With no army built, each team sits alone."""
    if not mission.exercise:
        return max(score(mission, mission.teams[step.squad]) for step in mission.steps)
    training, scores = Training(mission.exercise, mission.recruits(seed), seed), []
    for tick in exam_ticks:
        training.advance(tick - training.tick)
        scores.append(score(mission, training.team()))
    return max(scores)
