"""Bradley-Terry ratings on the Elo scale: 400 points more are odds of ten to one."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.tournament.results import Game, Standing, head_to_head

MEAN_RATING = 1500
_SCALE = 400 / math.log(10)
# A wide normal prior on log-strengths keeps the rating of an unbeaten team finite.
_PRIOR_PRECISION = 1 / 3**2
_Z_95 = 1.96


def bradley_terry(points: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Ratings, and the half-widths of their 95% intervals, from a head-to-head matrix."""
    count, games = len(points), points + points.T
    strength = np.zeros(count)
    for _ in range(200):  # Newton's method
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope = (points - games * chance).sum(axis=1) - _PRIOR_PRECISION * strength
        weight = games * chance * chance.T
        curvature = np.diag(weight.sum(axis=1) + _PRIOR_PRECISION) - weight
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        strength += step / max(longest, 1)  # a long step could overshoot
        if longest < 1e-9:
            break
    # Only differences are known, so each rating is taken from the mean of all.
    centring = np.eye(count) - 1 / count
    variance = np.diag(centring @ np.linalg.inv(curvature) @ centring)
    return MEAN_RATING + _SCALE * (centring @ strength), _Z_95 * _SCALE * np.sqrt(variance)


def standings_of(teams: int, games: Sequence[Game]) -> tuple[Standing, ...]:
    """Best first. Teams with one rating share a rank."""
    ratings, margins = (np.round(each, 1) for each in bradley_terry(head_to_head(teams, games)))
    as_blue = Counter((game.blue, game.outcome.winner) for game in games)
    as_red = Counter((game.red, game.outcome.winner) for game in games)
    return tuple(
        Standing(
            entrant=team,
            rank=1 + int((ratings > ratings[team]).sum()),
            rating=float(ratings[team]),
            margin=float(margins[team]),
            wins=as_blue[team, "blue"] + as_red[team, "red"],
            draws=as_blue[team, "draw"] + as_red[team, "draw"],
            losses=as_blue[team, "red"] + as_red[team, "blue"],
        )
        for team in np.argsort(-ratings, kind="stable").tolist()
    )
