"""Each formula of the 2011 rules, against a plain reading of it."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.engine.constants import HITS
from drillyard_sim.engine.movement import place
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.scenario import Enemy, Fitness, Goal, Scenario
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from tests.sim.helpers import places, wired_team

FIELD = shipped_scenario("opennero-2011")
STATUES = wired_team(rules=OPENNERO_2011, move={"flag_left": 1e-9}, turn={"flag_left": 1e-9})


def staged(blue, red, team=STATUES, **changes):
    """A battle whose soldiers stand at these x, y and headings in degrees."""
    battle = Battle(team, team, replace(FIELD, army=len(blue), **changes))
    world = battle.world
    for army, poses in ((world.blue, blue), (world.red, red)):
        for row, (x, y, heading) in enumerate(poses):
            place(world.arena, army, row, x, y)
            army.facing_x[row] = math.cos(math.radians(heading))
            army.facing_y[row] = math.sin(math.radians(heading))
    return battle


def sensed(battle):
    battle.advance(1)
    return battle.world.minds[0].activations[: battle.scenario.army, :19]


def polar(pose, point):
    dx, dy = point[0] - pose[0], point[1] - pose[1]
    return math.hypot(dx, dy), (math.degrees(math.atan2(dy, dx)) - pose[2] + 180) % 360 - 180


def radar(pose, points):
    seen = [polar(pose, point) for point in points]
    sectors = [
        lambda b: 12 <= b <= 90,
        lambda b: -3 <= b <= 18,
        lambda b: -18 <= b <= 3,
        lambda b: -90 <= b <= -12,
        lambda b: abs(b) >= 87,
    ]
    return [min(1, sum(30 / d for d, b in seen if d <= 300 and inside(b))) for inside in sectors]


@pytest.mark.parametrize(
    ("pose", "rays"),
    [
        ((400, 380, 0), [0.36, 0.5091, 1, 1, 1]),
        ((400, 380, 150), [1, 1, 0.72, 0.3727, 0.4157]),
        ((20, 30, -120), [1, 0.5798, 0.6467, 0.3727, 0.4157]),
    ],
)
def test_wall_rays(pose, rays):
    assert sensed(staged([pose], [(700, 700, 0)]))[0, :5] == pytest.approx(rays, abs=0.003)


@given(st.integers(0, 10**6))
def test_radars_friends_target_and_bias(seed):
    rng = np.random.default_rng(seed)
    blue = rng.uniform((185, 185, 0), (215, 215, 360), (12, 3)).tolist()
    red = rng.uniform((20, 20, 0), (600, 380, 360), (12, 3)).tolist()
    battle = staged(blue, red, flag=(300, 100))
    senses = sensed(battle)
    for row, pose in enumerate(blue):
        gap, bearing = polar(pose, np.mean(blue, axis=0))
        friends = [gap / 15, (bearing + 180) / 360] if gap <= 15 else [0, 0]
        seen = dict(enumerate(polar(pose, foe) for foe in red))
        costs = {n: d / math.cos(math.radians(20 * b)) for n, (d, b) in seen.items() if abs(b) <= 2}
        expected = [*radar(pose, [(300, 100)]), *radar(pose, red), *friends, int(bool(costs)), 0.3]
        assert senses[row, 5:] == pytest.approx(expected, abs=1e-3)
        assert battle.world.blue.target[row] == min(costs, key=costs.get, default=-1)


def test_the_target_is_the_best_aimed_at_and_not_the_nearest():
    battle = staged([(100, 100, 0), (9, 700, 90)], [(200, 103.3, 0), (215, 100, 0)])
    battle.advance(1)
    assert battle.world.blue.target[0] == 1


def test_a_lone_soldier_reads_its_own_place_as_straight_ahead():
    assert sensed(staged([(100, 100, 77)], [(700, 700, 0)]))[0, 15:17].tolist() == [0, 0.5]


@pytest.mark.parametrize(("distance", "chance"), [(12, 0.26), (300, 0.5625), (650, 1)])
def test_the_chance_of_a_hit_rises_with_distance(distance, chance):
    battle = staged([(50, 100, 0)], [(50 + distance, 100, 90)], hit_points=10_000)
    score = battle.finish()
    assert (score.ticks, score.red_score) == (2000, 0)
    assert score.blue_score / 2000 == pytest.approx(chance, abs=0.03)


def test_a_hidden_enemy_takes_the_aim_and_is_safe():
    battle = staged([(400, 300, 90)], [(400, 500, 0)])
    assert sensed(battle)[0, 17] == 1
    assert (battle.finish().winner, battle.world.blue.total[HITS, 0]) == ("draw", 0)


def test_twenty_hits_kill_and_are_the_score():
    score = staged([(50, 100, 0)], [(700, 100, 90)]).finish()
    assert (score.blue_score, score.red_standing, score.ticks) == (20, 0, 20)


@pytest.mark.parametrize("output", [0.1, 0.75])
def test_outputs_set_speed_and_turn_with_no_inertia(output):
    weight = math.log(output / (1 - output)) / 0.3
    team = wired_team(rules=OPENNERO_2011, move={"bias": weight}, turn={"bias": weight})
    battle = staged([(100, 100, 0)], [(700, 700, 0)], team)
    battle.advance(1)
    before = battle.world.frame()
    battle.advance(1)
    turn, speed = 0.4 * output - 0.2, 2 * output - 1
    assert before.heading[0] == pytest.approx(turn, abs=1e-5)
    step = places(battle.world.frame())[0] - places(before)[0]
    assert step == pytest.approx([speed * math.cos(turn), speed * math.sin(turn)], abs=1e-4)


def test_armies_start_in_their_squares_and_pass_through_each_other():
    battle = Battle(STATUES, STATUES, replace(FIELD, hit_points=10_000))
    start = places(battle.world.frame())
    offsets = np.abs(start - np.repeat([(400, 800 / 3), (400, 1600 / 3)], 50, axis=0))
    assert offsets.max() <= 20.01 < np.linalg.norm(offsets, axis=1).max()
    battle.advance(50)
    assert places(battle.world.frame()) == pytest.approx(start, abs=1e-3)


def test_a_new_team_learns_under_these_rules():
    exercise = Scenario(
        enemies=(Enemy(kind="dummy", at=(400, 350)),),
        fitness=Fitness(approach_enemy=1),
        goal=Goal(reach="enemy"),
    )
    rates = []
    for seed in range(3):
        training = Training(exercise, new_team(seed=seed, rules=OPENNERO_2011), seed)
        training.advance(9000)
        rates.append(training.success_rate)
    assert np.median(rates) > 0.8
