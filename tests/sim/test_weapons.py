import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from drillyard_sim.armoury import breeding
from drillyard_sim.armoury.patterns import patterns_of, streaks_of
from drillyard_sim.armoury.rack import LEAST_FITNESS, Rack
from drillyard_sim.armoury.traits import traits_of
from drillyard_sim.armoury.weapon import INPUTS, MAX_HIDDEN, MAX_WEIGHT, OUTPUTS, Weapon
from drillyard_sim.battle import Battle
from drillyard_sim.commands import Arm, PutEnemy, Set
from drillyard_sim.engine import constants as game
from drillyard_sim.errors import UserError
from drillyard_sim.files.runs import capture, load_run, save_run
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.weapons import load_weapon, save_weapon, shipped_weapons
from drillyard_sim.rules import RULES
from drillyard_sim.scenario import Enemy, Wall
from drillyard_sim.team import new_team
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from rtneat.network import Network
from tests.benchmarks.armoury.players import play, traits
from tests.sim.helpers import snipers
from tests.sim.shooting import MUZZLE, damage_after, fence, shooter, wired_weapon

BEAM = wired_weapon(speed={"bias": 1})
FORK = wired_weapon(flare={"bias": 1 / 3})  # 30 degrees to each side
SIDEWAYS = wired_weapon(flare={"bias": 1})


@st.composite
def weapons(draw):
    weapon = breeding.founder(np.random.default_rng(draw(st.integers(0, 10**6))))
    gain = draw(st.sampled_from([1, 3, MAX_WEIGHT]))
    weights = (np.array(weapon.genome.weights) * gain).clip(-MAX_WEIGHT, MAX_WEIGHT)
    return replace(weapon, genome=replace(weapon.genome, weights=weights.tolist()))


def test_the_network_steers_each_pellet_from_where_it_is():
    weapon = shipped_weapons()[1]
    network = Network(weapon.genome, len(INPUTS) - 1)
    path = patterns_of([weapon])[0, :, :, 0]  # the first volley's leftmost pellet
    for (ahead, left), (to_ahead, to_left) in zip(path[:15, :2], path[1:16, :2], strict=True):
        senses = [1, ahead / 300, left / 150, np.hypot(ahead, left) / 300, 0, 1]
        speed = network(senses)[list(OUTPUTS).index("speed")]
        assert np.hypot(to_ahead - ahead, to_left - left) == pytest.approx(10 + 5 * speed, abs=0.01)


def test_a_volley_on_target_does_what_a_rifle_shot_does():
    assert damage_after(shooter(BEAM, [200]), 90) == damage_after(shooter(None, [200]), 90) == 9


def test_pellets_hit_where_they_are_drawn_and_nowhere_else():
    arm = 150 * np.exp(1j * np.radians(30))
    assert damage_after(shooter(FORK, [arm, arm.conjugate(), 150]), 10).tolist() == [0.5, 0.5, 0]
    world = shooter(FORK)
    world.advance(10)
    frame = world.frame()
    heads = streaks_of(frame.volleys, frame.patterns, 2).points[:, 0] - MUZZLE
    assert abs(heads) == pytest.approx(np.tile([86.6, 50], (8, 1)), abs=0.1)


def test_a_wall_stops_only_the_pellets_that_meet_it():
    arm = 150 * np.exp(1j * np.radians(30))
    wall = Wall(start=(460, 405), end=(460, 500))
    assert damage_after(shooter(FORK, [arm, arm.conjugate()], (wall,)), 10).tolist() == [0, 0.5]


@given(weapons())
def test_no_weapon_is_faster_longer_or_stronger_than_the_rifle(weapon):
    pattern = patterns_of([weapon])
    steps = np.hypot(*np.diff(pattern[:, :, :2], axis=1).transpose(2, 0, 1, 3))
    assert steps.max() <= game.SHOT_STEP + 1e-3
    assert steps.sum(axis=1).max() <= game.SHOT_RANGE + 1e-2
    assert 0 <= pattern[:, :, game.COLOUR].min() <= pattern[:, :, game.COLOUR].max() <= 1
    assert 0 < damage_after(shooter(weapon, fence(40, 100)), 30).sum() <= 3


@given(weapons(), st.integers(3, 15))
def test_a_pellet_that_goes_through_a_soldier_wounds_it_once(weapon, age):
    ahead, left = patterns_of([weapon])[0, age, :2, 0].tolist()
    solid, porous = (shooter(weapon, [complex(ahead + 0.3, left + 0.4)]) for _ in range(2))
    porous.red.porous = True
    assert 0 < damage_after(porous, 10) <= damage_after(solid, 10)


def test_a_weapon_that_fires_sideways_is_not_usable():
    assert not traits_of(patterns_of([SIDEWAYS])).is_usable
    assert damage_after(shooter(SIDEWAYS, fence()), 80).sum() == 0
    assert traits_of(patterns_of([FORK])).is_usable


