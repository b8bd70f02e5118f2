import pickle

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import rtneat
from rtneat import Batch, Genome, Network
from rtneat.core import functions
from tests.rtneat.slow_network import FUNCTIONS, SlowNetwork, random_genome

# One input, the bias, and an output that adds the input to its own last value.
ADDER = Genome([], ["clamped"], [0, 2], [2, 2], [1.0, 1.0], [True, True])


def adder():
    return Network(ADDER, 1, recurrent=True)


@pytest.mark.parametrize("recurrent", [False, True])
@given(seed=st.integers(0, 10**6), inputs=st.integers(0, 18), outputs=st.integers(1, 10))
def test_batch_network_and_slow_network_agree(recurrent, seed, inputs, outputs):
    rng = np.random.default_rng(seed)
    names = [list(FUNCTIONS), list(FUNCTIONS), [list(FUNCTIONS)[seed % len(FUNCTIONS)]]]
    genomes = [random_genome(rng, inputs, outputs, recurrent, each) for each in names]
    networks = [Network(genome, inputs, recurrent) for genome in genomes]
    batch, slow = Batch(networks), [SlowNetwork(genome, recurrent) for genome in genomes]
    for rows in rng.uniform(-1, 1, (3, len(genomes), inputs)):
        for network, obvious, row, batched in zip(networks, slow, rows, batch(rows), strict=True):
            assert network(row) == tuple(batched)
            assert batched == pytest.approx(obvious(row), abs=2e-4)


@pytest.mark.parametrize("name", functions.FUNCTIONS)
def test_each_function_is_accurate_and_bounded_for_any_sum(name):
    network = Network(Genome([], [name], [0], [2], [1.0], [True]), 1)
    sums = np.linspace(-6, 6, 385).tolist()
    expected = [FUNCTIONS[name](x) for x in sums]
    assert [network([x])[0] for x in sums] == pytest.approx(expected, abs=5e-6)
    assert all(abs(network([x])[0]) <= 1 for x in [*sums, -1e19, 1e19])
    interpreted = functions.activate(functions.FUNCTIONS.index(name), np.float32(sums))
    assert interpreted == pytest.approx(expected, abs=5e-6)


def test_parallel_genes_add_up_and_disabled_ones_do_not():
    genome = Genome([], ["clamped"], [0] * 3, [2] * 3, [0.25, 0.5, 5.0], [True, True, False])
    assert Network(genome, 1)([1]) == (0.75,)


def test_a_recurrent_network_remembers_until_reset_and_through_pickling():
    network = adder()
    assert [network([0.25]), network([0.25])] == [(0.25,), (0.5,)]
    copy = pickle.loads(pickle.dumps(network))
    network.reset()
    assert (network([0.25]), copy([0.25])) == ((0.25,), (0.75,))


def test_a_batch_keeps_a_state_for_each_network():
    batch = Batch([adder()] * 3)
    batch([[0.125], [0.25], [0.5]])
    batch.reset([1])
    assert batch([0.25]).tolist() == [[0.375], [0.25], [0.75]]
    batch.reset()
    assert batch([0.25]).tolist() == [[0.25]] * 3


def test_compiled_code_can_step_and_reset_a_network():
    @numba.njit
    def third_output(network, inputs, outputs):
        rtneat.reset(network)
        for _ in range(3):
            rtneat.step(network, inputs, outputs)
        return outputs[0]

    network, inputs, outputs = adder(), np.array([0.25]), np.zeros(1)
    assert [third_output(network.compiled, inputs, outputs) for _ in range(2)] == [0.75] * 2
    with pytest.raises(ValueError, match="not as many"):
        third_output(network.compiled, np.zeros(2), outputs)
    with pytest.raises(ValueError, match="NaN"):
        third_output(network.compiled, inputs * np.nan, outputs)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ([1, 2], "1 numbers, and was given 2"),
        (np.zeros(0), "was given 0"),
        (0.5, "flat sequence"),
        (np.zeros((1, 1)), "flat sequence"),
        (["1"], "flat sequence"),
        ([np.nan], "NaN"),
        ([-np.inf], "infinite"),
        ([1e21], "1e20"),
        ([1e300], "1e20"),
    ],
)
def test_bad_inputs_are_refused_and_leave_no_trace(inputs, message):
    network = adder()
    network([0.25])
    with pytest.raises(ValueError, match=message):
        network(inputs)
    assert network([0.25]) == (0.5,)


def test_a_batch_refuses_what_does_not_fit():
    wider = Network(Genome([], ["tanh"], [], [], [], []), 2)
    for members in ([], [adder(), wider]):
        with pytest.raises(ValueError, match="same inputs and outputs"):
            Batch(members)
    with pytest.raises(ValueError, match=r"shape \(2, 1\) or \(1,\), not \(3, 1\)"):
        Batch([adder()] * 2)(np.zeros((3, 1)))
    with pytest.raises(ValueError, match="NaN"):
        Batch([adder()] * 2)([[0], [np.nan]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "loop"),
        ({"sources": [0, 3]}, "doesn't exist"),
        ({"targets": [2, 1]}, "is an input"),
        ({"enabled": [True]}, "differ in length"),
        ({"weights": [1.0, np.nan]}, "weight of gene 2 is nan"),
        ({"functions": ["relu"]}, "relu"),
        ({"hidden": [5, 5], "functions": ["tanh"] * 3}, "share an id"),
        ({"hidden": [5]}, "outputs"),
    ],
)
def test_an_invalid_genome_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        Network(replace(ADDER, **change), 1)


def test_only_inputs_that_reach_an_output_are_used():
    links = [0, 5, 1, 2], [5, 4, 6, 4], [1.0] * 4, [True, True, True, False]
    assert Network(Genome([7, 8], ["tanh"] * 3, *links), 3).inputs_used == [0]
