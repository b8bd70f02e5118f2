import pytest

from drillyard_sim.armoury.firing_range import (
    FULL_HEALTH,
    MOST_OFFERS,
    MOST_ON_GROUND,
    Arrival,
    FiringRange,
    Pickup,
)
from drillyard_sim.armoury.rack import FIRST_FITNESS
from drillyard_sim.coaching.rehearsal import Controls
from drillyard_sim.engine.constants import RELOAD_TICKS, TICKS_PER_SECOND
from drillyard_sim.files.weapons import shipped_weapons
from drillyard_sim.scenario import Enemy
from tests.benchmarks.armoury.range_play import RangePlayer


@pytest.fixture(scope="module")
def stock():
    return shipped_weapons()


@pytest.fixture
def field(stock):
    return FiringRange(1, stock, stock)


def test_every_volley_counts_for_the_slot_that_fired_it(field):
    field.select(1)
    field.controls = Controls((0, 0), fire=True)
    field.advance(3 * RELOAD_TICKS)
    field.select(2)
    field.advance(RELOAD_TICKS)
    field.controls = Controls((0, 0))
    field.advance(2 * RELOAD_TICKS)
    assert (field.rack.fitness - FIRST_FITNESS).tolist() == [-4, 2, -2]


def test_a_player_earns_drops_steadily_and_the_seed_decides_them(stock):
    players = [RangePlayer(FiringRange(2, stock, stock), 2) for _ in range(2)]
    for player in players:
        player.play(drops=6)
    first, second = players
    assert (first.dropped, first.field.position) == (second.dropped, second.field.position)
    assert 4 <= first.ticks / TICKS_PER_SECOND / 6 <= 12
    assert first.field.wave >= 3
    for drop in first.dropped:
        assert {*drop.parents} <= {each.fingerprint for each in first.field.ancestors_of(drop)}
    assert any(drop.parents for drop in first.dropped)


def test_an_idle_player_falls_and_restarts_with_the_same_rack(field):
    field.rack.fired(2, 5)
    weapons, shares = list(field.rack.weapons), field.rack.shares
    field.advance(3000)
    assert (field.has_fallen, field.health, field.drops) == (True, 0, 0)
    field.restart()
    assert (field.has_fallen, field.health, field.wave, field.score) == (False, FULL_HEALTH, 0, 0)
    assert (field.rack.weapons, field.rack.shares) == (weapons, shares)


def test_the_next_wave_waits_for_a_decision(field, stock):
    field.pickups = [Pickup(weapon, field.position) for weapon in stock[: MOST_OFFERS + 1]]
    field.advance(200)
    assert (field.wave, len(field.offers), len(field.pickups)) == (0, MOST_OFFERS, 1)
    field.pickups.clear()
    field.take(2)
    assert (field.slot, field.rack.weapons[2]) == (2, stock[0])
    while field.offers:
        field.leave()
    field.advance(TICKS_PER_SECOND)
    assert field.wave == 1


def test_the_oldest_drop_on_the_ground_makes_way(field, stock):
    field.pickups = [Pickup(weapon, (5, 5)) for weapon in stock[:MOST_ON_GROUND]]
    while not field.drops and not field.has_fallen:
        field.controls = Controls(next(iter(field.enemies), (0, 0)), fire=True)
        field.advance(1)
    held = [pickup.weapon for pickup in field.pickups] + field.offers
    assert held[:-1] == stock[1:MOST_ON_GROUND]


@pytest.mark.parametrize("start", [(128, 37), (135, 48), (150, 70), (120, 45)])
def test_a_chaser_comes_round_a_wall(field, start):
    field.world.set_home(0, slice(1), (185, 117), 0)  # squarely behind the first wall
    field.world.start_lives(0)
    field.breather, field.wave = 0, 1
    field.arrivals = [Arrival(0, Enemy(kind="chaser", at=start, speed=30), 2)]
    field.advance(7 * TICKS_PER_SECOND)
    assert field.world.blue["hit_at"][0] > 0
