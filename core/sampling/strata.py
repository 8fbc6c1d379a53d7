"""Strata: the rows of one component in one band of its posterior."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.support.arrays import Floats, Integers
from core.support.scratch import spans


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
    band, stratum = np.zeros(len(posterior), np.int8), np.empty(len(posterior), np.int16)
    counts = np.zeros(components * bands, np.int64)
    for span in spans(len(posterior)):
        for edge in edges:
            band[span] += posterior[span] > edge
        stratum[span] = component[span] * np.int16(bands) + band[span]
        counts += np.bincount(stratum[span], minlength=len(counts))
    return Strata(stratum, band, tuple(edges), counts.reshape(components, bands))
