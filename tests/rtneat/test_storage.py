import gzip
import json
import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rtneat import Network, Population
from tests.rtneat.helpers import SCHEDULERS, assert_consistent, evolve, facts, population_of, score


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.json"


@pytest.fixture(scope="module", params=SCHEDULERS)
def saved(request, tmp_path_factory):
    """The text of a small population's file, with a candidate out."""
    population, path = population_of(4, scheduler=request.param), tmp_path_factory.mktemp("p") / "p"
    evolve(population, 41)
    population.ask()
    population.save(path)
    return path.read_text()


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize(
    ("size", "told", "out", "recurrent"),
    [
        (10, 0, 0, False),
        (10, 50, 0, True),
        (10, 53, 0, False),
        (10, 53, 4, True),
        (150, 200, 5, False),
    ],
)
def test_a_loaded_population_goes_on_exactly(path, scheduler, size, told, out, recurrent):
    population = population_of(size, scheduler=scheduler, recurrent=recurrent)
    evolve(population, told)
    candidates = population.ask_many(out)
    population.save(path)
    copies = [Population.load(path), pickle.loads(pickle.dumps(population))]
    for candidate in candidates:
        population.tell(candidate, score(candidate.network()))
    expected = facts(candidates + evolve(population, 120))
    for copy in copies:
        assert facts(evolve(copy, out + 120)) == expected
        assert facts(copy.hall_of_fame) == facts(population.hall_of_fame)
        assert (copy.species, copy.settings) == (population.species, population.settings)
        assert copy.evaluations == population.evaluations


def test_a_loaded_network_is_the_same(path):
    network = evolve(population_of(recurrent=True), 100)[-1].network()
    network.save(path)
    copy = Network.load(path)
    assert (copy.genome, copy.recurrent) == (network.genome, True)
    assert [score(copy) for _ in range(3)] == [score(network) for _ in range(3)]
    with pytest.raises(ValueError, match="not 'rtneat-population'"):
        Population.load(path)


@pytest.mark.parametrize("kind", [Population, Network])
@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"[]", b"\xff\x00", b'{"format": "rtneat-popul', b'{"a":' * 100_000),
        *(pickle.dumps([1]), gzip.compress(bytes(10**7))),
    ],
    ids=["empty", "list", "binary", "cut", "deep", "pickle", "gzip bomb"],
)
def test_other_files_are_refused_by_name(path, kind, content):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}: it is damaged, or no rtneat"):
        kind.load(path)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.update(version=2), "version 2, which needs a newer"),
        (lambda d: d.update(size=10**9), "don't fit"),
        (lambda d: d.update(members=[]), "don't fit"),
        (lambda d: d.update(waiting=[]), "waiting list"),
        (lambda d: d.update(species=[]), "species"),
        (lambda d: d.update(hall_of_fame=[]), "hall of fame"),
        (lambda d: d["settings"].update(survival=7), "survival"),
        (lambda d: d["state"].update(next_birth=0), "birth numbers"),
        (lambda d: d["members"].append(d["members"][0]), "don't fit"),
        (lambda d: d["members"][0].update(slot=8), "don't fit"),
        (lambda d: d["members"][0]["genome"]["sources"].append(999), "is damaged"),
    ],
)
def test_an_inconsistent_file_is_refused_with_the_cause(path, saved, damage, message):
    document = json.loads(saved)
    damage(document)
    path.write_text(json.dumps(document))
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}.*{message}"):
        Population.load(path)


@settings(max_examples=80)
@given(seed=st.integers(0, 10**9))
def test_any_edited_file_is_refused_or_evolves_safely(path, saved, seed):
    rng, document = np.random.default_rng(seed), json.loads(saved)
    inner = document
    while isinstance(inner, dict | list) and inner:
        outer = inner
        key = list(outer if isinstance(outer, dict) else range(len(outer)))[
            rng.integers(len(outer))
        ]
        inner = outer[key]
    values = [0, 1, 2, 3, 5, 7, -1, 10**6, 2**53 - 1, 2**64, 1e308, None, True, "", []]
    outer[key] = values[rng.integers(len(values))]
    path.write_text(json.dumps(document))
    try:
        population = Population.load(path)
    except ValueError as error:
        assert str(path) in str(error)
    else:
        evolve(population, 20, lambda network: rng.normal())
        assert_consistent(population._pool, not document["recurrent"], parallel_genes=True)
