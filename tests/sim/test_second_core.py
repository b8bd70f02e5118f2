import threading

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim import second_core, world
from drillyard_sim.battle import Battle
from drillyard_sim.commands import PutWall, Set
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rules import OPENNERO_2011, STANDARD
from drillyard_sim.scenario import Wall
from drillyard_sim.snapshots import state_hash
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from tests.sim.helpers import crossings, places


def crowd():
    training = Training(replace(shipped_scenario("turret"), population=1003, lifetime=30), seed=2)
    training.advance(40)
    training.send(PutWall(Wall(start=(300, 160), end=(500, 170), id=90)))
    training.advance(40)
    training.send(Set("population", 1400))
    training.advance(10)
    assert training.births
    return training.world


def duel():
    training = Training(replace(shipped_scenario("duel"), lifetime=30), seed=2)
    training.advance(200)
    return training.world


def battle(rules, name):
    teams = (new_team(20, seed, rules=rules) for seed in (1, 2))
    fight = Battle(*teams, replace(shipped_scenario(name), army=37))
    fight.advance(200)
    return fight.world


@pytest.mark.parametrize(
    "play",
    [
        crowd,
        duel,
        lambda: battle(STANDARD, "pillars"),
        lambda: battle(OPENNERO_2011, "opennero-2011"),
    ],
    ids=["crowd", "duel", "battle", "2011"],
)
def test_a_second_core_changes_nothing(play, monkeypatch):
    monkeypatch.setattr(second_core, "is_enabled", False)
    alone = state_hash(play())
    offered, offer = [], second_core.Offer
    monkeypatch.setattr(second_core, "Offer", lambda task: offered.append(1) or offer(task))
    monkeypatch.setattr(second_core, "is_enabled", True)
    monkeypatch.setattr(world, "_SHARED_FROM", 0)
    assert state_hash(play()) == alone
    assert offered


def test_both_spaces_of_a_crowd_move_their_soldiers_and_hold_them_at_walls():
    fence = Wall(start=(0, 200), end=(800, 200))
    training = Training(replace(shipped_scenario("seek"), population=1000, walls=(fence,)))
    assert training.world.physics.layers.second_space
    before = places(training.world.frame())[:1000]
    training.advance(100)
    after = places(training.world.frame())[:1000]
    moved = np.hypot(*(after - before).T) > 5
    assert min(moved[:500].mean(), moved[500:].mean()) > 0.5
    assert not crossings(before, after, [fence])


def test_building_the_space_in_parts_changes_nothing():
    whole, parts = (Training(shipped_scenario("maze"), seed=1) for _ in range(2))
    pauses = 0
    while not parts.world.get_ready(0):
        pauses += 1
    whole.advance(300)
    parts.advance(300)
    assert pauses > parts.population
    assert parts.state_hash() == whole.state_hash()


def test_a_busy_core_leaves_work_to_the_caller_and_passes_errors_on(monkeypatch):
    monkeypatch.setattr(second_core, "is_enabled", True)
    has_begun, may_end, done_by = threading.Event(), threading.Event(), []

    def fail_slowly():
        has_begun.set()
        may_end.wait(60)
        raise ValueError(threading.current_thread().name)

    slow = second_core.Offer(fail_slowly)
    has_begun.wait(60)
    second_core.Offer(lambda: done_by.append(threading.current_thread())).finish()
    may_end.set()
    with pytest.raises(ValueError, match="drillyard-tick"):
        slow.finish()
    assert done_by == [threading.current_thread()]
