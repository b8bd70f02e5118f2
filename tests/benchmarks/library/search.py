"""How many evaluations `rtneat` needs: `python -m tests.benchmarks.library.search [PART...]`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

import rtneat
from rtneat import Settings
from tests.benchmarks.library import classics, unseen

FIRST_SEED = 1_000_000  # tuning used lower ones

WITH_VELOCITIES = Settings(
    first_weight=2, nudge=1.5, survival=0.3, add_node=0.02, extrapolate=0.5, restart_every=25
)
WITHOUT_VELOCITIES = Settings(
    scheduler="generational",
    function="steep-sigmoid",
    survival=0.18,
    fitness_floor=0.13,
    two_parents=0.75,
    extrapolate=0.5,
    first_weight=3.3,
    nudge=1.85,
    add_node=0.01,
    add_link=0.27,
    new_link_weight=1,
    new_node_links=1,
    keep_split_link=0.5,
    weight_distance=1.5,
    restart_every=35,
)
PAPER = Settings.paper()
PAPER_WITHOUT_VELOCITIES = Settings.paper(
    **{"weight_distance": 3, "first_threshold": 4, "add_link": 0.3},  # as the paper says
    **{
        "nudge": 1.8,
        "survival": 0.4,
        "first_weight": 1,
        "new_link_weight": 1,
    },  # as its program does
)


class Trial(NamedTuple):
    task: object
    inputs: int
    settings: Settings
    size: int = 150
    recurrent: bool = False
    limit: int = 150_000  # the paper's 1,000 generations
    random_start: bool = False

    def __call__(self, seed):
        founders = random_topologies(self.inputs, self.size, seed) if self.random_start else ()
        population = rtneat.Population(
            self.inputs,
            1,
            self.size,
            recurrent=self.recurrent,
            seed=seed,
            settings=self.settings,
            founders=founders,
        )
        return self.task(population, self.limit)


def random_topologies(inputs, size, seed):
    """As in the paper's ablations: each has 1 to 10 hidden neurons, linked at random."""
    rng = np.random.default_rng(seed)
    for hidden in rng.integers(1, 11, size).tolist():
        sources, targets = np.nonzero(rng.random((inputs + 2 + hidden, 1 + hidden)) < 0.5)
        yield rtneat.Genome(
            hidden=list(range(hidden)),
            functions=[PAPER.function] * (1 + hidden),
            sources=sources.tolist(),
            targets=(targets + inputs + 1).tolist(),
            weights=rng.uniform(-PAPER.first_weight, PAPER.first_weight, len(sources)).tolist(),
            enabled=[True] * len(sources),
        )


XOR = Trial(classics.xor, 2, PAPER)
POLES = Trial(classics.with_velocities, 6, PAPER, recurrent=True)
BLIND = Trial(classics.without_velocities, 3, WITHOUT_VELOCITIES, recurrent=True)
CLASSICS = {
    "XOR, `paper`": (XOR, 100),
    "XOR, defaults": (XOR._replace(settings=Settings()), 100),
    "With velocities, `paper`": (POLES, 100),
    "With velocities, defaults": (POLES._replace(settings=Settings(), recurrent=False), 100),
    "With velocities, best": (Trial(POLES.task, 6, WITH_VELOCITIES, 50), 100),
    "No velocities, `paper`": (BLIND._replace(settings=PAPER_WITHOUT_VELOCITIES, size=1000), 20),
    "No velocities, best": (BLIND, 20),
    "No velocities, best, one test in 1,000": (
        BLIND._replace(task=partial(classics.without_velocities, test_every=1000)),
        20,
    ),
}
ABLATED = POLES._replace(limit=30_000)  # random topologies make long runs very slow
ABLATIONS = {
    "No growth": (ABLATED._replace(settings=replace(PAPER, growth=False)), 20),
    "No species, random start": (
        ABLATED._replace(settings=replace(PAPER, species=False), random_start=True),
        20,
    ),
    "Random start": (ABLATED._replace(random_start=True), 20),
    "No crossover": (ABLATED._replace(settings=replace(PAPER, crossover=False)), 100),
}


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def evaluations(trials, each):
    print("| Run | Solved | Mean | SD | Median | Worst | Per solution, failures charged |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, (trial, count) in trials.items():
        solved = [result for result in each(trial, seeds(count)) if result]
        charged = (sum(solved) + trial.limit * (count - len(solved))) / max(len(solved), 1)
        figures = [f(solved or [np.nan]) for f in (np.mean, np.std, np.median, max)] + [charged]
        cells = " | ".join(f"{figure:,.0f}" for figure in figures)
        print(f"| {name} | {len(solved)}/{count} | {cells} |", flush=True)


def _unseen_score(task, settings, seed):
    make = partial(rtneat.Population, outputs=1, seed=seed, settings=settings)
    return task(make, np.random.default_rng(seed))


def _mean_and_error(values, digits):
    return (
        f"{np.mean(values):.{digits}f} ± {np.std(values, ddof=1) / len(values) ** 0.5:.{digits}f}"
    )


def unseen_tasks(each):
    print("| Task | Defaults | `paper` |\n|---|--:|--:|")
    for name, task in unseen.TASKS.items():
        runs = [each(partial(_unseen_score, task, s), seeds(20)) for s in (Settings(), PAPER)]
        cells = " | ".join(_mean_and_error(list(scores), 3) for scores in runs)
        print(f"| {name} | {cells} |", flush=True)


def feature_selection(each):
    print("| Start | Score | Links | Inputs used | Of them noise |\n|---|--:|--:|--:|--:|")
    for start in ("full", "one-link"):
        columns = np.transpose(list(each(partial(unseen.noisy_inputs, start), seeds(20))))
        cells = map(_mean_and_error, columns, (3, 1, 1, 1), strict=False)
        print(f"| {start} | {' | '.join(cells)} |", flush=True)


PARTS = {
    "classics": partial(evaluations, CLASSICS),
    "ablations": partial(evaluations, ABLATIONS),
    "unseen": unseen_tasks,
    "inputs": feature_selection,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    with ProcessPoolExecutor() as workers:
        for part in parser.parse_args().parts or PARTS:
            PARTS[part](workers.map)
            print()
