"""Undo, rewind and the player's interventions, under thousands of random commands."""

import contextlib
import random

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim import commands as do
from drillyard_sim.engine.constants import ENEMY_KINDS, SLIDERS
from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Enemy, Scenario, Wall
from drillyard_sim.timeline import Moment, Snapshot, Timeline
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from tests.benchmarks.adapting import seconds_to_adapt
from tests.sim.helpers import snipers, trained, wired_team
from tests.sim.test_training import assert_finite

GUARDS = snipers(), wired_team()


def random_command(rng, training):
    def point():
        return rng.uniform(-5, 805), rng.uniform(0, 800)

    def someone():
        return training.brain(rng.randrange(training.population))

    def edit():
        id, zone = rng.randint(1, 12), rng.choice([0, 90])
        settings = {
            "spawn": point(),
            "flag": rng.choice([None, point()]),
            rng.choice(["spawn_zone", "flag_zone"]): zone,
            "zone_ticks": rng.randint(30, 90),
            f"fitness.{rng.choice(SLIDERS)}": rng.uniform(-1.1, 1.1),
            "preferred.approach_flag": rng.choice([None, 100]),
            "lifetime": rng.randint(30, 90),
            "population": rng.choice([2, 9, 30, 31, 130]),
            "hit_points": rng.randint(1, 5),
            rng.choice(["team_collisions", "friendly_fire"]): rng.random() < 0.5,
            "goal.reach": rng.choice([None, "enemy", "flag"]),
            "evolution.add_node": rng.random(),
        }
        soldiers = Enemy(kind="soldier", at=point(), team="a", count=rng.randint(1, 9), id=id)
        return rng.choice(
            [
                do.PutWall(Wall(start=point(), end=point(), id=id)),
                do.PutEnemy(Enemy(kind=rng.choice(ENEMY_KINDS), at=point(), zone=zone, id=id)),
                do.PutEnemy(soldiers, rng.choice(GUARDS)),
                do.Remove(id),
                *(do.Set(*pair) for pair in rng.sample(list(settings.items()), 3)),
            ]
        )

    makers = [
        *[edit] * 12,
        lambda: do.Together((edit(), edit(), edit())),
        lambda: do.LoadScenario(replace(shipped_scenario("wall"), lifetime=40)),
        lambda: do.Smite(someone().birth),
        lambda: do.Converge(someone().birth),
        lambda: do.Revive(rng.choice([someone(), trained("seek").brains[0]])),
        lambda: do.Drive(rng.randint(1, 12), point(), rng.uniform(-1, 1), True),
        lambda: do.Release(rng.randint(1, 12)),
    ]
    return rng.choice(makers)()


def go_to(training, tick):
    training.rewind(tick)
    training.advance(tick - training.tick)


@pytest.mark.parametrize("seed", range(3))
def test_random_commands_undo_exactly_and_replay_exactly(seed):
    rng = random.Random(seed)
    training = Training(replace(shipped_scenario("seek"), population=12), seed=seed)
    training.advance(SNAPSHOT_TICKS - 2000)
    hashes = {}
    for _ in range(700):
        before, command = training.scenario, random_command(rng, training)
        with contextlib.suppress(UserError):
            training.send(command)
            if isinstance(command, do.Edit) and rng.random() < 0.3:
                after = training.scenario
                training.undo()
                assert training.scenario == before
                if rng.random() < 0.5:
                    training.redo()
                    assert training.scenario == after
        hashes[training.tick] = training.state_hash()
        training.advance(rng.randint(0, 8))
    hashes[training.tick] = training.state_hash()
    assert_finite(training)
    training.team().validated()
    assert training.tick > SNAPSHOT_TICKS
    for tick in (min(t for t in hashes if t >= SNAPSHOT_TICKS), max(hashes), sorted(hashes)[40]):
        go_to(training, tick)
        assert training.state_hash() == hashes[tick]


def test_undo_walks_back_through_every_edit_and_a_drag_is_one():
    training = Training(shipped_scenario("wall"))
    states = [training.scenario]
    for edits in ([do.Remove(1)], [do.Set("spawn", (x, 99)) for x in (1, 2, 3)], [do.Remove(2)]):
        for number, edit in enumerate(edits):
            training.send(edit, continuing=number > 0)
        states.append(training.scenario)
    for state in reversed(states[:-1]):
        training.undo()
        assert training.scenario == state
    assert (training.can_undo, training.can_redo) == (False, True)
    assert len(training.timeline.log) == 8


def test_later_commands_play_again_until_a_new_one_branches_off():
    training = Training(shipped_scenario("seek"))
    training.advance(100)
    training.send(do.Set("flag", (9, 9)))
    training.advance(SNAPSHOT_TICKS)
    go_to(training, 50)
    assert (training.scenario.flag, training.timeline.end) == (None, SNAPSHOT_TICKS + 100)
    training.advance(50)
    assert training.scenario.flag == (9, 9)
    go_to(training, 50)
    training.send(do.Set("lifetime", 99))
    training.advance(100)
    assert (training.scenario.flag, training.timeline.end) == (None, 150)
    assert len(training.timeline.snapshots) == 1
    assert training.chronicle.censuses[-1].tick == 150


