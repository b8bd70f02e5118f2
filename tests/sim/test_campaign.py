import pytest
from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.campaign.debrief import Finding, Weakness, debrief
from drillyard_sim.campaign.files import load_ladder, shipped_missions
from drillyard_sim.campaign.guide import Guide
from drillyard_sim.campaign.progress import Progress, load_progress, save_progress
from drillyard_sim.campaign.scripted import scripted_team
from drillyard_sim.commands import Remove, Set
from drillyard_sim.errors import UserError
from drillyard_sim.files.folders import assets_folder, shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.scenario import Goal, Scenario, Wall
from drillyard_sim.sliders import training_warnings
from drillyard_sim.training import Training
from tests.sim.missions import commands_of, idle, obey, score

MISSIONS = {mission.key: mission for mission in shipped_missions()}

FACE = "if enemy_side > 0 then turn left 0.1 else turn right 0.1\n"
CHARGER = FACE + "always move forward and fire"
POST = FACE + "always fire"
RUNNER = "always move forward and hold fire\nif flag_side > 0 then turn left else turn right"
FIELD = Scenario(spawn=(400, 200), red_spawn=(400, 600), army=6, hit_points=12, spawn_radius=30)
CLOSE = replace(FIELD, spawn=(400, 350), red_spawn=(400, 450))
WALLED = replace(FIELD, walls=(Wall(start=(0, 235), end=(800, 235)),))
FLAG = replace(FIELD, flag=(400, 700), victory="flag", hold_seconds=2)
FAULTS = {
    "advance": ("always hold fire", POST, FIELD),
    "walls": (CHARGER, POST, WALLED),
    "trigger": (FACE + "always move forward and hold fire", CHARGER, FIELD),
    "aim": ("always fire and turn left", CHARGER, CLOSE),
    "range": (
        FACE + "always move forward if enemy_near > 0.65 then fire else hold fire",
        POST,
        FIELD,
    ),
    "flag": (POST, RUNNER, FLAG),
}


@pytest.mark.parametrize("key", MISSIONS)
def test_a_mission_is_passed_by_following_its_card_and_not_by_waiting(key):
    mission = MISSIONS[key]
    attempt = obey(mission, seed=1)
    assert attempt.score >= mission.pass_mark > idle(mission, 1, attempt.exam_ticks)


def test_an_easier_goal_satisfies_the_chart_but_not_the_exam():
    mission = MISSIONS["sliders"]
    training = Training(mission.exercise, seed=1)
    training.send(Set("goal", Goal(reach="enemy", within=2000)))
    training.advance(800)
    assert training.success_rate == 1
    assert score(mission, training.team()) < 0.5


def test_the_guide_hints_at_a_stall_and_steps_back_when_work_is_undone():
    mission = MISSIONS["walls"]
    training, guide = Training(mission.exercise, seed=1), Guide(mission)
    guide.follow_training(training, 5)
    assert not guide.hint
    guide.follow_training(training, 30)
    assert guide.hint == mission.steps[0].hint
    training.send(*commands_of(mission.steps[0], training.scenario))
    guide.follow_training(training)
    assert (guide.done, guide.hint) == (1, "")
    training.send(Remove(training.scenario.walls[0].id))
    guide.follow_training(training)
    assert guide.done == 0


def test_a_rut_is_timed_from_the_players_last_step(monkeypatch):
    monkeypatch.setattr("drillyard_sim.campaign.guide._RUT_TICKS", 60)
    mission = MISSIONS["sliders"]
    training, guide = Training(mission.exercise, seed=1), Guide(mission)
    guide.follow_training(training)
    training.advance(90)
    assert not guide.is_in_a_rut  # it is the player's turn
    training.send(*commands_of(mission.steps[0], training.scenario))
    guide.follow_training(training)
    assert not guide.is_in_a_rut
    training.advance(90)
    assert guide.is_in_a_rut


def fought(blue, red, field, ticks=360):
    battle = Battle(scripted_team("Blue", blue), scripted_team("Red", red), field, 1)
    battle.time_limit = ticks
    return Recorder(battle, 1).finish()


@pytest.mark.parametrize("fault", FAULTS)
def test_the_debrief_names_a_known_fault_first(fault):
    replay = fought(*FAULTS[fault])
    assert replay.winner != "blue"
    assert debrief(replay)[0].weakness == fault


def test_sound_shooting_is_not_blamed():
    assert [finding.weakness for finding in debrief(fought(CHARGER, CHARGER, CLOSE))] == ["dodge"]


def test_every_weakness_has_an_exercise_in_which_a_team_can_learn():
    for weakness in Weakness.__args__:
        exercise = Finding(weakness, "", "").exercise()
        assert exercise.goal.is_set
        assert not training_warnings(exercise)


def test_the_ladder_names_what_is_shipped():
    ladder = load_ladder(assets_folder() / "ladder.toml")
    assert shipped_scenario(ladder.map).is_battle_map
    assert {rival.team for rival in ladder.rivals} <= shipped("team").keys()


def test_progress_survives_an_editor_and_a_mistake_is_told_by_line(tmp_path):
    path, progress = tmp_path / "campaign.toml", Progress(scores={"walls": 0.9}, beaten=("é",))
    save_progress(progress, path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_progress(path) == progress
    for text, cause in (("version = 2", "newer"), ("version = 1\nbeaten = 3", "line 2")):
        path.write_text(text)
        with pytest.raises(UserError, match=cause):
            load_progress(path)
