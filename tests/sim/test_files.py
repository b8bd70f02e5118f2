import json
import math

import pytest
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.exam import exam
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.scenario import Enemy, Goal, Scenario, Wall
from drillyard_sim.team import new_team
from tests.sim.helpers import trained

TYPED = """name = "Round the wall"
size = [800, 800]
spawn = [400, 150]

[goal]  # a comment
reach = "enemy"
within = 40

[fitness]
approach_enemy = 1.0

[[walls]]
from = [275, 350]
to = [525, 350]

[[enemies]]
kind = "dummy"
at = [400, 550]
"""


@pytest.fixture
def typed(tmp_path):
    def load(text):
        path = tmp_path / "café drill.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_scenario(path)

    return load


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.replace("dummy", "Dummy ").replace("[goal]", "[Goal]").replace("400", "400.0"),
        "Version = 1\npopulation = 50.0\n" + TYPED,
    ],
)
def test_a_typed_scenario_loads(typed, text):
    scenario = typed(text)
    assert scenario.walls == (Wall(start=(275, 350), end=(525, 350), id=1),)
    assert scenario.enemies == (Enemy(kind="dummy", at=(400, 550), id=2),)
    assert (scenario.goal, scenario.population) == (Goal(reach="enemy", within=40), 50)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TYPED.replace("approach_enemy", "aproach_enemy"), "nearest known one is `approach_enemy`"),
        (TYPED.replace("to =", "too ="), "walls 1.* unknown key `too`.* `to`"),
        (TYPED.replace("dummy", "turet"), "`turret`"),
        (TYPED.replace("1.0", "nan"), "approach_enemy"),
        (TYPED.replace("[400, 150]", "[nan, 150]"), "line 3: spawn 1: nan"),
        (TYPED.replace("525", "275"), "walls 1: a wall must be at least"),
        (TYPED.replace("550", "900"), "an enemy .* outside"),
        (TYPED.replace("40\n", '"far"\n'), "goal, within: expected a number"),
        (TYPED[:-5], "TOML"),
        ("population = 5001", "population.*5000"),
        ("version = 2\nnew_key = 1", "newer Drillyard"),
        ("name = 'a'\nNAME = 'b'", "twice"),
        ("a = " + "[" * 5000, "nested"),
        (b"name = '\xe9'", "UTF-8"),
        (" \n", "empty"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_bad_scenario_names_the_file_and_the_cause(typed, text, cause):
    with pytest.raises(UserError, match=f"café drill.toml: .*{cause}"):
        typed(text)


@pytest.mark.parametrize("name", shipped("scenario"))
def test_scenarios_survive_saving(name, tmp_path):
    scenario = replace(shipped_scenario(name), name='"é"\n[\n    1,\n    2,\n]')
    save_scenario(scenario, tmp_path / "copy.toml")
    assert load_scenario(tmp_path / "copy.toml") == scenario


def test_the_default_scenario_survives_saving(tmp_path):
    save_scenario(Scenario(), tmp_path / "plain.toml")
    assert load_scenario(tmp_path / "plain.toml") == Scenario()


def test_a_team_survives_saving(tmp_path):
    save_team(trained("seek"), tmp_path / "a.team")
    assert load_team(tmp_path / "a.team") == trained("seek")


def test_senses_bind_by_name(tmp_path):
    team = trained("seek")
    count = len(team.senses)
    backwards = [
        replace(b, genome=b.genome.rebound(range(count)[::-1], count)) for b in team.brains
    ]
    save_team(replace(team, senses=team.senses[::-1], brains=backwards), tmp_path / "a.team")
    assert load_team(tmp_path / "a.team") == team


def test_a_team_from_before_a_sense_existed_keeps_its_skill(tmp_path):
    genome = {"hidden": [], "functions": ["tanh"] * 3, "sources": [0, 1], "targets": [2, 3]}
    genome |= {"weights": [2, 5], "enabled": [True, True]}
    team = {"rules": "standard", "senses": ["enemy_side", "bias"], "brains": [{"genome": genome}]}
    team["actions"] = ["turn", "move", "fire"]
    path = tmp_path / "old.team"
    path.write_text(json.dumps({"format": "drillyard-team", "version": 1, "team": team}))
    assert exam(load_team(path), shipped_scenario("seek")).success_rate == 1


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 2, "newer Drillyard"),
        ("format", "other", "isn't a Drillyard team"),
        ("team.rules", "chess", "chess"),
        ("team.senses.0", "smell", "smell"),
        ("team.brains", [], "brains"),
        ("team.brains.1.genome.sources.0", 99, "brain 2 .* node 99"),
        ("team.brains.1.genome.targets.0", 0, "brain 2 .* an input"),
        ("team.brains.1.genome.weights", [1.0], "differ in length"),
        ("team.brains.0.genome.weights.0", math.nan, "damaged"),
        ("team.brains.0.genome.weights.0", 1e300, "brain 1 .* weight of gene 1"),
        ("team.brains.0.genome.hidden", list(range(998)), "1,001 neurons"),
    ],
)
def test_a_damaged_team_names_the_file_and_the_cause(tmp_path, place, value, cause):
    path = tmp_path / "a.team"
    save_team(new_team(2), path)
    content = holder = json.loads(path.read_text())
    *outer, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in outer:
        holder = holder[key]
    holder[last] = value
    path.write_text(json.dumps(content))
    with pytest.raises(UserError, match=rf"a\.team: .*{cause}"):
        load_team(path)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    save_team(new_team(2), tmp_path / "a.team")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(UserError, match=r"a\.team: No space left"):
        save_team(new_team(3), tmp_path / "a.team")
    assert load_team(tmp_path / "a.team") == new_team(2)
    assert not list(tmp_path.rglob("*.draft"))


def test_a_typed_scenario_can_name_a_team_file_beside_it(typed, tmp_path):
    text = '[[enemies]]\nkind = "soldier"\nat = [9, 9]\nteam = "my guards.team"\n'
    with pytest.raises(UserError, match=r"`my guards\.team`: there is no such file"):
        typed(text)
    save_team(new_team(2), tmp_path / "my guards.team")
    assert typed(text).teams == {"my guards.team": new_team(2)}
    with pytest.raises(UserError, match=r"`my guards\.team`: .*damaged"):
        typed(text + "[teams]\n'my guards.team' = 'H4sIAAAA'")
