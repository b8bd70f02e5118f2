"""A variant's learning curve: the mean over its seeds, with an interval at each time."""

from typing import NamedTuple

import numpy as np

from drillyard_sim.lab.intervals import Values, mean_curve
from drillyard_sim.lab.summary import Runs


class Curve(NamedTuple):
    seconds: Values
    mean: Values  # NaN while no run has a success rate
    low: Values
    high: Values
    stage_starts: list[float]  # after the first, and only those that every run shares


def learning_curve(runs: Runs) -> Curve | None:
    """A run that has ended keeps its last rate. None if there is no rate at all."""
    longest = max((run.curve for run in runs.values()), key=len, default=())
    seconds = np.array([sample.seconds for sample in longest])
    rows = []
    for run in runs.values():
        times, rates = np.array([(s.seconds, s.success_rate) for s in run.curve], float).T
        rows.append(rates[np.searchsorted(times, seconds, "right").clip(1) - 1])
    if np.isnan(rows).all():
        return None
    starts = [{stage.started for stage in run.stages[1:]} for run in runs.values()]
    return Curve(seconds, *mean_curve(np.array(rows)), sorted(set.intersection(*starts)))
