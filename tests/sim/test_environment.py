import runpy
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from drillyard_sim import UserError, define_rules, load_scenario, parallel_env
from drillyard_sim.rules import RULES
from tests.snippets import ROOT

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # how PettingZoo's tests complain


def play(env, policy):
    """The only agent's summed reward, its number of steps, and how its last step ended."""
    observation, total, steps = env.reset(seed=1)[0]["soldier_0"], 0, 0
    while env.agents:
        step = env.step({"soldier_0": policy(dict(zip(env.senses, observation, strict=True)))})
        observation, reward, *ending = (part["soldier_0"] for part in step)
        assert observation in env.observation_space("soldier_0")
        total, steps = total + reward, steps + 1
    return total, steps, *ending


def charge(senses):
    return senses["enemy_side"], senses["enemy_near"] < 0.9, 1


@pytest.mark.parametrize(
    ("name", "rules"), [("turret", "standard"), ("duel", "standard"), ("flag", "opennero-2011")]
)
def test_it_passes_the_tests_of_pettingzoo(name, rules):
    scenario = load_scenario(name, hit_points=1, lifetime=120, spawn=(400, 450), spawn_zone=30)
    make = partial(parallel_env, scenario, agents=5, ticks_per_step=4, rules=rules)
    parallel_api_test(make())
    parallel_seed_test(make)


def test_seeds_differ_and_a_turn_is_as_large_as_asked():
    env = parallel_env("seek", senses=["enemy_side", "enemy_front"], ticks_per_step=3)
    first, before = (np.arctan2(*env.reset(seed=seed)[0]["soldier_0"]) for seed in (1, 2))
    after = np.arctan2(*env.step({"soldier_0": (0.5, 0, 0)})[0]["soldier_0"])
    assert first != before
    assert (before - after) % (2 * np.pi) == pytest.approx(3 * 0.5 * 0.2, abs=1e-4)


def test_rewards_follow_the_sliders_or_the_goal():
    def earned(reward="sliders", policy=charge, **fitness):
        scenario = load_scenario("seek", fitness=fitness, spawn_radius=0)
        return play(parallel_env(scenario, reward=reward, ticks_per_step=5), policy)

    success = {"success": True}
    assert earned(approach_enemy=0.5) == (
        pytest.approx(0.5 * 3.75, abs=0.05),
        78,
        False,
        True,
        success,
    )
    assert earned(meet_goal=0.5)[0] == 0.5
    assert earned("goal")[0] == 1
    assert earned("goal", lambda _: (0, 0, 0)) == (0, 78, False, True, {"success": False})
    assert 10 < earned(hit_target=1)[0] <= 39
    assert earned(stand_ground=1)[0] < -3.7


def test_the_killed_are_terminated_and_own_sliders_pay():
    define_rules("paid", {"two": lambda v: v.alive * 2}, {"wage": lambda v: np.ones(v.count)})
    try:
        scenario = load_scenario(
            "turret", hit_points=1, fitness={"avoid_fire": 1}, own_sliders={"wage": 0.5}
        )
        env = parallel_env(scenario, rules="paid")
    finally:
        del RULES["paid"]
    assert env.reset()[0]["soldier_0"][-1] == 2
    total, steps, killed, timed_out, _ = play(env, charge)
    assert killed and not timed_out and steps < scenario.lifetime
    assert total == pytest.approx(-1 + 0.5 * (steps - 1) / 30)


def test_the_picture_shows_the_wall_and_both_sides():
    env = parallel_env(load_scenario("wall", spawn_radius=0), render_mode="rgb_array")
    env.reset()
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((800, 800, 3), np.uint8)
    assert len({tuple(picture[800 - y, 400]) for y in (50, 150, 350, 550)}) == 4


def test_mistakes_are_named():
    for options, cause in (
        ({"agents": 0}, "agents must be"),
        ({"senses": ["smell"]}, "no sense `smell`"),
        ({"reward": "goal"}, r"no \[goal\]"),
        ({"render_mode": "human"}, "render_mode"),
    ):
        with pytest.raises(UserError, match=cause):
            parallel_env("sandbox", **options)
    env = parallel_env("seek")
    with pytest.raises(UserError, match="reset"):
        env.step({})
    env.reset()
    for actions in ({}, {"soldier_0": (1, 1)}, {"soldier_0": (np.nan, 0, 0)}, {"soldier_0": "go"}):
        with pytest.raises(UserError, match=r"action (for|of) soldier_0"):
            env.step(actions)


def test_q_learning_beats_a_random_policy():
    example = runpy.run_path(str(ROOT / "examples" / "q_learning.py"), run_name="__main__")
    assert example["learned"] > 0.9 and example["random"] < 0.1