def test_firing_raises_a_weapons_fitness_and_lowers_the_others():
    rack = Rack(0, [BEAM, FORK, SIDEWAYS])
    before = rack.fitness.copy()
    rack.fired(1, 5)
    assert (rack.fitness - before).tolist() == [-5, 5, -5]
    rack.fired(1, 1000)
    assert rack.fitness[0] == LEAST_FITNESS
    drops = [rack.drop() for _ in range(40)]
    children = [drop.weapon for drop in drops if drop.origin == "offspring"]
    assert len(drops) / 2 < len(children) < len(drops)
    assert np.mean([child.parents[0] == FORK.fingerprint for child in children]) > 0.85
    assert {child.generation for child in children} == {1}


def test_a_taste_for_spread_widens_the_drops():
    def late_spread(trait):
        games = [list(play(Rack(seed), 16, seed, trait))[-6:] for seed in range(3)]
        return np.mean([[traits(drop).spread for drop in drops] for drops in games])

    assert late_spread("spread") > 1.3 * late_spread("focus")


def test_breeding_stays_within_a_weapons_limits(monkeypatch):
    eager = replace(breeding.SETTINGS, add_node=0.9, deletion=False)
    monkeypatch.setattr(breeding, "SETTINGS", eager)
    weapon, rng = BEAM, np.random.default_rng(0)
    for _ in range(20):
        weapon = breeding.offspring([weapon], [1], rng)
    assert len(weapon.genome.hidden) == MAX_HIDDEN


def test_a_battle_uses_rifles_unless_the_map_allows_more():
    field, plain = replace(shipped_scenario("open-field"), army=5), snipers()
    armed = plain.armed_with(SIDEWAYS)
    close = replace(field, spawn=(400, 300), red_spawn=(400, 500))
    assert Battle(armed, plain, close).finish() == Battle(plain, plain, close).finish()
    score = Battle(armed, plain, replace(close, custom_weapons=True)).finish()
    assert (score.winner, score.blue_damage) == ("red", 0)


def test_weapons_survive_resizing_rewinding_and_saving(tmp_path):
    training = Training(replace(shipped_scenario("shoot"), population=8))
    training.send(Arm(FORK))
    training.send(PutEnemy(Enemy(kind="turret", at=(400, 300), weapon=BEAM, id=99)))
    training.send(Set("population", 12))
    training.advance(SNAPSHOT_TICKS + 15)
    frame = training.world.frame()
    assert len(frame.volleys) > 4
    assert not len(frame.shots)
    training.send(Arm(SIDEWAYS))
    training.advance(200)
    save_run(capture(training, "Armed"), tmp_path / "a.run")
    resumed, tick = load_run(tmp_path / "a.run").resume(0)
    resumed.advance(tick - resumed.tick)
    assert resumed.state_hash() == training.state_hash()
    assert resumed.team().weapon == SIDEWAYS
    resumed.rewind(SNAPSHOT_TICKS)
    assert resumed.team().weapon == FORK


def test_changing_weapons_often_keeps_few_patterns():
    world = shooter(BEAM)
    for number in range(30):
        world.arm(game.BLUE, slice(1), replace(FORK, name=str(number)))
        world.advance(20)
    assert len(world.weapons) <= 4


def test_the_2011_rules_take_no_weapon():
    training = Training(shipped_scenario("seek"), new_team(2, rules=RULES["opennero-2011"]))
    with pytest.raises(UserError, match="automatic fire"):
        training.send(Arm(BEAM))
    assert not training.timeline.log


def hidden(count):
    return {"hidden": list(range(count)), "functions": ["sine"] * (len(OUTPUTS) + count)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda genome: {"weights": [float("nan")]}, "damaged"),
        (lambda genome: {"weights": [1e30]}, "from -100 to 100"),
        (lambda genome: {"weights": [MAX_WEIGHT + 1]}, "weights must be"),
        (lambda genome: hidden(MAX_HIDDEN + 1), "33 hidden neurons"),
        (lambda genome: {"sources": [99]}, "doesn't exist"),
        (lambda genome: {"sources": genome["targets"]}, "loop"),
    ],
)
def test_a_bad_weapon_file_is_refused(tmp_path, change, cause):
    path = tmp_path / "Épée 1.weapon"
    save_weapon(BEAM, path)
    assert load_weapon(path) == BEAM
    content = json.loads(path.read_text())
    content["weapon"]["genome"] |= change(content["weapon"]["genome"])
    path.write_text(json.dumps(content))
    with pytest.raises(UserError, match=f"Épée 1.weapon: .*{cause}"):
        load_weapon(path)


def test_a_weapon_cannot_be_made_with_nan():
    with pytest.raises(ValueError, match="weights must be"):
        Weapon("Void", replace(BEAM.genome, weights=[float("nan")]))
