import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from drillyard_sim.commands import LoadScenario, PutEnemy, PutWall, Remove, Set
from drillyard_sim.engine.constants import ENEMY, SLIDERS
from drillyard_sim.engine.state import HISTORY_LENGTH
from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.scenario import Enemy, Fitness, Goal, Scenario, Wall
from drillyard_sim.sliders import idle_reason, training_warnings
from drillyard_sim.training import Training
from tests.sim.helpers import chargers, snipers, trained, wired_team

points = st.tuples(st.integers(0, 800), st.integers(0, 800))
ids = st.integers(1, 6)
commands = st.one_of(
    st.builds(
        lambda start, end, id: PutWall(Wall(start=start, end=end, id=id)),
        st.tuples(st.integers(0, 399), st.integers(0, 800)),
        st.tuples(st.integers(400, 800), st.integers(0, 800)),
        ids,
    ),
    st.builds(
        lambda kind, at, id: PutEnemy(Enemy(kind=kind, at=at, id=id)),
        st.sampled_from(["dummy", "turret", "patrol"]),
        points,
        ids,
    ),
    st.builds(
        lambda at, count, id: PutEnemy(
            Enemy(kind="soldier", at=at, team="a", count=count, id=id), snipers(count)
        ),
        points,
        st.integers(1, 70),
        ids,
    ),
    st.builds(Remove, ids),
    st.builds(Set, st.sampled_from(["spawn", "flag"]), st.none() | points),
    st.builds(Set, st.sampled_from([f"fitness.{name}" for name in SLIDERS]), st.floats(-1, 1)),
    st.builds(Set, st.just("preferred.approach_enemy"), st.none() | st.integers(0, 300)),
    st.builds(Set, st.sampled_from(["team_collisions", "friendly_fire"]), st.booleans()),
    st.builds(Set, st.just("lifetime"), st.integers(30, 200)),
    st.builds(LoadScenario, st.sampled_from(["turret", "sandbox"]).map(shipped_scenario)),
)


def assert_finite(training):
    army, count = training.world.blue, training.population
    for name in ("x", "y", "facing_x", "actions", "tally", "score"):
        assert np.isfinite(army[name][..., :count]).all(), name
    members = training.world.pools[0].members
    assert np.isfinite(members["fitness"][members["eligible"]]).all()


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 120), commands), max_size=25), st.integers(2, 140))
def test_the_seed_and_the_log_decide_the_outcome_at_any_speed(script, population):
    scenario = replace(shipped_scenario("wall"), lifetime=60, population=population)
    fast, slow = Training(scenario, seed=3), Training(scenario, seed=3)
    for ticks, command in script:
        fast.advance(ticks)
        fast.send(command)
    fast.advance(100)
    for tick, command in [*((e.tick, e.command) for e in fast.timeline.log), (fast.tick, None)]:
        while slow.tick < tick:
            slow.advance(min(7, tick - slow.tick))
            slow.world.frame()
        slow.team()
        if command:
            slow.send(command)
    assert slow.state_hash() == fast.state_hash()
    assert_finite(fast)


def test_another_seed_gives_another_run():
    assert len({Training(Scenario(), seed=seed).state_hash() for seed in (1, 2)}) == 2


@pytest.mark.parametrize(
    ("scenario", "team"),
    [
        (Scenario(), None),
        (Scenario(fitness=Fitness(**dict.fromkeys(SLIDERS, 1.0))), None),
        (Scenario(spawn_radius=0, fitness=Fitness(stand_ground=1)), wired_team(20)),
        (replace(shipped_scenario("seek"), population=2), None),
    ],
    ids=["no sliders", "nothing to act on", "equal fitness", "population of 2"],
)
def test_degenerate_exercises_keep_running(scenario, team):
    training = Training(scenario, team)
    training.advance(5000)
    assert training.births >= 0.3 * training.population * 5000 / scenario.lifetime
    assert_finite(training)


@pytest.mark.parametrize("population", [50, 300])
def test_the_law_of_eligibility_holds_the_young_share(population):
    training = Training(replace(shipped_scenario("seek"), population=population))
    for lifetime in (400, 150):
        training.send(Set("lifetime", lifetime))
        training.advance(2000)
        young = training.scenario.evolution.young_share
        assert training.eligible_share == pytest.approx(1 - young, abs=0.05)


def test_moving_a_slider_reranks_the_living_at_once():
    training = Training(shipped_scenario("seek"))
    training.advance(800)
    members = training.world.pools[0].members
    before = {brain.birth: brain.fitness for brain in training.team().brains if brain.fitness}
    training.send(Set("fitness.approach_enemy", -0.5))
    judged = members[members["eligible"]]
    assert judged["fitness"] == pytest.approx([-before[birth] / 2 for birth in judged["birth"]])
    assert judged["fitness"].std() == pytest.approx(0.5, abs=1e-4)


def test_a_preferred_distance_restarts_its_tally_and_is_learned():
    training = Training(shipped_scenario("seek"))
    training.advance(600)
    training.send(Set("preferred.approach_enemy", 250))
    assert not training.world.blue.tallied[ENEMY].any()
    training.advance(9000)
    assert 230 < training.recent_outcomes()["enemy_distance"] < 310


