"""What an exam and a report card consist of, and what their results mean."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from drillyard_sim.errors import UserError
from drillyard_sim.exam import ExamResult, exam, unseen_exam
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import load_scenario
from drillyard_sim.files.teams import load_team
from drillyard_sim.insight.sitting import Paper
from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, Squad, Team

TRAINED, UNSEEN = ("As trained", ""), ("Unseen layouts", "")
NOW, BEFORE = "now", "before"
NOTABLE = 0.15  # a gap between two success rates that chance seldom makes

_MOST_ON_A_CARD = 100  # brains


def sit(team: bytes, scenario: bytes, unseen: bool) -> ExamResult:
    """One paper, as a worker does it."""
    test = unseen_exam if unseen else exam
    return test(msgspec.json.decode(team, type=Team), msgspec.json.decode(scenario, type=Scenario))


def exam_papers(team: Team, scenario: Scenario) -> dict[Paper, Job]:
    blobs = Blob.of(team), Blob.of(scenario)
    return {TRAINED: Job(sit, blobs, (False,)), UNSEEN: Job(sit, blobs, (True,))}


def verdict(results: Mapping[Paper, ExamResult]) -> str:
    trained, unseen = results[TRAINED].success_rate, results[UNSEEN].success_rate
    if trained - unseen >= NOTABLE:
        return (
            "Overfitted: the team has partly learned this layout, and not the skill. "
            "Move things about as it trains, or give them zones."
        )
    if unseen >= 0.7:
        return "The skill carries over to layouts that the team has never seen."
    return "The team hasn't mastered this yet, on its own layout or on others. Keep training."


def standard_drills(rules: str) -> list[Scenario]:
    """The shipped exercises with a goal, in which a team of these rules can play."""
    return [
        scenario
        for scenario in map(load_scenario, shipped("scenario").values())
        if scenario.goal.is_set and all(team.rules == rules for team in scenario.teams.values())
    ]


def card_papers(team: Team, previous_save: Path | None) -> dict[Paper, Job]:
    """Each drill on unseen layouts, for the team and for its previous save if that can be read."""
    teams = {NOW: _candidates(team)}
    try:
        if previous_save and (before := load_team(previous_save)).rules == team.rules:
            teams[BEFORE] = _candidates(before)
    except UserError:
        pass
    return {
        (drill.name, column): Job(sit, (candidates, Blob.of(drill)), (True,))
        for drill in standard_drills(team.rules)
        for column, candidates in teams.items()
    }


def _candidates(team: Team) -> Blob:
    """An even sample of its brains, and their weapons, so that a renamed team keeps its results."""
    sample = team.brains[:: -(-len(team.brains) // _MOST_ON_A_CARD)]
    squads = tuple(Squad("", 1, weapon=weapon) for weapon in team.weapons if any(team.weapons))
    brains = tuple(Brain(brain.genome, squad=brain.squad if squads else 0) for brain in sample)
    bare = Team(rules=team.rules, senses=team.senses, actions=team.actions, brains=brains)
    return Blob.of(msgspec.structs.replace(bare, squads=squads))
