"""How many of the original's rows each kept row stands for."""

import numpy as np

from core.sampling.quotas import Cells
from core.support.arrays import Floats, Integers

_RAKING_ROUNDS = 8


def cell_weights(cells: Cells, kept: Integers, shape: tuple[int, ...]) -> Floats:
    """The weight of a kept row in each cell, given each cell's `kept` count and components × bands.

    A kept row stands for itself and some removed rows. Those are raked (Deming and Stephan, 1940) so that
    the strata come near their original sizes, and then every part that keeps a row has exactly its own.
    With one part, the weight is a stratum's rows before over those after.
    """
    parts, strata = int(cells.part.max(initial=0)) + 1, int(np.prod(shape))
    removed_by_part = np.bincount(cells.part, cells.sizes - kept, parts)
    is_thinned = ((np.bincount(cells.part, kept, parts) > 0) & (removed_by_part > 0))[cells.part]
    before = np.bincount(cells.stratum, cells.sizes * is_thinned, strata).reshape(shape)
    after = np.bincount(cells.stratum, kept * is_thinned, strata).reshape(shape)
    removed_by_stratum = (_sizes_stood_for(before, after) - after).ravel()

    def scaled(removed: Floats, by: Integers, totals: Floats) -> Floats:
        sums = np.bincount(by, removed, len(totals))
        return np.asarray(removed * (totals / np.where(sums > 0, sums, 1))[by])

    removed = scaled(kept.astype(float), cells.part, removed_by_part)
    for _ in range(_RAKING_ROUNDS):
        # The trace leaves a part something to scale when all its kept rows are in strata that lost none.
        removed = scaled(removed, cells.stratum, removed_by_stratum) + 1e-12 * kept * is_thinned
        removed = scaled(removed, cells.part, removed_by_part)
    return np.asarray(1 + removed / np.maximum(kept, 1))


def _sizes_stood_for(before: Floats, after: Floats) -> Floats:
    """The rows of a stratum that keeps none go to the rest of its component, or failing that to all."""
    sizes = np.where(after > 0, before, 0)
    sizes *= before.sum(axis=1, keepdims=True) / np.maximum(sizes.sum(axis=1, keepdims=True), 1)
    return np.asarray(sizes * before.sum() / max(sizes.sum(), 1))