def test_snapshots_thin_out_with_age():
    timeline = Timeline()
    for tick in range(5000):
        timeline.add(Snapshot(Moment(tick, Scenario(), 0), {"a": np.zeros(1)}))
    ticks = [snapshot.moment.tick for snapshot in timeline.snapshots]
    assert (len(ticks), ticks[0], ticks[-3:]) == (32, 0, [4997, 4998, 4999])
    assert all(gap <= 0.6 * (5000 - tick) for tick, gap in zip(ticks, np.diff(ticks), strict=False))


@pytest.mark.parametrize("ticks", [0, 800])
def test_smite_replaces_that_soldier_now(ticks):
    training = Training(shipped_scenario("seek"))
    training.advance(ticks)
    before = [brain.birth for brain in training.team().brains]
    training.send(do.Smite(before[7]))
    after = [brain.birth for brain in training.team().brains]
    assert [slot for slot in range(50) if before[slot] != after[slot]] == [7]
    with pytest.raises(UserError, match="already been replaced"):
        training.send(do.Smite(before[7]))


def test_converge_spreads_one_skill_and_a_champion_can_return():
    training = Training(shipped_scenario("seek"))
    training.advance(4000)
    training.send(do.LoadScenario(replace(training.scenario, name="Flee")))
    champion = training.chronicle.champions[-1]
    assert champion.exercise == "Seek"
    training.send(do.Set("fitness.approach_enemy", -1))
    training.advance(9000)
    assert training.success_rate < 0.1
    training.send(do.Revive(champion.brain))
    [revived] = [b for b in training.team().brains if b.genome == champion.brain.genome]
    training.send(do.Converge(revived.birth))
    training.advance(training.scenario.lifetime)
    assert training.success_rate > 0.9


def test_resizing_keeps_the_best_and_their_lives():
    training = Training(shipped_scenario("seek"))
    training.advance(1000)
    best, x = training.brain(training.champion()), training.world.frame().x[training.champion()]
    for size in (5, 200):
        training.send(do.Set("population", size))
        assert training.brain(training.champion()).genome == best.genome
        assert training.world.frame().x[training.champion()] == x
        assert len({brain.birth for brain in training.team().brains}) == size


def test_zones_place_things_anew_within_them():
    dummy = Enemy(kind="dummy", at=(400, 550), zone=100)
    zoned = Scenario(spawn_zone=50, flag=(99, 99), flag_zone=70, zone_ticks=30, enemies=(dummy,))
    training, seen = Training(replace(zoned, population=2)), []
    for _ in range(40):
        training.advance(30)
        training.send(do.Set("fitness.hit_target", 1))
        frame = training.world.frame()
        seen.append([frame.spawn, frame.flag, (frame.x[-1], frame.y[-1])])
    distances = np.linalg.norm(np.array(seen) - [(400, 150), (99, 99), (400, 550)], axis=-1)
    assert distances.max(axis=0) == pytest.approx([47.5, 66.5, 95], rel=0.053)


def test_a_chaser_closes_in_and_an_aiming_turret_hits():
    enemies = (
        Enemy(kind="chaser", at=(700, 150), speed=40),
        Enemy(kind="aiming-turret", at=(200, 300)),
    )
    training = Training(Scenario(enemies=enemies, spawn_radius=0), wired_team())
    training.advance(300)
    frame = training.world.frame()
    assert np.hypot(frame.x[2] - 400, frame.y[2] - 150) < 15
    assert frame.hit_at[0] > 0


def test_the_player_drives_an_enemy_until_it_is_released():
    training = Training(shipped_scenario("seek"), wired_team())
    training.send(do.Drive(1, aim=(700, 550), move=1, fire=True))
    training.advance(60)
    frame = training.world.frame()
    assert frame.x[-1] > 490
    assert len(frame.shots) > 0
    training.send(do.Release(1))
    training.advance(60)
    assert training.world.frame().x[-1] == pytest.approx(frame.x[-1], abs=5)
    assert len(training.world.frame().shots) == 0


def test_a_wall_shakes_a_trained_team_up_only_while_it_fails():
    def nudge():
        return training.world.pools[0].settings["nudge"][0]

    training = Training(shipped_scenario("seek"), trained("seek"))
    training.advance(900)
    assert nudge() == training.scenario.evolution.nudge
    training.send(do.PutWall(Wall(start=(0, 350), end=(800, 350), id=9)))
    training.advance(900)
    assert nudge() == training.scenario.evolution.weight_limit
    training.advance(3300)
    assert nudge() == training.scenario.evolution.nudge


def test_trained_teams_get_round_a_new_wall():
    assert sorted(seconds_to_adapt(seed) for seed in range(500, 505))[3] < 200
