"""When a search should end. It knows nothing of networks, so any search can use it."""

import math
from typing import Literal

from rtneat.checks import fitness_value, whole_number

Reason = Literal["target", "budget", "no change"]
Watched = Literal["best", "mean"]


class Stop:
    """Ends one search at a `target` fitness, after a `budget` of evaluations, or when the best or
    mean fitness has risen by no more than `tolerance` for `patience` evaluations.
    """

    def __init__(
        self,
        *,
        target: float | None = None,
        budget: int | None = None,
        patience: int | None = None,
        watch: Watched = "best",
        tolerance: float = 0.0,
    ) -> None:
        if target is None and budget is None and patience is None:
            raise ValueError("give a target, a budget or a patience, or the search would never end")
        if watch not in ("best", "mean"):
            raise ValueError(f"watch must be 'best' or 'mean', not {watch!r}")
        if not tolerance >= 0:
            raise ValueError(f"tolerance must be 0 or more, not {tolerance!r}")
        self._target = math.inf if target is None else fitness_value(target)
        self._budget = math.inf if budget is None else whole_number("budget", budget, 0)
        self._patience = math.inf if patience is None else whole_number("patience", patience, 1)
        self._watches_mean, self._tolerance = watch == "mean", tolerance
        self._record, self._record_at = -math.inf, 0

    def reason(
        self, evaluations: int, best: float | None, mean: float | None = None
    ) -> Reason | None:
        """Why to stop now, if at all. A fitness of None is one that isn't known at this point."""
        if best is not None and best >= self._target:
            return "target"
        if evaluations >= self._budget:
            return "budget"
        if (watched := mean if self._watches_mean else best) is None:
            return None
        if watched > self._record + self._tolerance:
            self._record, self._record_at = watched, evaluations
        return "no change" if evaluations - self._record_at >= self._patience else None
