import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rtneat.core.chance import new_stream
from rtneat.core.realtime import replace_worst
from rtneat.genome import Genome, read_genome
from rtneat.pools import create_pool, pool_arrays, restore_pool
from tests.rtneat.helpers import (
    INPUTS,
    OUTPUTS,
    STILL,
    WILD,
    assert_consistent,
    breed,
    drift,
    flat,
    random_pool,
)


def genomes_of(pool):
    return [read_genome(pool.genomes, slot) for slot in range(len(pool.members))]


def pool_of(genomes, settings, seed=0):
    return create_pool(genomes, INPUTS, OUTPUTS, "synchronous", settings, new_stream(seed))


@pytest.mark.parametrize("plan", ["synchronous", "feed-forward"])
@given(seed=st.integers(0, 10**6), size=st.integers(2, 30), rounds=st.integers(1, 150))
def test_breeding_keeps_genomes_and_species_consistent(plan, seed, size, rounds):
    pool = drift(random_pool(size, plan, seed=seed), rounds, seed=seed)
    assert_consistent(pool, acyclic=plan == "feed-forward")


@pytest.mark.parametrize(
    ("change", "hidden", "genes", "enabled"),
    [
        ({"add_node": 1}, 2, 12, 10),
        ({"add_link": 1}, 1, 11, 10),
        ({"toggle_link": 1}, 1, 10, {8, 10}),
    ],
)
def test_each_growing_mutation(change, hidden, genes, enabled):
    split, _ = breed(pool_of([flat(1.0)] * 2, replace(STILL, add_node=1)), [1, 0])
    parent = genomes_of(split)[1]
    pool, [child] = breed(pool_of([parent] * 2, replace(STILL, **change)), [1, 0])
    genome = genomes_of(pool)[child]
    assert (len(genome.hidden), len(genome.weights)) == (hidden, genes)
    assert sum(genome.enabled) in (enabled if isinstance(enabled, set) else {enabled})


def test_deletion_shrinks_genomes_and_copes_with_none_left():
    grown = genomes_of(drift(random_pool(), 100))
    assert min(len(genome.hidden) for genome in grown) > 0
    pool = drift(pool_of(grown, replace(STILL, delete_per_node=1, delete_per_link=1)), 3000)
    assert pool.genomes.gene_count.min() == 0
    assert pool.genomes.node_count.max() == INPUTS + OUTPUTS


def test_recurrent_links_appear_only_when_allowed():
    def has_loop(genome):
        try:
            genome.validate(INPUTS, OUTPUTS, acyclic=True)
        except ValueError:
            return True
        return False

    assert any(map(has_loop, genomes_of(drift(random_pool(plan="synchronous"), 100))))
    assert not any(map(has_loop, genomes_of(drift(random_pool(plan="feed-forward"), 100))))


def test_separate_runs_give_the_same_invention_the_same_numbers():
    lone = Genome([], ["tanh"] * OUTPUTS, [0], [INPUTS], [1.0], [True])
    runs = [pool_of([lone] * 2, replace(STILL, add_node=1), seed) for seed in (1, 2)]
    first, second = (breed(pool, [1, 0])[0].genomes.genes[1, :3]["innovation"] for pool in runs)
    assert first.tolist() == second.tolist()
    assert len(set(first.tolist())) == 3


def test_crossover_takes_each_weight_from_a_parent():
    settings = replace(STILL, two_parents=1, average_genes=0, survival=1, first_threshold=99)
    children = []
    for seed in range(20):
        pool, [slot] = breed(pool_of([flat(1.0), flat(2.0), flat(9.0)], settings, seed), [2, 1, 0])
        children.append(set(genomes_of(pool)[slot].weights))
    assert {1.0, 2.0} in children
    assert set.union(*children) == {1.0, 2.0}


def test_a_large_inherited_weight_is_not_clipped():
    pool = drift(pool_of([flat(17_000.0)] * 4, replace(STILL, nudge=0.5)), 20)
    weights = np.array([genome.weights for genome in genomes_of(pool)])
    assert ((weights > 16_900) & (weights <= 17_000)).all()
    assert weights.min() < 17_000


def test_only_the_eligible_leave_or_breed():
    pool = random_pool(6, settings=STILL)
    pool.members["fitness"] = [-9, 9, 1, 3, 2, 0]
    pool.members["eligible"] = [False, False, True, True, True, False]
    born = np.zeros(1, np.int64)
    assert replace_worst(pool, born, -1) == 1
    assert (born[0], pool.members[2].mother, pool.members[2].eligible) == (2, 3, False)
    pool.members["eligible"] = [False] * 5 + [True]
    assert replace_worst(pool, born, -1) == 0


def test_sharing_protects_a_small_species():
    settings = replace(STILL, first_threshold=1)
    pool = pool_of([flat(1.0)] * 19 + [flat(-5.0)], settings)
    fitness = [0.05, *np.linspace(0.5, 1, 18), 0.0]
    assert breed(pool, fitness)[1] == [0]
    assert breed(pool_of([flat(1.0)] * 20, settings), fitness)[1] == [19]


def test_ties_fall_by_chance():
    leavers = {breed(random_pool(5, seed=seed), np.zeros(5))[1][0] for seed in range(40)}
    assert leavers == set(range(5))


@pytest.mark.parametrize("target", [2, 8])
def test_the_threshold_holds_the_number_of_species_near_the_target(target):
    calm = replace(WILD, add_node=0.02, add_link=0.1, survival=0.2, target_species=target)
    pool = drift(random_pool(100, settings=calm), 300, births=2)
    counts = []
    for seed in range(100):
        pool = drift(pool, 10, births=2, seed=seed)
        counts.append((pool.species["headcount"] > 0).sum())
    assert target - 1 <= np.median(counts) <= target + 1


def test_mutation_stops_adding_at_the_limit():
    pool = random_pool(settings=replace(WILD, delete_per_link=0, delete_per_node=0))
    pool.state["max_genes"] = 20
    assert drift(pool, 300).genomes.gene_count.max() == 20


def test_a_restored_pool_goes_on_exactly():
    pool = drift(random_pool(), 50)
    copy = restore_pool(pool_arrays(pool), INPUTS, OUTPUTS, "synchronous")
    assert genomes_of(drift(pool, 50)) == genomes_of(drift(copy, 50))
