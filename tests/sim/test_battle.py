import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.battle import Battle, Score
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, new_team
from tests.sim.helpers import chargers, places, wired_team

FIELD = Scenario(spawn=(400, 150), red_spawn=(400, 650), army=20)
GUNNERS = chargers(fire={"on_target": 5})


def test_a_wipe_out_ends_the_battle():
    battle = Battle(wired_team(), GUNNERS, FIELD)
    score = battle.finish()
    assert (score.winner, score.blue_score, score.red_score) == ("red", 0, 20)
    assert (score.red_damage, score.blue_damage) == (20 * FIELD.hit_points, 0)
    battle.advance(10)
    assert battle.tick == score.ticks < 3600


def test_two_idle_teams_draw_at_the_time_limit():
    assert Battle(wired_team(), wired_team(), FIELD).finish() == Score(20, 20, 0, 0, 3600)


@pytest.mark.parametrize(
    ("score", "winner"),
    [((3, 2, 1, 9), "blue"), ((3, 3, 1, 9), "red"), ((0, 0, 5, 5), "draw")],
)
def test_survivors_decide_and_damage_breaks_a_tie(score, winner):
    assert Score(*score, ticks=1).winner == winner


def test_the_dead_stay_dead_and_nobody_learns():
    battle = Battle(GUNNERS, GUNNERS, FIELD, seed=2)
    weights = battle.world.pools[0].genomes.genes["weight"].copy()
    before = battle.world.frame()
    while not battle.is_over:
        battle.advance(10)
        after = battle.world.frame()
        assert not (after.alive & ~before.alive).any()
        assert (places(after)[~before.alive] == places(before)[~before.alive]).all()
        before = after
    assert (~after.alive).sum() >= 20
    assert (battle.world.pools[0].genomes.genes["weight"] == weights).all()


def test_soldiers_collide():
    battle = Battle(chargers(), chargers(), FIELD)
    battle.advance(400)
    points = places(battle.world.frame())
    gaps = np.linalg.norm(points[:, None] - points, axis=-1) + 99 * np.eye(40)
    assert 5 < np.median(gaps.min(axis=0)) < 11


def test_proven_brains_fight_and_newborns_do_not():
    genome = new_team(2).brains[0].genome
    fitnesses = [None, 0.5, -2.0, None, 3.0]
    brains = tuple(Brain(genome, birth, fitness=value) for birth, value in enumerate(fitnesses))
    team = replace(new_team(2), brains=brains)
    assert [brain.birth for brain in team.fighters(2)] == [4, 1]
    assert [brain.birth for brain in team.fighters(4)] == [4, 1, 2]
    assert len(new_team(5).fighters(4)) == 4
