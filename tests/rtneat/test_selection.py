import numpy as np
import pytest

from rtneat import Selector, Settings
from rtneat.core.settings import SELECTIONS
from tests.rtneat.helpers import SCHEDULERS, evolve, population_of

FITNESS = np.array([3.0, 1.0, 9.0, 2.0, 5.0])
RANKS = np.array([3, 1, 5, 2, 4])  # the worst is 1
SHARES = (FITNESS - 1) / 8
DRAWS = 40_000


@pytest.mark.parametrize(
    ("changes", "odds"),
    [
        ({"selection": "truncation", "survival": 0.5}, RANKS >= 3),
        ({"selection": "truncation", "survival": 0}, RANKS == 5),
        ({"selection": "roulette"}, SHARES + 0.1),
        ({"selection": "roulette", "scaling": "raw", "fitness_floor": 0}, FITNESS),
        ({"selection": "roulette", "scaling": "rank"}, (RANKS - 1) / 4 + 0.1),
        ({"selection": "rank"}, RANKS),
        ({"selection": "tournament", "tournament_size": 3}, RANKS**3 - (RANKS - 1) ** 3),
        ({"selection": "boltzmann", "temperature": 0.5}, np.exp(SHARES / 0.5)),
        ({"selection": "random"}, np.ones(5)),
    ],
)
def test_parents_are_drawn_with_the_odds_of_the_formula(changes, odds):
    selector = Selector(Settings(**{"scaling": "range", "fitness_floor": 0.1} | changes), seed=1)
    counts = np.bincount(selector.choose(FITNESS, DRAWS), minlength=5)
    assert counts / DRAWS == pytest.approx(odds / odds.sum(), abs=0.01)
    assert ((counts == 0) == (odds == 0)).all()


@pytest.mark.parametrize("selection", SELECTIONS)
def test_negative_equal_and_lone_fitnesses_all_serve(selection):
    selector = Selector(Settings(selection=selection, scaling="raw", fitness_floor=0), seed=1)
    assert 1 in selector.choose([-1e150, -1, -5], 50)
    assert {selector.choose([0, 0, 0], 1)[0] for _ in range(50)} == {0, 1, 2}
    assert selector.choose([-2], 3) == [0, 0, 0]


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize("selection", SELECTIONS)
def test_every_selection_but_random_climbs(selection, scheduler):
    changes = {"selection": selection, "survival": 0.2, "growth": False, "species": False}
    population = population_of(30, scheduler=scheduler, **changes)
    evolve(population, 450, lambda network: sum(network.genome.weights))
    assert (population.mean_fitness > 5) == (selection != "random")


@pytest.mark.parametrize(
    ("fitnesses", "count", "message"),
    [([], 1, "no fitnesses"), ([1, np.nan], 1, "a fitness"), ([1], -1, "count")],
)
def test_bad_arguments_are_refused(fitnesses, count, message):
    with pytest.raises(ValueError, match=message):
        Selector().choose(fitnesses, count)
