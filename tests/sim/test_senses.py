import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drillyard_sim.scenario import Enemy, Scenario, Wall
from drillyard_sim.training import Training
from tests.benchmarks.baseline import PlainWorld
from tests.sim.helpers import SENSES, chargers, wired_team


@given(seed=st.integers(0, 10**6))
def test_senses_agree_with_the_plain_baseline(seed):
    rng = np.random.default_rng(seed)

    def point():
        return tuple(rng.uniform(20, 380, 2).tolist())

    scenario = Scenario(
        size=(400, 400),
        spawn=(200, 200),
        spawn_radius=200,
        flag=point(),
        walls=(Wall(start=(100, 150), end=(300, 170)),),
        enemies=tuple(
            Enemy(kind=kind, at=point(), heading=rng.uniform(0, 360), arc=0, id=id)
            for id, kind in enumerate(["dummy", "turret", "turret"])
        ),
    )
    training = Training(scenario, chargers(20), seed)
    training.advance(25)
    frame = training.world.frame()
    plain = PlainWorld(scenario, chargers(20))
    for row, soldier in enumerate(plain.soldiers):
        soldier.body.position = float(frame.x[row]), float(frame.y[row])
        soldier.body.angle = float(frame.heading[row])
        soldier.damage = round(10 * (1 - frame.health[row]))
    moved = zip(frame.x[20:].tolist(), frame.y[20:].tolist(), strict=True)
    plain.enemies = [
        (type(at)(*to), aim) for (at, aim), to in zip(plain.enemies, moved, strict=True)
    ]
    expected = np.array([plain.sense(soldier, plain.centre()) for soldier in plain.soldiers])
    plain.close()
    training.advance(1)
    sensed = training.world.minds[0].activations[:20, : len(SENSES)]
    living = training.world.frame().spawned_at[:20] < training.tick
    wrong = np.abs(sensed - expected)[living] > 1e-3
    # A line of fire that grazes a wall's end differs just as the ray ahead does.
    wrong[:, SENSES.index("on_target")] &= ~wrong[:, SENSES.index("wall_ahead")]
    assert not wrong[:, 5:].any()
    assert wrong[:, :5].sum() <= 3  # pymunk's walls have round ends, and the rays see square ones


def test_senses_are_zero_with_nothing_to_sense():
    training = Training(Scenario(spawn=(400, 400), spawn_radius=0), wired_team())
    training.advance(2)
    assert training.world.minds[0].activations[0, : len(SENSES)].tolist() == [0] * 22 + [1]


@pytest.mark.parametrize(("push", "speed"), [(9, 60), (-9, 30)])
def test_top_speed(push, speed):
    training = Training(Scenario(spawn=(400, 400)), wired_team(move={"bias": push}))
    training.advance(30)
    before = training.world.frame()
    training.advance(30)
    after = training.world.frame()
    assert np.hypot(after.x - before.x, after.y - before.y) == pytest.approx(speed, rel=1e-3)


def test_turn_rate():
    training = Training(Scenario(), wired_team(turn={"bias": 9}))
    before = training.world.frame().heading
    training.advance(10)
    assert (training.world.frame().heading - before) % math.tau == pytest.approx(2.0, abs=1e-4)
