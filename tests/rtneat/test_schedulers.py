"""What each scheduler keeps and drops, and what the switches turn off."""

import pytest

from rtneat import Settings
from tests.rtneat.helpers import SCHEDULERS, STILL, evolve, flat, population_of, score


def two_families(big, small, **changes):
    """Their weights are 1 and -5, and never change."""
    founders = [flat(1.0)] * big + [flat(-5.0)] * small
    changes |= {"scheduler": "generational", "scaling": "raw", "fitness_floor": 0}
    return population_of(big + small, STILL, founders, first_threshold=1, **changes)


def by_family(first, second):
    return lambda network: first if network.genome.weights[0] > 0 else second


@pytest.mark.parametrize("size", [2, 7, 120])
@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_the_population_keeps_its_size(scheduler, size):
    population = population_of(size, scheduler=scheduler)
    for _ in range(6):
        evolve(population, size)
        assert len(population.members) == sum(population.species.values()) == size


def test_a_generation_waits_for_its_last_member():
    population = population_of(scheduler="generational")
    last = population.ask()
    evolve(population, 9)
    with pytest.raises(RuntimeError, match="1 still out"):
        population.ask()
    population.tell(last, 0)
    assert len(population.ask_many()) == 10


def test_children_are_shared_by_mean_fitness_whatever_the_headcount():
    population = two_families(16, 4)
    evolve(population, 20, by_family(1, 3))
    population.ask()
    assert population.species == {0: 5, 1: 15}


@pytest.mark.parametrize(
    ("elitism", "champions_from", "kept"),
    [(0, 0, set()), (0, 6, {14}), (0, 5, {14, 19}), (2, 0, {18, 19}), (1, 5, {14, 19})],
)
def test_the_elite_and_the_champions_of_large_species_go_on(elitism, champions_from, kept):
    population = two_families(15, 5, elitism=elitism, champions_from=champions_from)
    population.tell_many(population.ask_many(), range(100, 120))
    births = [candidate.birth for candidate in population.ask_many()]
    assert sorted(birth for birth in births if birth < 20) == sorted(kept)


@pytest.mark.parametrize(("stagnation", "counts"), [(3, [2, 2, 2, 2, 1, 1]), (0, [2] * 6)])
def test_a_stagnant_species_gets_no_children_unless_it_leads(stagnation, counts):
    population, seen = two_families(10, 10, stagnation=stagnation), []
    for _ in counts:
        evolve(population, 20, by_family(1.0, 1.1))
        seen.append(len(population.species))
    assert seen == counts
    assert 1 in population.species


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_with_elitism_the_best_never_leaves(scheduler):
    population = population_of(scheduler=scheduler, elitism=1, champions_from=0)
    for _ in range(30):
        evolve(population, 10)
        assert population.members[0].fitness == population.best.fitness


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize("on", [False, True])
class TestSwitches:
    def test_species(self, scheduler, on):
        population = population_of(20, scheduler=scheduler, species=on, first_threshold=0.5)
        evolve(population, 100)
        assert (len(population.species) > 1) == on

    def test_crossover(self, scheduler, on):
        changes = {"two_parents": 1, "survival": 1, "species": False, "crossover": on}
        population = population_of(10, STILL, scheduler=scheduler, **changes)
        genomes = [candidate.genome for candidate in evolve(population, 50)]
        assert any(genome not in genomes[:10] for genome in genomes) == on

    def test_growth(self, scheduler, on):
        told = evolve(population_of(scheduler=scheduler, growth=on), 100)
        assert any(each.genome.hidden for each in told) == on
        assert any(len(each.genome.weights) > 8 for each in told) == on

    def test_deletion(self, scheduler, on):
        population = population_of(10, STILL, scheduler=scheduler, delete_per_link=1, deletion=on)
        assert any(len(each.genome.weights) < 8 for each in evolve(population, 100)) == on


def test_hidden_neurons_draw_from_the_given_functions():
    told = evolve(population_of(hidden_functions=("sine", "gaussian")), 100)
    assert {name for each in told for name in each.genome.functions[:2]} == {"tanh"}
    assert {name for each in told for name in each.genome.functions[2:]} == {"sine", "gaussian"}


def test_the_paper_preset_takes_changes_and_climbs():
    settings = Settings.paper(add_node=0.5)
    assert (settings.scheduler, settings.add_node) == ("generational", 0.5)
    assert population_of(30, settings).run(score, target=0.9999, budget=3000) == "target"
