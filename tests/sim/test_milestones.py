import weakref

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.commands import DropMilestone, LoadScenario, Set, SetMilestone
from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import decode_team, encode_team
from drillyard_sim.insight.replacement import run_to_replacement
from drillyard_sim.scenario import Fitness
from drillyard_sim.training import SNAPSHOT_TICKS, Training

QUICK = replace(shipped_scenario("seek"), population=12, lifetime=30)


def with_milestone(**evolution):
    training = Training(replace(QUICK, evolution=replace(QUICK.evolution, **evolution)), seed=1)
    training.advance(100)
    training.send(SetMilestone(" Seekers "))
    return training


def gap_to(elder, team):
    def weights(genome):
        return dict(zip(zip(genome.sources, genome.targets), genome.weights, strict=True))  # noqa: B905

    old = weights(elder.genome)
    news = [weights(brain.genome) for brain in team.brains]
    return np.mean([abs(new[ends] - old[ends]) for new in news for ends in old if ends in new])


def test_it_keeps_the_best_and_is_saved_with_the_team():
    training = with_milestone(milestone_size=2)
    [milestone] = training.milestones
    assert (milestone.name, len(milestone.brains)) == ("Seekers", 2)
    assert milestone.brains[0] == training.brain(training.champion())
    loaded = decode_team(encode_team(training.team()).decode())
    assert Training(QUICK, loaded).milestones == (milestone,)


def test_its_offspring_keep_the_weights_that_nothing_selects():
    gaps = []
    for rate in (0.0, 0.5):
        training = with_milestone(milestone_size=1, milestone_rate=rate)
        training.send(Set("fitness", Fitness()))
        training.advance(3000)
        gaps.append(gap_to(training.milestones[0].brains[0], training.team()))
    assert gaps[1] < gaps[0] / 2


def test_a_rewind_plays_milestones_again_exactly():
    training = with_milestone()
    training.advance(SNAPSHOT_TICKS)
    training.send(DropMilestone("Seekers"))
    training.advance(100)
    end, expected = training.tick, training.state_hash()
    training.rewind(SNAPSHOT_TICKS + 1)
    assert len(training.milestones) == 1
    training.advance(end - training.tick)
    assert (training.state_hash(), training.milestones) == (expected, ())


def test_the_lesson_names_the_milestone():
    training = with_milestone(milestone_rate=1.0)
    training.advance(600)
    assert "milestone “Seekers”" in run_to_replacement(training, 100).mutation.words


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (SetMilestone(" "), "needs a name"),
        (SetMilestone("Early"), "Nobody has finished a life"),
        (DropMilestone("Other"), "no milestone named Other"),
    ],
)
def test_refusals_change_nothing(command, cause):
    training = with_milestone()
    training.send(LoadScenario(QUICK))
    with pytest.raises(UserError, match=cause):
        training.send(command)
    assert [each.name for each in training.milestones] == ["Seekers"]


def test_a_damaged_pool_is_refused():
    data = msgspec.json.decode(encode_team(with_milestone().team()))
    data["team"]["milestones"][0]["brains"][0]["genome"]["sources"][0] = 999
    with pytest.raises(ValueError, match="milestone 'Seekers' is damaged"):
        decode_team(msgspec.json.encode(data).decode())


def test_a_rewind_frees_the_world_that_it_leaves():
    training = with_milestone()
    training.advance(50)
    training.rewind(0)  # the world at the run's end is kept
    training.advance(110)
    left = weakref.ref(training.world)
    training.rewind(0)
    assert left() is None
