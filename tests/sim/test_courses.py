import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim import commands as do
from drillyard_sim.coaching.example import Example, Life
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.courses.recording import record_course
from drillyard_sim.errors import UserError
from drillyard_sim.files.course_writer import save_course
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import load_scenario, shipped_scenario
from drillyard_sim.files.teams import save_team
from drillyard_sim.files.toml_lines import line_of
from drillyard_sim.rules import STANDARD
from drillyard_sim.scenario import Enemy, Wall
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from tests.sim.helpers import chargers, snipers

COURSE = """
[[stages]]
scenario = "Seek"
set.population = 30
success = 0.8
hold_seconds = 5
seconds = 600
milestone = "Seekers"

[[stages]]
name = "Mur à gauche"
walls = [{ from = [300, 350], to = [400, 350] }]
Fitness.stand_ground = -0.5
set = { Evolution.Selection = "Tournament", goal.reach = "none", flag = [100, 100] }
advice = "if wall_ahead > 0.5 then turn left"
ticks = 205
steps = [{ second = 2, remove = [2] }]
"""


@pytest.fixture
def course_of(tmp_path):
    def load(text):
        (tmp_path / "drill.toml").write_bytes(text.encode())
        return load_course(tmp_path / "drill.toml")

    return load


def played(course, step=10**9):
    player = CoursePlayer.start(course)
    while not player.is_over:
        player.advance(step)
    return player


def test_a_course_moves_on_as_it_says_in_steps_of_any_size(course_of):
    course = course_of(COURSE)
    assert course_of("\ufeff" + COURSE.replace("\n", "\r\n")) == course
    whole = played(course)
    first, second = whole.ends
    assert 780 + 150 <= first < 600 * 30, "two lives refill the record, then the rate is held"
    assert second == first + 205 == whole.training.tick
    scenario = whole.training.scenario
    assert (scenario.fitness.approach_enemy, scenario.fitness.stand_ground) == (1, -0.5)
    assert (scenario.evolution.selection, scenario.goal.reach) == ("tournament", None)
    assert (scenario.population, scenario.walls, whole.refusals) == (30, (), [])
    assert [(entry.tick - first, type(entry.command)) for entry in whole.training.timeline.log] == [
        (0, do.SetMilestone),
        (0, do.Together),
        (0, do.Advise),
        (60, do.Together),
    ]
    travelled = played(msgspec.json.decode(msgspec.json.encode(course), type=Course), step=37)
    assert travelled.ends == whole.ends
    assert travelled.training.state_hash() == whole.training.state_hash()


def test_a_rewind_replays_a_course_and_a_branch_takes_it_up_again(course_of):
    stage = "[[stages]]\nscenario = '{}'\nticks = 100\n"
    player = played(course_of("".join(map(stage.format, ["seek", "wall", "flag"]))))
    training, fingerprint = player.training, player.training.state_hash()
    training.rewind(0)
    player.advance(150)
    assert (player.stage_number, player.stage_tick) == (1, 50)
    player.advance(1000)
    assert (training.state_hash(), len(training.timeline.log)) == (fingerprint, 2)

    training.rewind(0)
    player.advance(50)
    player.skip()
    player.advance(1000)
    assert player.ends == [50, 150, 250]
    assert [entry.tick for entry in training.timeline.log] == [50, 150]


def an_example():
    rows = np.random.default_rng(0).uniform(-1, 1, (40, len(STANDARD.senses) + 3))
    return Example(
        rules=STANDARD.name,
        exercise="Seek",
        senses=tuple(STANDARD.senses),
        actions=STANDARD.actions,
        lives=(Life.of(rows, True),),
    )


def test_a_recorded_run_gives_the_same_team_again(tmp_path):
    arena = replace(shipped_scenario("wall"), name='Ça "va"', lifetime=120)
    arena = replace(arena, walls=(replace(arena.walls[0], id=7),))
    run = Training(arena, replace(chargers(8), name="Équipe"), seed=5)

    def after(ticks, *commands):
        run.advance(ticks)
        for command in commands:
            run.send(command)

    after(0, do.Set("flag", (100, 700)))
    after(400, *(do.Set("fitness.stand_ground", value) for value in (0.1, 0.2, 0.3)))
    for x in (300, 310.123456789, 320):
        after(2, do.PutWall(Wall(start=(x, 200), end=(500, 160), id=9)))
    run.undo()
    after(10, do.Remove(7), do.Set("flag", None), do.Set("doubt", 0.0))
    run.undo()
    run.undo()
    run.redo()
    after(350, do.Advise("# maze.txt\nif wall_ahead > 0.5 then turn left"))
    after(200, do.SetMilestone("Débuts"), do.Imitate(an_example()))
    after(30, do.Drive(2, (10.5, 20), 0.5, True))
    after(30, do.Release(2), do.Set("population", 10))
    run.advance(300)
    champion = run.brain(run.champion())
    after(0, do.Smite(run.brain(3).birth), do.Converge(champion.birth))
    after(50, do.Revive(champion), do.LoadScenario(shipped_scenario("seek")))
    after(50, do.PutEnemy(Enemy(kind="soldier", at=(90, 90), team="Foes", id=3), snipers()))
    after(50, do.LoadScenario(replace(run.scenario, teams={"Foes": chargers()})))
    after(50)
    run.undo()
    after(40, do.Set("fitness.hit_target", 1), do.DropMilestone("Débuts"))
    after(SNAPSHOT_TICKS + 200 - run.tick, do.LoadScenario(shipped_scenario("turret")))
    run.rewind(SNAPSHOT_TICKS + 50)
    after(50, do.Set("evolution.nudge", 1.0))
    after(131, do.SetMilestone("End"))

    path = tmp_path / "recorded.toml"
    save_course(record_course(run), path)
    again = played(load_course(path))
    assert again.refusals == []
    assert again.training.team() == run.team()
    assert again.training.state_hash() == run.state_hash()
    text = path.read_text("utf-8")
    assert 'name = "New sliders, arena and settings"\nfitness = { stand_ground = 0.3 }\n' in text
    assert 'scenario = "seek"' in text
    assert "urret" not in text, "that future was left behind"

    other = CoursePlayer.start(load_course(path), seed=6)
    other.advance(2000)
    assert other.training.seed == 6


