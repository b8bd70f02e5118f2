import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from drillyard_sim.commands import PutWall, Set
from drillyard_sim.scenario import Enemy, Scenario, Wall
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from tests.sim.helpers import chargers, crossings, places, snipers, wall_distances

FUNNEL = (Wall(start=(0, 150), end=(200, 300), id=1), Wall(start=(400, 150), end=(200, 300), id=2))
ARENA = Scenario(size=(400, 400), spawn=(200, 80), enemies=(Enemy(kind="dummy", at=(200, 350)),))


def run_checking_walls(training, ticks):
    walls, before = training.scenario.walls, training.world.frame()
    for _ in range(ticks):
        training.advance(1)
        after = training.world.frame()
        walked = after.spawned_at == before.spawned_at
        assert crossings(places(before)[walked], places(after)[walked], walls) == 0
        assert wall_distances(places(after), walls).min() > 0
        assert ((places(after) > 0) & (places(after) < 400)).all()
        before = after


@pytest.mark.parametrize("collisions", [True, False])
def test_a_crush_into_a_corner_pushes_nobody_through(collisions):
    scenario = replace(ARENA, walls=FUNNEL, team_collisions=collisions, lifetime=5000)
    training = Training(scenario, chargers(400, fire={"bias": 5}))
    run_checking_walls(training, 500)
    frame = training.world.frame()
    assert frame.y[:400].max() > 285
    assert frame.hit_at[400] < 0


@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), collisions=st.booleans())
def test_walls_drawn_across_a_crowd_trap_nobody(seed, collisions):
    rng = np.random.default_rng(seed)
    scenario = replace(ARENA, walls=FUNNEL, team_collisions=collisions, lifetime=40)
    training = Training(scenario, new_team(130, seed), seed)
    for id in range(3, 9):
        old_walls, before = training.scenario.walls, places(training.world.frame())
        reach = rng.uniform(-60, 60, 2)
        centre = rng.normal((200, 80), 5)
        ends = (tuple((centre + sign * reach).clip(0, 400).tolist()) for sign in (1, -1))
        wall = Wall(start=next(ends), end=next(ends), id=id)
        training.send(PutWall(wall))
        after = places(training.world.frame())
        assert crossings(before, after, old_walls) == 0
        assert wall_distances(after, [wall]).min() > 2
        run_checking_walls(training, 45)


def test_nobody_spawns_in_or_behind_a_wall():
    wall = Wall(start=(0, 90), end=(400, 90))
    training = Training(replace(ARENA, walls=(wall,), spawn_radius=60, lifetime=30), snipers(300))
    assert training.world.frame().y[:300].max() <= 83.001
    training.send(Set("spawn", (200, 90)))
    training.advance(31)
    heights = training.world.frame().y[:300] - 90
    assert (heights >= 6.999).all() or (heights <= -6.999).all()


def test_a_new_wall_stops_shots_in_flight():
    training = Training(ARENA, snipers(20))
    training.advance(60)
    assert training.world.frame().hit_at[20] > 0
    training.send(PutWall(Wall(start=(0, 200), end=(400, 200), id=9)))
    beyond = (training.world.frame().shots[:, 1] > 198).sum()
    assert len(training.world.frame().shots) > beyond
    for _ in range(40):
        training.advance(1)
        earlier, beyond = beyond, (training.world.frame().shots[:, 1] > 198).sum()
        assert beyond <= earlier
    assert beyond == 0
