"""Weapons in scenarios and courses, and on every path that rebuilds a team."""

import msgspec
import pytest
from msgspec.structs import replace

from drillyard_sim import commands
from drillyard_sim.coaching import milestones
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.courses.recording import record_course
from drillyard_sim.errors import UserError
from drillyard_sim.files.course_writer import save_course
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.manifests import encode_manifest, load_manifest
from drillyard_sim.files.scenarios import load_scenario, save_scenario, shipped_scenario
from drillyard_sim.files.weapons import save_weapon
from drillyard_sim.insight.papers import card_papers
from drillyard_sim.layouts import unseen_layout
from drillyard_sim.rosters import build_army, split_army
from drillyard_sim.scenario import Enemy, Scenario
from drillyard_sim.scripting.arguments import load_weapon
from drillyard_sim.sparring.stable import Stable
from drillyard_sim.team import Squad, Team, new_team
from drillyard_sim.training import Training

SERPENT, DART = load_weapon("mint-serpent"), load_weapon("ember-dart")
TURRET = '[[enemies]]\nkind = "turret"\nat = [400, 500]\n'
STAGE = '[[stages]]\nscenario = "shoot"\nticks = 20\n'
ARMY = build_army(
    "Mixed",
    [(new_team(4), Squad("A", 2, weapon=SERPENT)), (new_team(4), Squad("B", 4, weapon=DART))],
)


@pytest.fixture
def typed(tmp_path):
    def write(text):
        (path := tmp_path / "typed.toml").write_bytes(text.encode())
        return path

    return write


def turret(weapon, id=0):
    return Enemy(kind="turret", at=(400.0, 300.0), weapon=weapon, id=id)


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ('weapon = "mint-serpent"', SERPENT),
        ('Weapon = "Mint-Serpent"\r', SERPENT),
        ('weapon = "my épée.weapon"', DART),
        ('weapon = "Rifle"', None),
    ],
)
def test_a_turret_names_its_weapon(typed, tmp_path, line, weapon):
    save_weapon(DART, tmp_path / "my épée.weapon")
    assert load_scenario(typed(f"{TURRET}{line}\n")).enemies[0].weapon == weapon


def test_a_saved_scenario_carries_its_weapons_whatever_their_names(tmp_path):
    names = (SERPENT.name, "rifle", "mint-serpent", 'a"\n.b')
    weapons = [SERPENT, None, SERPENT, *(replace(DART, name=name) for name in names)]
    scenario = Scenario(enemies=tuple(map(turret, weapons))).renumbered()
    save_scenario(scenario, path := tmp_path / "a.toml")
    assert load_scenario(path) == scenario
    assert [enemy.weapon for enemy in unseen_layout(scenario, 1).enemies] == weapons


@pytest.mark.parametrize(
    ("load", "text", "cause"),
    [
        (load_scenario, TURRET + 'weapon = "mint-serpant"', "line 4: .*Did you mean mint-serpent"),
        (load_scenario, TURRET + "weapon = { name = 3 }", "line 4: .*a name or a file"),
        (load_scenario, TURRET + 'weapon = "typed.toml"', "line 4: .*isn't a Drillyard weapon"),
        (load_scenario, TURRET + "weapon = 'w'\n[weapons]\nw = 'H4sI'", "line 4: .*cut short"),
        (
            load_scenario,
            TURRET.replace("turret", "dummy") + 'weapon = "ember-dart"',
            "line 1: .*only a turret",
        ),
        (load_course, STAGE + 'weapon = "nope"', "line 4: stages 1: the weapon `nope`"),
        (
            load_course,
            STAGE + '[[stages.steps]]\ntick = 1\nenemies = [{ kind = "turret", weapon = "nope" }]',
            "line 6: .*the weapon `nope`",
        ),
        (
            load_course,
            'rules = "opennero-2011"\n' + STAGE + 'weapon = "ember-dart"',
            "line 5: .*can't carry weapons",
        ),
    ],
)
def test_a_bad_weapon_is_refused_with_its_line(typed, load, text, cause):
    with pytest.raises(UserError, match=f"typed.toml: {cause}"):
        load(typed(text))


def test_a_stage_arms_the_team_and_a_turret(typed):
    text = STAGE + 'weapon = "ember-dart"\n[[stages]]\nticks = 20\n'
    text += 'enemies = [{ kind = "turret", at = [9, 9], weapon = "mint-serpent" }]\n'
    player = CoursePlayer.start(load_course(typed(text + 'steps = [{tick = 9, weapon = "rifle"}]')))
    player.advance(25)
    assert player.training.team().weapon == DART
    assert player.training.scenario.enemies[-1].weapon == SERPENT
    player.advance(5)
    assert player.training.team().weapon is None


def test_a_recorded_run_keeps_its_weapons_and_its_hash(tmp_path):
    training = Training(Scenario(enemies=(turret(SERPENT),)), ARMY, seed=3)
    own = replace(DART, name="Rifle")
    for ticks, command in [
        (60, commands.PutEnemy(turret(own, id=7))),
        (40, commands.Arm(None)),
        (300, commands.Arm(own)),
    ]:
        training.advance(ticks)
        training.send(command)
    training.advance(60)
    save_course(record_course(training), path := tmp_path / "course.toml")
    player = CoursePlayer.start(course := load_course(path))
    player.advance(course.most_ticks)
    assert [stage.name for stage in course.stages[1:]] == ["New weapon"]
    assert player.training.state_hash() == training.state_hash()
    assert player.training.team() == training.team()


def test_an_experiment_and_its_manifest_keep_weapons(typed, tmp_path):
    text = '[[conditions]]\nname = "A"\nscenario = "dodge"\nticks = 30\nweapon = "ember-dart"'
    experiment = load_experiment(typed(text))
    assert experiment.conditions[0].course.stages[0].arming == commands.Arm(DART)
    (path := tmp_path / "manifest.json").write_bytes(encode_manifest(experiment))
    assert load_manifest(path).experiment == experiment


def test_an_army_keeps_its_weapons_when_split_resized_or_on_a_report_card():
    assert [team.weapon for team, _ in split_army(ARMY)] == [SERPENT, DART]
    assert build_army("Mixed", split_army(ARMY)) == ARMY
    job = next(iter(card_papers(ARMY.resized(8), None).values()))
    examined = msgspec.json.decode(job.blobs[0].data, type=Team)
    held = [examined.weapons[brain.squad] for brain in examined.brains]
    assert held == [SERPENT] * 2 + [DART] * 4 + [SERPENT] * 2


@pytest.mark.parametrize(
    ("team", "squads", "weapons"),
    [
        (ARMY, None, [SERPENT, DART]),
        (ARMY, 3, [DART] * 3),
        (build_army("One", split_army(ARMY)[:1]), None, [SERPENT]),
        (new_team(4).armed_with(SERPENT), 2, [SERPENT] * 2),
    ],
)
def test_sparring_keeps_the_starting_weapons(team, squads, weapons):
    assert Stable(team, squads, 0).next_generation()[0].weapons == weapons


def test_a_milestone_is_rehearsed_with_the_teams_weapon(monkeypatch):
    training = Training(replace(shipped_scenario("shoot"), lifetime=30), new_team(4))
    training.send(commands.Arm(DART))
    training.advance(40)
    seen = set()
    monkeypatch.setattr(milestones, "advance_exercise", lambda world, _: seen.add(world.weapons))
    training.send(commands.SetMilestone("Armed"))
    assert seen == {(DART,)}