def test_recruits_are_recorded_by_their_seed_alone(tmp_path):
    run = Training(shipped_scenario("seek"), seed=3)
    run.advance(60)
    save_course(record_course(run, "Short"), tmp_path / "short.toml")
    assert (tmp_path / "short.toml").read_text() == (
        'version = 1\nname = "Short"\nseed = 3\nrules = "standard"\n\n'
        '[[stages]]\nname = "Seek"\nscenario = "seek"\nseconds = 2\n'
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Seek"', '"seak"', "line 3: stages 1: scenario: .*beside this one.*Did you mean seek"),
        ("hold_seconds", "lifetime", "line 6: stages 1: .*write `set.lifetime`"),
        ("\n[[", 'team = "marksman"\n[[', "line 1: the first team .*Did you mean marksmen"),
        ('scenario = "Seek"\n', "", "line 2: stages 1: the first stage needs a `scenario`"),
        ("= 30", "= 1", "line 4: stages 1: population: expected a whole number >= 2"),
        ("0.8", "80", "line 5: stages 1: success: expected a number <= 1"),
        ("hold_seconds", "hold_secs", "line 6: .*nearest known one is `hold_seconds`"),
        ("seconds = 600\n", "", "line 2: stages 1: it needs either `seconds` or `ticks`"),
        ("[400, 350]", "[900, 350]", "line 12: stages 2: a wall's end .* is outside"),
        ("-0.5", "-5", "line 13: .*stand_ground: expected a number >= -1"),
        ("stand_ground", "stand", "line 13: .*nearest known one is `stand_ground`"),
        ("Selection", "selecton", "line 14: .*nearest known one is `selection`"),
        ("wall_ahead", "wal_ahead", "line 15: .*advice: in its line 1, column 4: unknown sense"),
        ("ticks = 205", "ticks = 205\nsuccess = 0.5", "line 17: .*no .goal. to measure"),
        ("second = 2", "second = 20", "line 17: stages 2: steps 1: it comes after the stage's end"),
        ("[2]", "[5]", "line 17: .*no wall or enemy has the id 5"),
        ("\n[[", "version = 2\n[[", "line 1: .*needs a newer Drillyard"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_cause(course_of, old, new, message):
    with pytest.raises(UserError, match=f"drill.toml: {message}"):
        course_of(COURSE.replace(old, new, 1))


def test_a_team_beside_a_course_comes_before_a_shipped_one(course_of, tmp_path):
    text = 'team = "Marksmen"' + COURSE
    assert course_of(text).team.name == "Marksmen"
    save_team(replace(chargers(), name="Mine"), tmp_path / "Marksmen")
    assert course_of(text).team.name == "Mine"


def test_a_scenario_s_mistake_has_its_line_too(tmp_path):
    wall = "[[walls]]\nfrom = [1, 1]\nto = [{}, 1]\n"
    (tmp_path / "a.toml").write_text(wall.format(50) + wall.format(5000))
    with pytest.raises(UserError, match="line 4: a wall's end"):
        load_scenario(tmp_path / "a.toml")


def test_lines_are_found_past_strings_comments_and_nested_tables():
    text = """a = '''
    [[b]] ''' # [[b]]
    [[b]]
    [[b.c]]
    [[B]]
    [[B.c]]
    [[B.c]]
    "d.e" = [ [1, 2], # "
      { f = "\\"}" },
      { f = 1 } ]
    """
    assert line_of(text, ("b", 0)) == 3
    assert line_of(text, ("b", 1, "c", 1, "missing")) == 7
    assert line_of(text, ("b", 1, "c", 1, "d", "e", 2, "f")) == 10


@pytest.mark.parametrize("name", shipped("course"))
def test_shipped_courses_load_without_warnings(name):
    assert load_course(shipped("course")[name]).warnings() == []
