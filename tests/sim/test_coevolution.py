"""A red team that learns against the player's."""

import pytest
from msgspec.structs import replace

from drillyard_sim import commands as do
from drillyard_sim.battle import Battle
from drillyard_sim.engine.constants import BLUE, RED
from drillyard_sim.errors import UserError
from drillyard_sim.exam import exam, unseen_exam
from drillyard_sim.files import pasts
from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.rules import RULES
from drillyard_sim.scenario import Enemy, Fitness, Goal, Wall
from drillyard_sim.sliders import training_warnings
from drillyard_sim.team import new_team
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from tests.sim.helpers import snipers
from tests.sim.test_runs import resumed, saved
from tests.sim.test_timeline import go_to

DUEL = shipped_scenario("duel")
SMALL = replace(DUEL, population=8, enemies=(replace(DUEL.red_team, count=6),))
RED_TEAM = SMALL.red_team


def small_duel(ticks=1500):
    training = Training(SMALL, seed=1)
    training.advance(ticks)
    return training


def genomes(team):
    return [brain.genome for brain in team.brains]


def test_both_teams_come_to_beat_the_recruits_that_they_faced():
    training = Training(DUEL, seed=0)
    first_blue, first_red = training.team(), training.rival_team()
    assert not any(genome in genomes(first_blue) for genome in genomes(first_red))
    training.advance(6000)
    assert Battle(training.team(), first_red, DUEL).finish().winner == "blue"
    assert Battle(first_blue, training.rival_team(), DUEL).finish().winner == "red"


def test_each_team_follows_its_own_sliders():
    still, restless = Fitness(stand_ground=1.0), Fitness(stand_ground=-1.0)
    training = Training(replace(DUEL, lifetime=60, fitness=restless, red_fitness=still))
    training.advance(1500)
    assert training.recent_outcomes(BLUE)["speed"] > 2 * training.recent_outcomes(RED)["speed"]


@pytest.mark.parametrize(
    "edit",
    [
        do.Set("red_fitness.avoid_fire", 1),
        do.Set("population", 12),
        do.Set("team_collisions", not DUEL.team_collisions),
        do.PutEnemy(replace(RED_TEAM, at=(100, 700))),
        do.PutWall(Wall(start=(0, 400), end=(300, 400), id=99)),
        do.Remove(RED_TEAM.id),
        do.PutEnemy(replace(RED_TEAM, team="Other"), new_team(3, seed=9)),
        do.LoadScenario(shipped_scenario("turret")),
        do.LoadScenario(SMALL),
    ],
    ids=lambda edit: type(edit).__name__,
)
def test_no_edit_loses_what_it_has_learned(edit):
    training = small_duel()
    before = training.rival_team()
    training.send(edit)
    training.undo()
    after = training.rival_team()
    assert (genomes(after), after.births) == (genomes(before), before.births)
    training.advance(1200)
    assert training.rival_team().births > before.births > 0
    assert training.rival_team().trained_ticks == training.tick


def test_a_team_of_another_size_meets_the_same_odds():
    training = Training(SMALL, new_team(16))
    assert len(training.rival_team().brains) == 12
    training.send(do.LoadScenario(DUEL))
    assert len(training.rival_team().brains) == 16


def test_it_waits_while_other_enemies_take_its_place():
    training = small_duel()
    before = training.rival_team()
    squad = Enemy(kind="soldier", at=(400, 600), team="Snipers", count=9, id=RED_TEAM.id)
    training.send(do.PutEnemy(squad, snipers()))
    training.advance(1200)
    assert training.rival_team() == before
    assert not training.world.red.porous
    training.send(do.PutEnemy(replace(RED_TEAM, count=10)))
    assert genomes(training.rival_team())[:6] == genomes(before.resized(10))[:6]


def test_rewind_and_autosave_keep_it(tmp_path, monkeypatch):
    training = small_duel(SNAPSHOT_TICKS - 600)
    for edit in (do.PutEnemy(replace(RED_TEAM, count=9)), do.Remove(RED_TEAM.id)):
        training.send(edit)
        training.advance(400)
    training.undo()
    training.advance(700)
    end, state, red = training.tick, training.state_hash(), training.rival_team()
    path = saved(training, tmp_path / "a.run")
    go_to(training, SNAPSHOT_TICKS - 700)
    go_to(training, end)
    for again in (training, resumed(path)):
        assert (again.state_hash(), again.rival_team()) == (state, red)
    monkeypatch.setattr(pasts, "ENGINE", "another")
    assert resumed(path).rival_team() == red


def test_an_exam_faces_the_starting_team():
    unhurt = replace(SMALL, goal=Goal(max_damage=0), spawn=(400, 500), lifetime=150)
    armed = replace(
        unhurt, enemies=(replace(RED_TEAM, team="Snipers"),), teams={"Snipers": snipers()}
    )
    team = new_team(8)
    assert exam(team, armed).successes < exam(team, unhurt).successes
    assert unseen_exam(team, armed, layouts=1).lives == 8


def test_its_starting_team_and_sliders_are_saved_with_the_scenario(tmp_path):
    training = small_duel(0)
    training.send(do.PutEnemy(replace(RED_TEAM, team="Mine"), new_team(3)))
    training.send(do.Set("red_preferred.approach_enemy", 150))
    save_scenario(training.scenario, tmp_path / "a.toml")
    assert load_scenario(tmp_path / "a.toml") == training.scenario


def test_mistakes_are_refused_and_change_nothing():
    training = small_duel(100)
    state = training.state_hash()
    foreign = new_team(2, rules=RULES["opennero-2011"])
    for edit, cause in (
        (do.PutEnemy(Enemy(kind="dummy", at=(9, 9), id=99)), "only enemy"),
        (do.PutEnemy(replace(RED_TEAM, team="Old"), foreign), "can't share an arena"),
    ):
        with pytest.raises(UserError, match=cause):
            training.send(edit)
    assert training.state_hash() == state
    with pytest.raises(ValueError, match="`count` of at least 2"):
        replace(RED_TEAM, count=1).__post_init__()
    assert "learns nothing" in training_warnings(replace(DUEL, red_fitness=Fitness()))[0]
