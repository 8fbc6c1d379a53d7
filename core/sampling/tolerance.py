"""A sample's error on each column by itself, beside what is tolerable."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from core.sampling.chance import chance_ks_distance, chance_total_variation, standard_error
from core.sampling.marginals import Marginal
from core.support.arrays import Floats, Integers

_SHARE_OF_CHANCE = 0.65
"""Of random sampling's mean KS distance. What goes on inside the bins can add about 0.25 more."""
_SHARE_OF_CHANCE_FOR_LEVELS = 0.3
"""The same along a category's levels, commonest first, which holds the rare ones to their joint share."""
_SHARE_OF_AVOIDABLE = 0.7
"""Of the way from the least total variation that rounding leaves to random sampling's mean."""
_VARIANCE_ERROR = 0.04
"""About half of this is the error in the standard deviation."""
_NORMAL_ROUGHNESS = 2**0.5
"""The standard deviation of z² for a normal distribution."""
_FEWEST_FOR_SPREAD = 10


class Term(IntEnum):
    """The sums of squares that stand in for the errors when rows are exchanged."""

    CUMULATIVE = 0
    """Of the surplus up to each step: the Cramér–von Mises distance, for the KS distance."""
    LEVELS = 1
    """Of the surplus in each bin, for the total variation."""
    SPREAD = 2


@dataclass(frozen=True, eq=False)
class Tolerance:
    """A *surplus* is each bin's weighted kept rows less its original rows. All errors are in such rows."""

    marginal: Marginal
    cumulative: Floats
    """The original's share up to each of the bins that the cumulative error is taken over."""
    limits: Floats
    """(terms,)"""
    scales: Floats
    """(terms,) About what each sum of squares comes to in a random sample."""

    def excess(self, surplus: Floats) -> Floats:
        """(terms,) Each error over its limit."""
        gaps = np.cumsum(surplus[: len(self.cumulative)])
        errors = (
            np.abs(gaps - self.cumulative * gaps[-1]).max(),
            np.abs(surplus).sum() / 2,
            abs(surplus @ self.marginal.spread),
        )
        return np.asarray(errors / self.limits)


def tolerance(marginal: Marginal, counts: Integers, weight: float) -> Tolerance:
    """For a column with these `counts` in its bins, of which one row in `weight` is kept."""
    size = int(counts.sum())
    compared = counts if marginal.is_category else counts[:-1]
    present = max(int(compared.sum()), 1)
    cumulative = np.cumsum(compared) / present
    noise = size * standard_error(size, size / weight)
    limits, scales = np.full(len(Term), np.inf), np.ones(len(Term))

    wanted = cumulative * present / weight
    unavoidable = weight * np.abs(wanted - wanted.round()).max()
    chance = present * chance_ks_distance(cumulative[compared > 0], present, present / weight).mean
    share = _SHARE_OF_CHANCE_FOR_LEVELS if marginal.is_category else _SHARE_OF_CHANCE
    limits[Term.CUMULATIVE] = max(share * chance, unavoidable) + 1e-3 * weight
    by_step = np.cumsum(np.bincount(marginal.step, counts)) / size
    scales[Term.CUMULATIVE] = noise**2 * (by_step * (1 - by_step)).sum()

    if marginal.is_category:
        fractions = counts / weight % 1
        unavoidable = weight * (fractions * (1 - fractions)).sum()
        chance = size * chance_total_variation(counts, size / weight).mean
        limits[Term.LEVELS] = unavoidable + _SHARE_OF_AVOIDABLE * max(chance - unavoidable, 0) + 1e-3 * weight
        scales[Term.LEVELS] = noise**2
    else:
        ordinary = counts[marginal.spread != 0]
        # A column of two values, or of nearly one, has no spread apart from its shares.
        if np.count_nonzero(ordinary) > 2 and ordinary.sum() - ordinary.max() >= _FEWEST_FOR_SPREAD * weight:
            roughness = np.sqrt(counts @ marginal.spread**2 / ordinary.sum())
            chance = noise * roughness * np.sqrt(ordinary.sum() / size)
            # Where a variance hangs on a few rows of a long tail, holding it as tightly would wreck the rest.
            limit = _VARIANCE_ERROR * ordinary.sum()
            limits[Term.SPREAD] = max(limit, min(limit * roughness / _NORMAL_ROUGHNESS, chance / 2))
            scales[Term.SPREAD] = max(chance**2 / 10, limits[Term.SPREAD] ** 2)
    return Tolerance(marginal, cumulative, limits, np.maximum(scales, 1e-3 * weight**2))
