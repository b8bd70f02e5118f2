import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.battle import Battle, Score
from drillyard_sim.commands import Set
from drillyard_sim.engine.constants import DAMAGE
from drillyard_sim.errors import UserError
from drillyard_sim.evolution import Evolution
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rosters import build_army, split_army
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, Squad, fighters_among, new_team
from drillyard_sim.training import Training
from tests.benchmarks.battles import STANDARD_MAPS
from tests.sim.helpers import chargers, places, trained, wired_team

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
    assert Battle(wired_team(), wired_team(), FIELD).finish() == Score(
        20, 20, 20, 20, 0, 0, 3600, "draw"
    )


def test_survivors_decide_and_damage_breaks_a_tie():
    battle = Battle(wired_team(), wired_team(), FIELD)
    battle.world.red.total[DAMAGE, :20] = 3
    battle.advance(1)
    assert battle.score() == Score(20, 20, 20, 20, 60, 0, 1, "blue")
    battle.world.blue.total[DAMAGE, 0] = 99
    battle.advance(1)
    assert battle.score() == Score(19, 20, 19, 20, 60, FIELD.hit_points, 2, "red")


@pytest.mark.parametrize("name", STANDARD_MAPS)
def test_hiding_does_not_win(name):
    hiders = wired_team(turn={"enemy_side": -2}, move={"bias": 5})
    field = replace(shipped_scenario(name), army=8)
    against_idlers = "draw" if field.victory == "flag" else "red"
    assert Battle(hiders, wired_team(), field).finish().winner == against_idlers
    assert Battle(hiders, GUNNERS, field).finish().winner != "blue"


def test_a_firing_line_at_the_back_beats_a_charge_but_loses_to_those_who_stay_put():
    campers = wired_team(turn={"enemy_side": 2}, move={"bias": -5}, fire={"on_target": 5})
    field = replace(FIELD, army=8)
    assert Battle(campers, chargers(), field).finish().winner == "blue"
    assert Battle(campers, wired_team(), field).finish() == Score(8, 8, 8, 8, 0, 0, 3600, "red")


def test_holding_the_flag_wins_even_against_a_wipe_out():
    field = replace(FIELD, flag=(400, 250), victory="flag", hold_seconds=5)
    holders = wired_team(turn={"flag_side": 2}, move={"bias": 5})
    score = Battle(holders, wired_team(), field).finish()
    assert (score.winner, score.blue_score, score.red_score) == ("blue", 150, 0)

    battle = Battle(holders, wired_team(), replace(field, hold_seconds=100))
    battle.advance(200)
    battle.world.blue.total[DAMAGE, :20] = 99
    score = battle.finish()
    assert (score.winner, score.blue_standing, score.ticks) == ("blue", 0, 3600)


def test_squads_keep_their_shares_places_and_brains():
    parts = [(GUNNERS, Squad("Rush", 30, (1, 0))), (wired_team(), Squad("Rest", 20, (0, -1)))]
    army = build_army("Mixed", parts)
    assert build_army("Mixed", split_army(army)) == army
    battle = Battle(army, army, replace(FIELD, army=10, spawn_radius=100))
    assert battle.squads == (["Rush", "Rest"],) * 2
    start = battle.world.frame()
    assert start.squad.tolist() == ([0] * 6 + [1] * 4) * 2
    centres = [part.mean(axis=0) for part in np.split(places(start), [6, 10, 16])]
    expected = [(480, 150), (400, 70), (320, 650), (400, 730)]
    assert np.array(centres) == pytest.approx(np.array(expected), abs=15)
    battle.advance(40)
    moved = np.linalg.norm(places(battle.world.frame()) - places(start), axis=1) > 25
    assert (moved == (start.squad == 0)).all()


def test_a_mixed_army_trains_on_and_crosses_its_squads():
    teams = trained("seek"), trained("shoot")
    army = build_army("Mixed", [(teams[0], Squad("A", 30)), (teams[1], Squad("B", 20))])
    settings = Evolution(mate_across_species=1, survival=1)
    training = Training(replace(shipped_scenario("wall"), evolution=settings), army)
    training.advance(700)
    assert any(min(b.parents) < 30 <= max(b.parents) for b in training.team().brains if b.parents)
    training.send(Set("evolution", {}))
    training.advance(6000)
    team = training.team().validated()
    assert [len(brains) for _, brains in team.squad_brains()] == [30, 20]
    assert training.success_rate > 0.8


def test_teams_of_different_rules_are_told_why_not():
    veterans = new_team(rules=OPENNERO_2011)
    with pytest.raises(UserError, match=r"standard rules .* opennero-2011"):
        Battle(GUNNERS, veterans, FIELD)
    with pytest.raises(UserError, match="opennero-2011"):
        build_army("Mixed", [(GUNNERS, Squad("A", 1)), (veterans, Squad("B", 1))])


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
    assert [brain.birth for brain in fighters_among(team.brains, 2)] == [4, 1]
    assert [brain.birth for brain in fighters_among(team.brains, 4)] == [4, 1, 2]
    assert len(fighters_among(new_team(5).brains, 4)) == 4
