from itertools import cycle

import pytest
from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.commands import Set
from drillyard_sim.evolution import Evolution
from drillyard_sim.exam import exam
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.insight.records import sense_use
from drillyard_sim.insight.stall import diagnose
from drillyard_sim.rules import RULES
from drillyard_sim.team import Brain, new_team
from drillyard_sim.training import Training
from rtneat.core.functions import FUNCTIONS
from tests.sim.helpers import wired_team

SEEK = shipped_scenario("seek")


def test_a_team_learns_from_one_link_with_few_senses():
    training = Training(SEEK, new_team(start="one-link"))
    assert training.network_size() == (0, 1)
    while (training.success_rate or 0) < 0.8:
        assert training.tick < 45_000
        training.advance(600)
    assert training.network_size()[1] < 35


def test_a_rewind_plays_a_sparse_team_again_exactly():
    training = Training(SEEK, new_team(start="one-link"))
    training.advance(1000)
    first = training.state_hash()
    training.rewind(0)
    for ticks in (7, 493, 500):
        training.advance(ticks)
    assert training.state_hash() == first


def test_one_link_without_growth_is_called_a_fault():
    training = Training(replace(SEEK, evolution=Evolution(start="one-link", growth=False)))
    training.advance(4 * SEEK.lifetime)
    assert "Growth is off" in diagnose(training)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_brains_with_no_link_and_any_function_do_everything(rules, tmp_path):
    team = wired_team(6, rules)
    brains = [
        Brain(replace(brain.genome, functions=[function] * len(rules.actions)), birth)
        for birth, (brain, function) in enumerate(zip(team.brains, cycle(FUNCTIONS)))
    ]
    save_team(replace(team, brains=tuple(brains)), tmp_path / "a.team")
    team = load_team(tmp_path / "a.team")
    assert team.gene_count == 0
    assert exam(team, SEEK, 0).lives == 24
    Battle(team, team, shipped_scenario(rules.battle_map)).advance(30)
    training = Training(replace(SEEK, lifetime=30), team)
    assert not sense_use(training).any()
    training.advance(600)
    assert training.team().validated().gene_count > 0


@pytest.mark.parametrize("shake_ups", [True, False])
def test_shake_ups_can_be_switched_off(shake_ups):
    settings = Evolution(shake_ups=shake_ups)
    training = Training(replace(SEEK, lifetime=30, evolution=settings))
    training.advance(150)  # a life this short never meets the goal
    training.send(Set("spawn", (100, 100)))
    nudge = training.world.pools[0].settings[0]["nudge"]
    assert (nudge > settings.nudge) == shake_ups
