"""Asking and telling."""

import pickle

import numpy as np
import pytest

import rtneat
from rtneat import Population, Settings
from tests.rtneat.helpers import SCHEDULERS, STILL, evolve, facts, flat, population_of, score


def test_the_plain_loop_solves_xor():
    cases = [((0, 0), -1), ((0, 1), 1), ((1, 0), 1), ((1, 1), -1)]
    population = rtneat.Population(inputs=2, outputs=1, size=150, recurrent=False, seed=1)
    for _ in range(10_000):
        candidate = population.ask()
        network = candidate.network()
        error = sum(abs(network(x)[0] - y) for x, y in cases)
        population.tell(candidate, -error)
    best = population.best
    assert all(best.network()(x)[0] * y > 0 for x, y in cases)
    assert best.fitness == -sum(abs(best.network()(x)[0] - y) for x, y in cases)


def test_every_public_name_resolves():
    assert [getattr(rtneat, name).__name__ for name in rtneat.__all__] == rtneat.__all__
    assert set(rtneat.__all__) <= set(dir(rtneat))
    assert not hasattr(rtneat, "Populace")


def test_the_seed_decides_the_run():
    first, again, other = (facts(evolve(population_of(seed=seed), 50)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"inputs": -1}, ValueError, "inputs"),
        ({"outputs": 0}, ValueError, "outputs"),
        ({"size": 1}, ValueError, "size"),
        ({"size": 10.5}, ValueError, "size"),
        ({"seed": -1}, ValueError, "seed"),
        ({"hall_of_fame": 0}, ValueError, "hall_of_fame"),
        ({"settings": {"add_node": 0.1}}, TypeError, "rtneat.Settings"),
        ({"settings": Settings(add_node=2)}, ValueError, "add_node"),
        ({"settings": Settings(nudge=np.nan)}, ValueError, "nudge"),
        ({"settings": Settings(selection="best")}, ValueError, "selection"),
        ({"inputs": 5000, "settings": Settings(start="full")}, ValueError, "one-link"),
        ({"founders": [flat(1.0)] * 5}, ValueError, "5 founders"),
        ({"founders": ["best"]}, TypeError, "founder"),
        ({"founders": [flat(1.0)], "outputs": 3}, ValueError, "genome isn't valid"),
        ({"founders": [flat(1.0)], "inputs": 4}, ValueError, "genome isn't valid"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        Population(**{"inputs": 3, "outputs": 2, "size": 4} | arguments)


@pytest.mark.parametrize(
    ("fitness", "error"),
    [
        (np.nan, ValueError),
        (np.float32("nan"), ValueError),
        (-np.inf, ValueError),
        (1e200, ValueError),
        (10**400, ValueError),
        (None, TypeError),
        ("1", TypeError),
        ((1.0,), TypeError),
        (np.ones(2), TypeError),
    ],
    ids=lambda value: f"{value!s:.9}",
)
def test_a_bad_fitness_is_refused_and_can_be_corrected(fitness, error):
    population = population_of()
    candidate = population.ask()
    with pytest.raises(error, match="a fitness must be"):
        population.tell(candidate, fitness)
    population.tell(candidate, np.int64(-3))
    assert (population.evaluations, population.best.fitness) == (1, -3)


def test_only_a_candidate_that_is_out_can_be_told():
    population = population_of()
    candidate = population.ask()
    with pytest.raises(TypeError, match="a candidate from ask"):
        population.tell(candidate.network(), 1)
    with pytest.raises(ValueError, match="isn't waiting"):
        population.tell(population_of(seed=1).ask(), 1)
    population.tell(candidate, 1)
    with pytest.raises(ValueError, match="already been told"):
        population.tell(candidate, 2)
    assert population.best.fitness == 1


def test_there_is_no_best_before_a_tell():
    population = population_of()
    assert (population.mean_fitness, population.members, population.hall_of_fame) == (None, [], [])
    with pytest.raises(RuntimeError, match="no best"):
        _ = population.best


def test_a_candidate_can_be_judged_in_another_process():
    population = population_of()
    candidate = population.ask()
    copy, late_copy = (pickle.loads(pickle.dumps(candidate)) for _ in range(2))
    population.tell(copy, score(copy.network()))
    assert candidate.fitness == score(candidate.network())
    with pytest.raises(ValueError, match="isn't waiting"):
        population.tell(late_copy, 0)


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_a_whole_population_may_be_out_and_return_in_any_order(scheduler):
    population = population_of(100, scheduler=scheduler)
    for _ in range(4):
        candidates = population.ask_many()
        assert len({candidate.birth for candidate in candidates}) == 100
        for ask in (population.ask, population.ask_many):
            with pytest.raises(RuntimeError, match="out"):
                ask()
        scores = rtneat.Batch(candidates)([0.3, -0.2, 0.1])[:, 0]
        population.tell_many(candidates[::-1], scores[::-1])
    assert population.evaluations == 400
    assert all(member.fitness == score(member.network()) for member in population.members)


def test_a_slow_candidate_outlasts_many_births():
    population = population_of()
    slow = population.ask()
    evolve(population, 300)
    population.tell(slow, 5)
    assert facts(population.members[:1]) == facts([slow])


def test_a_refused_tell_many_tells_nothing():
    population = population_of()
    a, b = population.ask_many(2)
    for candidates, fitnesses, message in [
        ([a, b], [1], "2 candidates but 1"),
        ([a, a], [1, 2], "twice"),
        ([a, b], [1, np.nan], "a fitness"),
    ]:
        with pytest.raises(ValueError, match=message):
            population.tell_many(candidates, fitnesses)
    assert (population.evaluations, a.fitness) == (0, None)


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_the_hall_of_fame_holds_the_best_ever_told_once_each(scheduler):
    population, rng = population_of(scheduler=scheduler, elitism=3), np.random.default_rng(0)
    told = evolve(population, 300, lambda network: rng.normal())
    records = {each.birth: each for each in sorted(told, key=lambda each: each.fitness)}
    best = sorted(records.values(), key=lambda each: -each.fitness)[:10]
    assert facts(population.hall_of_fame) == facts(best)
    assert population.best is best[0]


def test_founders_come_first_unchanged_and_near_copies_follow():
    told = evolve(population_of(), 100)
    founders = [told[-1], told[-2].network(), told[-3].genome]
    genomes = [each.genome for each in population_of(6, founders=founders).ask_many()]
    assert genomes[:3] == [each.genome for each in told[:-4:-1]]
    for founder, copy in zip(genomes[:3], genomes[3:], strict=True):
        assert (copy.sources, copy.targets) == (founder.sources, founder.targets)
        assert 0 < np.abs(np.subtract(copy.weights, founder.weights)).max() < 0.5
    with pytest.raises(ValueError, match="a founder has 3 inputs"):
        Population(2, 2, founders=founders)


@pytest.mark.parametrize(("start", "links"), [("full", 8), ("one-link", 1)])
def test_the_start_decides_the_first_links(start, links):
    genomes = [each.genome for each in population_of(100, STILL, start=start).ask_many()]
    assert {(len(genome.hidden), len(genome.weights)) for genome in genomes} == {(0, links)}
    assert len({link[:2] for genome in genomes for link in genome.enabled_links()}) == 8
