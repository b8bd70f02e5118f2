"""95% intervals by the percentile bootstrap over seeds. The same data gives the same interval."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Values = NDArray[np.float64]
Statistic = Callable[..., Values]  # np.mean or np.median

RESAMPLES = 2000
_SEED = 95


class Interval(NamedTuple):
    value: float
    low: float | None  # None where one run is all there is
    high: float | None


@lru_cache(maxsize=4)
def _resamples(count: int) -> NDArray[np.int64]:
    """A row of indices for the sample itself, and then one for each resample."""
    drawn = np.random.default_rng(_SEED).integers(count, size=(RESAMPLES, count))
    return np.vstack([np.arange(count), drawn])


def _resampled(values: ArrayLike, statistic: Statistic) -> Values:
    sample = np.asarray(values, float)
    return statistic(sample[_resamples(len(sample))], axis=1)


def _bounds(draws: Values) -> Values:
    # Without interpolation, which an infinite time would turn into NaN.
    return np.quantile(draws, [0.025, 0.975], axis=0, method="inverted_cdf")


def _interval(draws: Values, runs: int) -> Interval:
    low, high = _bounds(draws[1:]).tolist() if runs > 1 else (None, None)
    return Interval(float(draws[0]), low, high)


def estimate(values: list[float], statistic: Statistic) -> Interval:
    return _interval(_resampled(values, statistic), len(values))


def compare(
    values: list[float], control: list[float], statistic: Statistic, limit: float = np.inf
) -> tuple[Interval, Interval | None]:
    """The difference and the ratio. The lists are paired by seed, and resampled together.

    There is no ratio if the control can't be told from zero. An infinite value is one that is known
    only to be past `limit`, so an end of an interval that rests on such values is left open.
    """
    sides = values, control
    ours, theirs = (_resampled(np.minimum(side, limit), statistic) for side in sides)
    we_fail, they_fail = (np.isinf(_resampled(side, statistic)) for side in sides)

    def interval(draws: Values, least: float) -> Interval:
        low = _interval(np.where(they_fail, least, draws), len(values)).low
        high = _interval(np.where(we_fail, np.inf, draws), len(values)).high
        return Interval(float(draws[0]), low, high)

    difference = interval(ours - theirs, -np.inf)
    if min(theirs[0], _bounds(theirs[1:])[0]) <= 0:
        return difference, None
    ratios = np.divide(ours, theirs, out=np.copysign(np.inf, ours), where=theirs > 0)
    return difference, interval(ratios, 0)


def mean_curve(curves: Values) -> tuple[Values, Values, Values]:
    """Mean, low and high at each time, from a row for each run. NaN stands for no value."""
    runs = len(curves)
    weights = np.array([np.bincount(row, minlength=runs) for row in _resamples(runs)]) / runs
    with np.errstate(invalid="ignore"):
        means = (weights @ np.nan_to_num(curves)) / (weights @ ~np.isnan(curves))
    low, high = _bounds(np.where(np.isnan(means), means[0], means)[1:])
    return means[0], low, high
