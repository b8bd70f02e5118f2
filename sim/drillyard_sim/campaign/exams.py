"""A mission's exam, as jobs that another process can do."""

from collections.abc import Iterable

import msgspec

from drillyard_sim.battle import Battle
from drillyard_sim.campaign.mission import Mission, Paper
from drillyard_sim.exam import ExamResult, exam, unseen_exam
from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.team import Team

_LAYOUTS, _LIVES_EACH, _BATTLES = 4, 2, 3


def sit(team: Team, paper: Paper) -> ExamResult:
    """The seeds are fixed, so the same team always gets the same mark."""
    if paper.rival:
        battles = (Battle(team, paper.rival, paper.scenario, seed) for seed in range(_BATTLES))
        return ExamResult(_BATTLES, sum(battle.finish().winner == "blue" for battle in battles))
    if paper.turned:
        return unseen_exam(team, paper.scenario, layouts=_LAYOUTS)
    return exam(team, paper.scenario, lives_each=_LIVES_EACH)


def sit_encoded(team: bytes, paper: bytes) -> ExamResult:
    return sit(msgspec.json.decode(team, type=Team), msgspec.json.decode(paper, type=Paper))


def exam_jobs(mission: Mission, team: Team) -> dict[tuple[str, str], Job]:
    candidates = Blob.of(team)
    return {(p.name, ""): Job(sit_encoded, (candidates, Blob.of(p))) for p in mission.papers}


def score_of(results: Iterable[ExamResult]) -> float:
    """The worst paper decides."""
    return min(result.success_rate for result in results)
