"""Strata (component × posterior band), and how a target is shared out among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.support.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Strata:
    stratum: Integers
    """Each row's component × number of bands + band."""
    band: Integers
    """Each row's band, from 0."""
    edges: tuple[float, ...]
    counts: Integers
    """Rows in each component (down) and band (across)."""


def stratify(component: Integers, posterior: Floats, components: int, edges: Sequence[float]) -> Strata:
    """A band includes its upper edge: (0, 0.4], (0.4, 0.7], (0.7, 1]."""
    bands = len(edges) + 1
    band = np.zeros(len(posterior), np.int8)
    for edge in edges:
        band += posterior > edge
    stratum = component.astype(np.int16) * np.int16(bands) + band
    counts = np.bincount(stratum, minlength=components * bands).reshape(components, bands)
    return Strata(stratum, band, tuple(edges), counts)


def proportional_quotas(counts: Integers, total: int) -> Integers:
    """Rows to keep per stratum: `total` in all, and each stratum and component within a row of its share."""
    size = int(counts.sum())
    by_component = _round_to_sum(counts.sum(axis=1) * total, size, total)
    return np.array(
        [_round_to_sum(bands * total, size, quota) for bands, quota in zip(counts, by_component, strict=True)]
    )


def rows_by_stratum(stratum: Integers, counts: Integers) -> list[Integers]:
    """The positions in `stratum` of each stratum's rows, in rising order."""
    return np.split(np.argsort(stratum, kind="stable"), np.cumsum(counts)[:-1])


def _round_to_sum(numerators: Integers, denominator: int, total: int) -> Integers:
    """Rounds fractions down, then those with the largest remainders up until they sum to `total`."""
    rounded, remainders = np.divmod(numerators, denominator)
    rounded[np.argsort(-remainders, kind="stable")[: total - rounded.sum()]] += 1
    return rounded