@pytest.mark.parametrize(
    ("slider", "outcome", "better"),
    [
        ("approach_enemy", "enemy_distance", -1),
        ("approach_flag", "flag_distance", -1),
        ("stick_together", "friend_distance", -1),
        ("hit_target", "hits", 1),
        ("avoid_fire", "damage", -1),
        ("stand_ground", "speed", -1),
    ],
)
def test_each_slider_pulls_its_outcome_both_ways(slider, outcome, better):
    turret = Enemy(kind="turret", at=(400, 300))
    means = []
    for value in (1, -1):
        fitness = Fitness(**{slider: value})
        training = Training(Scenario(flag=(600, 300), enemies=(turret,), fitness=fitness))
        training.advance(6000)
        means.append(training.recent_outcomes()[outcome])
    good, bad = means if better > 0 else reversed(means)
    assert good > 2 * bad


@pytest.mark.parametrize(
    ("goal", "team", "rate"),
    [
        (Goal(reach="enemy"), chargers(), 1),
        (Goal(reach="enemy"), snipers(), 0),
        (Goal(reach="flag"), chargers(), 0),
        (Goal(hits=10), snipers(), 1),
        (Goal(hits=50), snipers(), 0),
        (Goal(max_damage=0), wired_team(), 1),
        (Goal(), chargers(), None),
    ],
)
def test_goals(goal, team, rate):
    scenario = Scenario(goal=goal, enemies=(Enemy(kind="dummy", at=(400, 400)),))
    training = Training(scenario, team)
    training.advance(scenario.lifetime)
    assert training.success_rate == rate


def test_a_turret_sweeps_its_arc_and_kills():
    turret = Enemy(kind="turret", at=(400, 200), arc=30)
    training = Training(Scenario(enemies=(turret,), hit_points=1, lifetime=9000), wired_team(50))
    headings = []
    for _ in range(200):
        training.advance(1)
        headings.append(np.degrees(training.world.frame().heading[-1]))
    assert (min(headings), max(headings)) == pytest.approx((-120, -60), abs=1)
    assert training.recent_outcomes()["damage"] == 1


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_friendly_fire_hurts_only_when_set_and_scores_no_hits(friendly_fire):
    training = Training(Scenario(friendly_fire=friendly_fire), wired_team(20, fire={"bias": 1}))
    training.advance(training.scenario.lifetime)
    outcomes = training.recent_outcomes()
    assert (outcomes["damage"] > 0, outcomes["hits"]) == (friendly_fire, 0)


def test_editing_one_enemy_leaves_the_others_alone():
    training = Training(shipped_scenario("shoot"))
    training.send(PutEnemy(Enemy(kind="dummy", at=(100, 700), id=0)))
    training.advance(150)
    walked_to = training.world.frame().x[-1]
    training.send(Remove(0))
    training.advance(1)
    assert walked_to > 450
    assert training.world.frame().x[-1] == pytest.approx(walked_to, abs=1)


def test_a_refused_command_changes_nothing():
    training = Training(shipped_scenario("seek"))
    before = training.state_hash(), training.scenario
    for command in (Set("fitness.hit_target", 2), Set("spawn", (9e3, 0)), Set("colour", 1)):
        with pytest.raises(UserError):
            training.send(command)
    assert (training.state_hash(), training.scenario, training.timeline.log) == (*before, [])


def test_changing_the_exercise_keeps_the_team():
    training = Training(shipped_scenario("seek"), trained("seek"))
    training.advance(500)
    before = training.team()
    training.send(LoadScenario(shipped_scenario("wall")))
    assert training.team().brains == before.brains
    assert training.success_rate is None


def test_history_is_bounded_and_spans_the_run():
    training = Training(replace(shipped_scenario("seek"), population=8))
    training.advance(40_000)
    history = training.history()
    assert HISTORY_LENGTH // 2 <= len(history["seconds"]) < HISTORY_LENGTH
    assert history["seconds"][-1] == pytest.approx(40_000 / 30, abs=4)
    assert np.isnan(history["success"][0])
    assert np.isnan(history["flag_distance"]).all()


def test_a_slider_with_nothing_to_act_on_says_so():
    idle = {name for name in SLIDERS if idle_reason(Scenario(), name)}
    assert idle == {"approach_enemy", "approach_flag", "hit_target", "avoid_fire"}
    assert training_warnings(shipped_scenario("turret")) == []
    assert "no flag" in training_warnings(Scenario(fitness=Fitness(approach_flag=1)))[0]
    assert "at zero" in training_warnings(Scenario(own_sliders={"mine": 0}))[0]
    assert training_warnings(Scenario(own_sliders={"mine": 1})) == []


def test_soldiers_of_a_saved_team_fight_as_enemies_and_come_back(tmp_path):
    guards = Enemy(kind="soldier", at=(400, 350), team="Guards", count=3, id=1)
    training = Training(Scenario(lifetime=3000), snipers(10))
    training.send(PutEnemy(guards, snipers()))
    training.advance(300)
    frame = training.world.frame()
    assert frame.alive[10:].tolist() == [True] * 3
    assert frame.spawned_at[10:].min() > 0
    assert training.world.blue.hit_at[:10].max() > 0

    save_scenario(training.scenario, tmp_path / "shared.toml")
    assert load_scenario(tmp_path / "shared.toml") == training.scenario
    with pytest.raises(UserError, match="opennero-2011"):
        training.send(PutEnemy(guards, wired_team(rules=OPENNERO_2011)))
    training.send(Remove(1))
    assert training.scenario.teams == {}
