import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rtneat.core.chance import new_stream
from rtneat.core.networks import allocate_activations, think
from rtneat.core.settings import Settings
from rtneat.genome import Genome, read_genome
from rtneat.pools import create_pool
from tests.rtneat.helpers import INPUTS, OUTPUTS, SlowNetwork, drift, random_pool

compiled = numba.njit(think)


def compiled_think(networks, brains, activations, age=0, run=compiled):
    run(networks, brains, activations, np.full(len(brains), age, np.float32))


def pool_of(genomes, plan, inputs=INPUTS, outputs=OUTPUTS):
    return create_pool(genomes, inputs, outputs, plan, Settings(), new_stream(0))


@pytest.mark.parametrize("plan", ["synchronous", "feed-forward"])
@given(seed=st.integers(0, 10**6))
def test_the_kernel_agrees_with_a_slow_network(plan, seed):
    rng = np.random.default_rng(seed)
    grown = drift(random_pool(8, plan, seed=seed), rounds=120, seed=seed)
    genomes = [read_genome(grown.genomes, slot) for slot in range(8)]
    mixed = [rng.choice(["tanh", "sigmoid"], len(g.functions)).tolist() for g in genomes]
    genomes = [replace(g, functions=names) for g, names in zip(genomes, mixed, strict=True)]
    pool = pool_of(genomes, plan)
    brains = rng.integers(0, 8, 12)
    activations = allocate_activations(pool.genomes, len(brains))
    for _ in range(3):
        activations[:, :INPUTS] = rng.uniform(-1, 1, (len(activations), INPUTS))
        before = activations.copy()
        compiled_think(pool.networks, brains, activations)
        for body, slot in enumerate(brains):
            columns = pool.networks.columns[slot, : pool.genomes.node_count[slot]]
            update = getattr(SlowNetwork(genomes[slot], INPUTS), plan.replace("-", "_"))
            expected = update(before[body, columns].tolist())
            assert activations[body, columns[INPUTS:]] == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize("run", [compiled, think], ids=["compiled", "interpreted"])
def test_activation_is_accurate_and_bounded_for_any_sum(run):
    pool = pool_of([Genome([], ["tanh"], [0], [1], [1.0], [True])], "synchronous", 1, 1)
    sums = np.concatenate([np.linspace(-6, 6, 501), [-1e30, 1e30]]).astype(np.float32)
    activations = allocate_activations(pool.genomes, len(sums))
    activations[:-1, 0] = sums
    compiled_think(pool.networks, np.zeros(len(sums), np.int64), activations, run=run)
    assert activations[:-1, 1] == pytest.approx(np.tanh(2.5 * sums.astype(float)), abs=5e-7)
    assert np.abs(activations[:-1, 1]).max() <= 1


def test_parallel_genes_add_up_and_disabled_ones_do_not():
    genome = Genome([], ["tanh"], [0, 0, 0], [1, 1, 1], [0.1, 0.2, 5.0], [True, True, False])
    pool = pool_of([genome], "synchronous", 1, 1)
    activations = allocate_activations(pool.genomes, 1)
    activations[0, 0] = 1
    compiled_think(pool.networks, np.zeros(1, np.int64), activations)
    assert activations[0, 1] == pytest.approx(np.tanh(0.75))
