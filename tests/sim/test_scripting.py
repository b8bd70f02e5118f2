import runpy
import subprocess
import sys

import numpy as np
import pytest

import drillyard_sim as drillyard
from drillyard_sim import Training, UserError, commands, define_rules
from drillyard_sim.files.replays import load_replay
from drillyard_sim.insight.sight import sight_of
from drillyard_sim.insight.soldiers import Standings
from drillyard_sim.rules import RULES, SHIPPED_RULES
from tests.sim.helpers import chargers, wired_team
from tests.snippets import ROOT


@pytest.fixture(autouse=True)
def forget_own_rules():
    yield
    for name in RULES.keys() - SHIPPED_RULES:
        del RULES[name]


def scouts():
    senses = {"aside": lambda view: view.senses["enemy_side"], "east": lambda view: view.x / 800}
    return define_rules("scouts", senses, {"eastward": lambda view: view.x})


def test_every_public_name_exists_and_importing_the_package_is_light():
    assert all(getattr(drillyard, name) for name in drillyard.__all__)
    code = "import sys, drillyard_sim.warmup; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Training("seak"), "Did you mean seek"),
        (lambda: Training(5), "Expected the scenario's path"),
        (lambda: Training("seek", "nobody"), "Shipped: .*marksmen"),
        (lambda: Training("seek", seed=-1), "seed must be"),
        (lambda: Training("seek", rules="chess"), "no rules 'chess'"),
        (lambda: Training("seek", "rushers", rules="opennero-2011"), "lack its sense"),
        (lambda: Training("seek").advance(1.5), "ticks must be"),
        (lambda: Training("seek").send("smite"), "Expected one of"),
        (lambda: Training("seek").send(commands.Advise(3)), "Advise: text: expected text"),
        (lambda: Training("seek").set_sliders(hit=1), "no slider `hit`"),
        (lambda: Training("seek").set_sliders(hit_target=2), "hit_target"),
        (lambda: Training("seek").imitate("nothing"), "no such example"),
        (lambda: drillyard.load_scenario("seek", lifetme=3), "lifetme"),
        (lambda: drillyard.save(chargers(), "a.toml"), r"ending \.team"),
        (lambda: drillyard.save("rushers", "a.team"), "Expected a Team"),
        (lambda: define_rules("Standard"), "shipped rules"),
        (lambda: define_rules("a", {"wounds": abs}), "already use"),
        (lambda: define_rules("a", {"My sense": abs}), "small letter"),
        (lambda: define_rules("a", {"b": 1}), "must be a function"),
        (lambda: define_rules("a", sliders=dict.fromkeys("bcdef", abs)), "limit is 4"),
        (lambda: Training(drillyard.load_scenario("seek", own_sliders={"b": 1})), "no slider `b`"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(UserError, match=cause):
        call()


@pytest.mark.parametrize("kind", ["senses", "sliders"])
@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        (lambda view: view.x * np.nan, "returned nan for soldier 0 at tick 0"),
        (lambda view: view.x * 1e30, "within 1,000,000"),
        (lambda view: view.enemies.x, r"shape \(50,\), but it returned shape \(1,\)"),
        (lambda view: None, "returned None"),
    ],
)
def test_a_bad_answer_is_named(kind, measure, cause):
    training = Training("seek", rules=define_rules("bad", **{kind: {"odd": measure}}))
    with pytest.raises(UserError, match=f"{kind[:-1]} `odd`.*{cause}"):
        training.advance(1)


def test_the_view_cannot_change_the_world():
    view = Training("seek").view()
    for array in (view.x, view.enemies.alive, view.senses["wounds"]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_an_own_sense_reaches_the_brains_of_both_sides(tmp_path):
    own = wired_team(5, scouts(), turn={"aside": 2}, move={"bias": 5}, fire={"on_target": 5})
    plain = chargers(5, fire={"on_target": 5})
    field = drillyard.load_scenario("open-field", army=np.int64(5))
    score = drillyard.fight(plain, plain, field)
    assert score.blue_damage and score.red_damage
    assert drillyard.fight(own, plain, field) == score
    assert drillyard.fight(plain, own, field, replay=tmp_path / "a.replay") == score
    assert load_replay(tmp_path / "a.replay").ticks == score.ticks


def test_a_converted_team_keeps_its_skill():
    veterans = drillyard.load_team("marksmen", scouts())
    result = drillyard.examine(veterans, "shoot", unseen=1)
    assert result == drillyard.examine("marksmen", "shoot", unseen=1)
    assert result.successes


def test_a_run_with_own_rules_is_coached_saved_and_resumed(tmp_path):
    training = Training("seek", "rushers", rules=scouts())
    training.advance(400)
    training.set_sliders(eastward=np.float32(0.5))
    assert 300 < training.own_outcomes()["eastward"] < 500
    assert Standings(training.world).profile(training.champion()).scores["eastward"]
    assert sight_of(training.world, training.champion()).radars
    training.advise("if east > 0.6 then turn left")
    training.advance(100)

    for content, name in ((training, "a.run"), (training.team(), "a.team")):
        drillyard.save(content, tmp_path / name)
    drillyard.save(training.scenario, tmp_path / "a.toml")
    assert drillyard.load_scenario(tmp_path / "a.toml").own_sliders == {"eastward": 0.5}
    assert drillyard.load_team(tmp_path / "a.team").brains == training.team().brains
    resumed = Training.load(tmp_path / "a.run")
    for run in (training, resumed):
        run.advance(100)
    assert resumed.state_hash() == training.state_hash()

    del RULES["scouts"]
    with pytest.raises(UserError, match="once the file that defines them has been imported"):
        drillyard.load_team(tmp_path / "a.team")


def test_shipped_coaching_is_found_by_name():
    training = Training(drillyard.load_scenario("turret", population=2))
    training.imitate("Turret")
    training.advise("turret")
    sent = [type(entry.command) for entry in training.timeline.log]
    assert sent == [commands.Imitate, commands.Advise]


def test_a_course_is_the_same_as_its_commands(tmp_path):
    stages = '[[stages]]\nscenario = "seek"\nticks = 400\n[[stages]]\nscenario = "wall"\nticks = 99'
    (tmp_path / "two.toml").write_text(stages)
    by_hand = Training("seek", seed=3, rules=scouts())
    by_hand.advance(400)
    by_hand.switch_to("wall")
    by_hand.advance(99)
    played = Training.from_course(tmp_path / "two.toml", seed=3, rules="scouts")
    assert played.state_hash() == by_hand.state_hash()


def test_the_example_needs_both_its_sense_and_its_slider():
    example = runpy.run_path(str(ROOT / "examples" / "own_sense.py"), run_name="__main__")
    both, *others = example["distances"].values()
    assert both < 0.6 * min(others)
