"""Each column cut into *bins*, on which a sample's own distribution is checked against the original's."""

from dataclasses import dataclass

import numpy as np

from core.sampling.distances import kernel
from core.support.arrays import Floats, Integers

_QUANTILES = np.sin(np.linspace(0, np.pi / 2, 66)[1:-1]) ** 2
"""Closer together in the tails, which hold most of a variance."""
_TAIL_SCORES = np.outer([-1, 1], [*np.sqrt(np.linspace(4, 16, 7)), np.inf]).ravel()
"""More edges, at even steps of z² and at the last ordinary cells: one such row can sway a small sample."""
_EDGES = len(_QUANTILES) + len(_TAIL_SCORES)
FINITE_BINS = 2 * _EDGES + 1
"""A value on an edge has a bin to itself, since it may be a common one. NaN and infinities come last."""
_FENCE = 3
"""Ordinary cells lie within so many interquartile ranges of the quartiles: Tukey's outer fences (1977)."""
_SINGLE_LEVELS, _STEPS_PER_DOUBLING = 16, 4
MOST_BINS = 2**16


@dataclass(frozen=True, eq=False)
class Marginal:
    """A number's bins rise with its value. A category's are its levels, commonest first."""

    is_category: bool
    step: Integers
    """(bins,) Where each bin stands in the cumulative distribution. Rare levels share steps."""
    spread: Floats
    """(bins,) z² − 1 among the ordinary cells, and 0 for the others. It sums to 0 over the original."""


def ordinary_range(ordered: Floats) -> tuple[float, float]:
    """The least and greatest cell that is not wild.

    The distinct values have fences too, since a common sentinel can be a quartile of the cells.
    """
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    low, high = -np.inf, np.inf
    for cells in (distinct, ordered):
        first, third = (float(cells[round(share * (len(cells) - 1))]) for share in (0.25, 0.75))
        if first < third:
            low, high = (
                max(low, first - _FENCE * (third - first)),
                min(high, third + _FENCE * (third - first)),
            )
    inside = distinct[(distinct >= low) & (distinct <= high)]
    inside = inside if len(inside) else distinct
    return float(inside[0]), float(inside[-1])


def number_marginal(ordered: Floats, scores: Floats) -> tuple[Marginal, Floats]:
    """Also gives the edges. `scores` has each sorted cell's z among the ordinary ones, or NaN if wild."""
    ordinary = np.flatnonzero(~np.isnan(scores))
    in_tails = np.zeros(len(_TAIL_SCORES), int)
    if len(ordinary):
        in_tails = ordinary[scores[ordinary].searchsorted(_TAIL_SCORES).clip(max=len(ordinary) - 1)]
    places = np.sort(np.append((_QUANTILES * len(ordered)).astype(int), in_tails))
    edges = ordered[places] if len(ordered) else np.zeros(_EDGES)
    bins = np.empty(len(ordered), np.uint16)
    write_bins(ordered, edges, bins)
    sizes = np.bincount(bins, minlength=FINITE_BINS + 1)
    spread = np.bincount(bins, np.nan_to_num(scores**2 - 1), len(sizes)) / np.maximum(sizes, 1)
    step = np.append(np.maximum(np.cumsum(sizes[:-1] > 0) - 1, 0), np.count_nonzero(sizes))
    return Marginal(False, step, spread), edges


def category_marginal(levels: int) -> Marginal:
    rank = np.arange(min(levels, MOST_BINS))
    pooled = _SINGLE_LEVELS + _STEPS_PER_DOUBLING * np.log2(np.maximum(rank, 1) / _SINGLE_LEVELS)
    return Marginal(True, np.where(rank < _SINGLE_LEVELS, rank, pooled).astype(int), np.zeros(len(rank)))


def write_bins(values: Floats, edges: Floats, bins: Integers) -> None:
    _count_edges_passed(values, edges, bins)
    bins[~np.isfinite(values)] = FINITE_BINS


@kernel
def _count_edges_passed(values: Floats, edges: Floats, bins: Integers) -> None:
    """An edge that is only reached counts as half of one that is passed."""
    for row in range(len(values)):
        count = 0
        for index in range(_EDGES):
            count += values[row] > edges[index]
        bins[row] = 2 * count + (values[row] == edges[min(count, _EDGES - 1)])
