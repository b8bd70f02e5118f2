"""Quick versions of the learning benchmark, on seeds of their own."""

import math
from statistics import median

import numpy as np
import pytest

from drillyard_sim.exam import exam
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.layouts import unseen_layout
from drillyard_sim.scenario import Fitness, Goal, Scenario
from drillyard_sim.training import Training
from tests.benchmarks.learning import run, with_random_selection
from tests.benchmarks.payoff import win_rates
from tests.sim.helpers import trained

SEEDS = range(500, 505)


@pytest.mark.parametrize(("exercise", "seconds"), [("seek", 80), ("wall", 130), ("shoot", 140)])
def test_teams_learn_and_generalise(exercise, seconds):
    outcomes = [run(shipped_scenario(exercise), seed, 220) for seed in SEEDS]
    assert median(outcome.seconds for outcome in outcomes) <= seconds
    assert median(outcome.exam for outcome in outcomes) >= 0.85


@pytest.mark.parametrize("exercise", ["seek", "wall", "shoot"])
def test_random_selection_learns_nothing(exercise):
    control = with_random_selection(shipped_scenario(exercise))
    # It takes more seeds, as drift now and then settles on a brain that happens to work.
    assert (
        median(
            run(control, seed, 220).exam for seed in range(500, 515 if exercise == "seek" else 505)
        )
        < 0.2
    )


def test_training_pays_off_in_battle():
    against_recruits, against_seekers = zip(*(win_rates(s, 4) for s in SEEDS[:3]), strict=True)
    assert np.mean(against_recruits) >= 0.9
    assert np.mean(against_seekers) >= 0.7


def test_a_loaded_team_keeps_its_skill_and_keeps_learning(tmp_path):
    save_team(trained("seek"), tmp_path / "a.team")
    loaded = load_team(tmp_path / "a.team")
    assert exam(loaded, shipped_scenario("seek")).success_rate > 0.9
    flag = Scenario(flag=(600, 450), goal=Goal(reach="flag"), fitness=Fitness(approach_flag=1))
    training = Training(flag, loaded, seed=1)
    training.advance(18_000)
    team = training.team()
    assert exam(team, flag).success_rate > exam(loaded, flag).success_rate + 0.4
    assert team.trained_ticks == loaded.trained_ticks + 18_000
    assert len({brain.birth for brain in team.brains}) == 50


def test_unseen_layouts_are_the_same_task_elsewhere():
    def shape(scenario):
        points = [point for _, point in scenario.points()]
        return [math.dist(a, b) for a in points for b in points]

    def handedness(scenario):
        (x0, y0), (x1, y1), (x, y) = *(p for _, p in [*scenario.points()][1:3]), scenario.spawn
        return (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)

    wall = shipped_scenario("wall")
    layouts = [unseen_layout(wall, seed) for seed in range(30)]
    assert all(shape(layout) == pytest.approx(shape(wall)) for layout in layouts)
    assert {handedness(layout) for layout in layouts} == {True, False}
    assert np.ptp([layout.spawn for layout in layouts], axis=0).min() > 300
