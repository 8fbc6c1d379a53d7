"""The informative method: more of the rows that look like a rarer class, and fewer of the obvious ones.

After Fithian and Hastie, *Local case-control sampling* (2014). The pilot's scores are cut into bands, and
each band becomes a part of the plan, to be matched at its own rate.
"""

import numpy as np

from core.sampling.pilot import TOP_SCORE
from core.sampling.plan import Plan
from core.support.arrays import Floats, Integers
from core.support.scratch import spans

_BAND_EDGES = np.array([0.03, 0.08, 0.16, 0.3, 0.5])
_BAND_OF_SCORE = _BAND_EDGES.searchsorted(np.arange(TOP_SCORE + 1) / TOP_SCORE).astype(np.int8)
_BANDS = len(_BAND_EDGES) + 1
_MOST_LEANING_SHARE = 0.7
_STEEPEST = 5.0
_OBVIOUS = 0.01
"""A score up to this earns nothing, or the great many such rows would take the share of the few."""
_HARDEST = 0.4
"""A higher score earns no more: such a row is as likely to be mislabelled as to mark the boundary."""


def leaning_plan(plan: Plan, scores: Integers, lean: float) -> Plan:
    """Splits each part of a class's plan by `Pilot.scores`. Every part keeps its exact count."""
    if not lean:
        return plan
    part = plan.part_of_each(len(scores))
    shape = len(plan.rows), _BANDS

    def cell_of(span: slice) -> Integers:
        return np.asarray(part[span].astype(np.int64) * _BANDS + _BAND_OF_SCORE[scores[span]])

    sizes, fixed, summed = np.zeros((3, len(plan.rows) * _BANDS), np.int64)
    for span in spans(len(scores)):
        cell = cell_of(span)
        sizes += np.bincount(cell, minlength=len(sizes))
        summed += np.bincount(cell, scores[span], len(sizes)).astype(np.int64)
        if plan.fixed is not None:
            fixed += np.bincount(cell[plan.fixed[span]], minlength=len(sizes))
    mean_scores = (summed / np.maximum(sizes, 1) / TOP_SCORE).reshape(shape)
    earnings = mean_scores.clip(_OBVIOUS, _HARDEST) - _OBVIOUS
    free, totals = (sizes - fixed).reshape(shape), plan.rows - fixed.reshape(shape).sum(axis=1)
    quotas = _rounded(_expected_rows(free, earnings, totals, lean), free, totals)

    band = _merged(quotas).ravel()
    band = band.astype(np.min_scalar_type(-len(band)))
    refined = np.empty(len(scores), band.dtype)
    for span in spans(len(scores)):
        refined[span] = band[cell_of(span)]
    return Plan(np.bincount(band, quotas.ravel() + fixed).astype(np.int64), refined, plan.fixed)


def training_weights(weights: Floats) -> Floats:
    """A third of the way, on a log scale, to the weights that restore the original.

    Those would let a few obvious rows drown the ones that were kept for being hard.
    """
    return np.cbrt(weights)


def _expected_rows(sizes: Integers, scores: Floats, totals: Integers, lean: float) -> Floats:
    """(parts, bands) Some of a part's rows go by score, and the rest evenly over all that are left."""
    low, high = np.zeros(len(totals)), np.full(len(totals), _STEEPEST)
    for _ in range(40):
        slope = (low + high) / 2
        by_score = sizes * np.minimum(1, slope[:, None] * scores)
        too_many = by_score.sum(axis=1) > totals * lean * _MOST_LEANING_SHARE
        low, high = np.where(too_many, low, slope), np.where(too_many, slope, high)
    by_score = sizes * np.minimum(1, low[:, None] * scores)
    left = sizes - by_score
    rate = (totals - by_score.sum(axis=1)) / np.maximum(left.sum(axis=1), 1e-9)
    return np.asarray(by_score + left * rate[:, None])


def _rounded(expected: Floats, sizes: Integers, totals: Integers) -> Integers:
    """Down, and then up for the largest remainders until each part has its total."""
    quotas = np.minimum(expected.astype(np.int64), sizes)
    remainders = np.where(quotas < sizes, expected - quotas, -1)
    ranks = np.argsort(-remainders, axis=1, kind="stable").argsort(axis=1)
    return np.asarray(quotas + (ranks < (totals - quotas.sum(axis=1))[:, None]))


def _merged(quotas: Integers) -> Integers:
    """Numbers the bands. One that would keep nothing joins a neighbour, whose weights then stand for it."""
    within = np.maximum(np.cumsum(quotas > 0, axis=1) - 1, 0)
    counts = within[:, -1] + 1
    return np.asarray(within + (np.cumsum(counts) - counts)[:, None])
