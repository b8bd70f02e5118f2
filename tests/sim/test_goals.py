"""Goals that keep a distance, scoring along paths, and the shipped exercises."""

import math

import pytest
from msgspec.structs import replace

from drillyard_sim.commands import PutWall, Remove, Set
from drillyard_sim.errors import UserError
from drillyard_sim.exam import exam
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Enemy, Fitness, Goal, Scenario, Wall
from drillyard_sim.sliders import training_warnings
from drillyard_sim.training import Training
from tests.benchmarks.learning import RUN_SECONDS
from tests.sim.helpers import chargers, wired_team

YARD = Scenario(
    spawn=(400, 150), spawn_radius=0, flag=(400, 250), enemies=(Enemy(kind="dummy", at=(400, 550)),)
)


@pytest.mark.parametrize(
    ("goal", "standing", "charging"),
    [
        (Goal(keep="enemy", at_least=300), 1, 0),
        (Goal(keep="enemy", at_most=50), 0, 1),
        (Goal(keep="enemy", at_most=50, for_last=0.9), 0, 0),
        (Goal(keep="flag", at_least=90, at_most=110, for_last=1), 1, 0),
        (Goal(keep="flag", at_least=200, reach="enemy"), 0, 1),
        (Goal(keep="team", at_least=100), 0, 0),
    ],
)
def test_keeping_a_distance(goal, standing, charging):
    scenario = replace(YARD, goal=goal)
    rates = [exam(team, scenario, lives_each=2).success_rate for team in (wired_team(), chargers())]
    assert rates == [standing, charging]


def test_nobody_keeps_a_distance_by_dying_or_from_nothing():
    goal = Goal(keep="enemy", at_least=50)
    shot = replace(YARD, goal=goal, enemies=(Enemy(kind="turret", at=(400, 250), arc=0),))
    empty = replace(YARD, goal=goal, enemies=())
    assert exam(wired_team(), shot).successes == exam(wired_team(), empty).successes == 0
    assert "The goal can't be met: there is no enemy." in training_warnings(empty)


def test_an_empty_band_is_refused():
    training = Training(replace(YARD, goal=Goal(keep="flag", at_most=60)), wired_team())
    with pytest.raises(UserError, match="at_least"):
        training.send(Set("goal.at_least", 70))


def test_goals_in_words():
    assert Goal(reach="flag", max_damage=1).in_words() == (
        "Goal: come within 40 of the flag and be hit at most once."
    )
    assert Goal(keep="team", at_least=40, at_most=100, hits=2).in_words() == (
        "Goal: stay 40 to 100 from the team's centre for the last 25% of a life "
        "and hit enemies 2 times."
    )


def scored_distance(training):
    training.advance(2 * training.scenario.lifetime)
    training.send(Set("goal.within", training.scenario.goal.within + 1))  # forgets past lives
    training.advance(training.scenario.lifetime)
    return training.recent_outcomes()["enemy_distance"]


def test_paths_follow_the_walls_as_they_change():
    maze = replace(shipped_scenario("maze"), spawn_radius=0, lifetime=30)
    training = Training(replace(maze, fitness=Fitness()), wired_team())
    corners = [(400, 150), (480, 300), (320, 400), (400, 550)]
    path = sum(map(math.dist, corners, corners[1:], strict=False))
    assert scored_distance(training) == pytest.approx(path, rel=0.12)
    training.send(PutWall(Wall(start=(0, 200), end=(800, 200), id=9)))
    assert scored_distance(training) == pytest.approx(400, abs=5)  # there is no way round
    for wall in training.scenario.walls:
        training.send(Remove(wall.id))
    assert scored_distance(training) == pytest.approx(400, abs=5)


def test_paths_reach_neither_the_senses_nor_the_goal():
    def lived(by_path):
        maze = replace(
            shipped_scenario("maze"), score_by_path=by_path, goal=Goal(reach="enemy", within=270)
        )
        training = Training(maze, chargers())
        training.advance(300)
        senses = training.world.minds[0].activations[:2].tolist()
        return senses, exam(chargers(), maze).success_rate

    assert lived(True) == lived(False)
    assert lived(True)[1] == 1


def test_a_short_record_is_doubted():
    def best_score(doubt):
        scenario = replace(YARD, fitness=Fitness(approach_enemy=1), doubt=doubt)
        training = Training(scenario)
        training.advance(scenario.lifetime)
        return max(brain.fitness or 0 for brain in training.team().brains)

    assert best_score(3) == pytest.approx(best_score(0) / 4)


@pytest.mark.parametrize("name", RUN_SECONDS)
def test_a_shipped_exercise_is_complete_and_recruits_fail_it(name):
    scenario = shipped_scenario(name)
    assert scenario.description
    assert training_warnings(scenario) == []
    assert exam(Training(scenario).team(), scenario, lives_each=1).success_rate < 0.25
