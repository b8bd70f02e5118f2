"""No settings, and no order of calls, may damage a genome or the table of species."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect

from rtneat import Population, Settings
from tests.rtneat.helpers import SCHEDULERS, assert_consistent, evolve, population_of

EXTREMES = [0.0, 1.0, -1.0, 1e150, -1e150, 5e-324]


def any_value(kind, rng):
    """Read from the schema, so that a new setting is covered at once. Limits come up often."""
    match kind:
        case inspect.BoolType():
            return bool(rng.random() < 0.8)
        case inspect.LiteralType():
            return rng.choice(kind.values).item()
        case inspect.VarTupleType():
            return tuple(any_value(kind.item_type, rng) for _ in range(rng.integers(3)))
    modest = rng.uniform(kind.ge, min(kind.le, 5))
    value = rng.choice([kind.ge, kind.le, modest], p=[0.2, 0.2, 0.6])
    return int(value) if isinstance(kind, inspect.IntType) else float(value)


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@given(
    seed=st.integers(0, 10**9),
    size=st.sampled_from([2, 3, 5, 12, 30, 101]),
    recurrent=st.booleans(),
    calls=st.lists(st.sampled_from(["ask", "tell", "evolve", "reload"]), min_size=4, max_size=10),
)
def test_any_settings_and_calls_keep_a_population_valid(
    tmp_path, scheduler, seed, size, recurrent, calls
):
    rng, path, out = np.random.default_rng(seed), tmp_path / "saved.json", []
    fields = inspect.type_info(Settings).fields
    base = Settings(**{field.name: any_value(field.type, rng) for field in fields})
    population = population_of(size, base, (), recurrent, seed, scheduler=scheduler)

    def fitness(network):
        assert np.abs(network([1e19, -1, 0.5])).max() <= 1
        return EXTREMES[rng.integers(len(EXTREMES))] if seed % 2 else rng.normal()

    def tell(count):
        for _ in range(count):
            candidate = out.pop(rng.integers(len(out)))
            population.tell(candidate, fitness(candidate.network()))

    for call in calls:
        if call == "ask":
            with suppress(RuntimeError):  # as many are out as may be
                for _ in range(rng.integers(1, 2 * size)):
                    out.append(population.ask())
        elif call == "tell":
            tell(rng.integers(len(out) + 1))
        elif call == "evolve":
            tell(len(out))
            evolve(population, size + 30, fitness)
        else:
            population.save(path)
            population, out = Population.load(path), []
    assert_consistent(population._pool, acyclic=not recurrent)
    assert (
        size
        <= sum(population.species.values())
        <= (size if scheduler == "generational" else 2 * size)
    )
