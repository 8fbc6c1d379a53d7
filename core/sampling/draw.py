"""The three methods: how many rows each stratum keeps, which ones, and what they weigh."""

from dataclasses import dataclass

import numpy as np

from core.sampling.matched import match
from core.sampling.space import Space
from core.sampling.strata import Strata, proportional_quotas, row_weights, rows_by_stratum
from core.sampling.target import Target
from core.settings.choices import Method
from core.support.arrays import Flags, Floats, Integers
from core.support.errors import InputError
from core.support.progress import Checkpoint, unwatched


@dataclass(frozen=True, eq=False)
class Sample:
    positions: Integers
    """The kept rows' rising positions within the group."""
    weights: Floats
    """The rows that each kept row stands for. They sum to the size of the group."""
    counts: Integers
    """Kept rows in each component (down) and band (across)."""


def draw(
    method: Method,
    strata: Strata,
    target: Target,
    space: Space | None,
    seed: int,
    checkpoint: Checkpoint = unwatched,
) -> Sample:
    """Only `matched` needs `space`. If that has no axes, all rows are alike and it draws at random."""
    if method is Method.CLASSIC:
        quotas = _classic_quotas(strata.counts, target)
    else:
        quotas = proportional_quotas(strata.counts, target.rows)
    if method is Method.MATCHED:
        assert space is not None
        if space.points.shape[1]:
            return weighted_sample(
                strata, match(space.points, strata.stratum, quotas.ravel(), seed, checkpoint)
            )
    return weighted_sample(strata, _at_random(strata, quotas, seed))


def weighted_sample(strata: Strata, kept: Flags) -> Sample:
    positions = np.flatnonzero(kept)
    stratum = strata.stratum[positions]
    counts = np.bincount(stratum, minlength=strata.counts.size).reshape(strata.counts.shape)
    return Sample(positions, row_weights(strata.counts, counts).ravel()[stratum], counts)


def _classic_quotas(counts: Integers, target: Target) -> Integers:
    quotas = np.array([[int(size * target.share) for size in bands] for bands in counts.tolist()])
    if not quotas.any():
        raise InputError(
            "The classic method rounds each stratum down, and would keep none of these {size:,} rows. "
            "Keep more, or use the matched or random method.",
            size=int(counts.sum()),
        )
    return quotas


def _at_random(strata: Strata, quotas: Integers, seed: int) -> Flags:
    random = np.random.default_rng(seed)
    kept = np.zeros(len(strata.stratum), bool)
    for rows, quota in zip(rows_by_stratum(strata.stratum, strata.counts), quotas.flat, strict=True):
        if quota:
            kept[rows[random.choice(len(rows), quota, replace=False, shuffle=False)]] = True
    return kept
