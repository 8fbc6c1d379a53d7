"""Draws new values from one cluster of a class's mixture.

A plain Gaussian draw strays out of range and loses skew and spikes. So the Gaussian is fitted to normal
scores, and its draws are turned back into values through the cluster's own quantiles: a Gaussian copula.
"""

from collections.abc import Callable

import numpy as np

from core.support.arrays import Floats, Integers

_KINSHIP = 0.8
"""A draw's correlation with its donor. Any value leaves a Gaussian cluster's distribution as it is; a high
one also follows the bends of a cluster that is not Gaussian."""
_RIDGE = 1.0


def draw_cluster(
    values: Floats, traits: Floats, donors: Integers, random: np.random.RandomState, pulse: Callable[[], None]
) -> tuple[Floats, Integers]:
    """For each donor, new values, and the row whose value is nearest to each of them.

    `values` is rows × columns, with NaN for a gap, and `traits` holds the rows' categories as 0 or 1.
    A donor's gap stays a gap.
    """
    count = len(donors)
    # A few draws could not be ranked among themselves, so one more is made for every row.
    donors = np.concatenate([donors, np.arange(len(values))])
    scores = np.empty(values.shape)
    for place, column in enumerate(values.T):
        pulse()
        scores[:, place] = _normal_scores(column)
    drawn = _draw_scores(scores, traits, donors, random)
    nearest = np.empty(drawn.shape, np.int64)
    for place, column in enumerate(values.T):
        pulse()
        drawn[:, place], nearest[:, place] = _at_quantiles(column, drawn[:, place], donors, random)
    return drawn[:count], nearest[:count]


def _normal_scores(column: Floats) -> Floats:
    # Every job imports this module, and these take half a second.
    from scipy.special import ndtri
    from scipy.stats import rankdata

    present = ~np.isnan(column)
    scores = np.zeros(len(column))
    scores[present] = ndtri(rankdata(column[present]) / (present.sum() + 1))
    return scores - scores.mean()


def _draw_scores(scores: Floats, traits: Floats, donors: Integers, random: np.random.RandomState) -> Floats:
    """From the Gaussian that the scores follow, given the donor's categories."""
    traits = traits - traits.mean(axis=0)
    slopes = np.linalg.solve(traits.T @ traits + _RIDGE * np.eye(traits.shape[1]), traits.T @ scores)
    residuals = scores - traits @ slopes
    count, columns = residuals.shape
    root = residuals
    if count > columns:
        root = np.linalg.cholesky(residuals.T @ residuals + 1e-9 * count * np.eye(columns), upper=True)
    noise = random.standard_normal((len(donors), len(root))) @ root
    noise *= np.sqrt((1 - _KINSHIP**2) / count)
    return noise + (scores - (1 - _KINSHIP) * residuals)[donors]


def _at_quantiles(
    column: Floats, scores: Floats, donors: Integers, random: np.random.RandomState
) -> tuple[Floats, Integers]:
    """The values that have the scores' ranks in the column."""
    holders = np.argsort(column, kind="stable")[: np.count_nonzero(~np.isnan(column))]
    takers = np.flatnonzero(~np.isnan(column[donors]))
    takers = takers[np.argsort(scores[takers], kind="stable")]
    position = (
        (np.arange(len(takers)) + random.random_sample(len(takers))) * len(holders) / max(1, len(takers))
    )
    rank = np.minimum(position.astype(np.int64), len(holders) - 1)
    ordered = column[holders]
    # No further than the nearer neighbour, so that a spike stays sharp and an empty stretch stays empty.
    half_gaps = np.pad(np.diff(ordered / 2), 1, "reflect") if len(ordered) > 1 else np.zeros(2)
    shift = (2 * (position - rank) - 1) * np.minimum(half_gaps[rank], half_gaps[rank + 1])
    # The smallest and largest values only move inwards.
    shift = np.select([rank == 0, rank == len(holders) - 1], [np.abs(shift), -np.abs(shift)], shift)
    drawn, nearest = np.full(len(donors), np.nan), donors.copy()
    drawn[takers] = ordered[rank] + shift
    nearest[takers] = holders[rank]
    return drawn, nearest
