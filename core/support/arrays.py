"""Names for the array types that pass between stages, and sorts for long ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.support.scratch import spans

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
ColumnValues = NDArray[Any]
"""One column: floats with NaN where a number is missing, or integer category codes with -1."""


def positions_by_key(keys: Integers, count: int) -> list[Integers]:
    """Where each key under `count` stands, in rising order. NumPy sorts 16-bit keys by radix."""
    chunks = [(span, np.bincount(keys[span], minlength=count)) for span in spans(len(keys))]
    totals = sum((sizes for _, sizes in chunks), np.zeros(count, np.int64))
    positions, free = np.empty(len(keys), np.int64), totals.cumsum() - totals
    for span, sizes in chunks:
        order = np.argsort(keys[span], kind="stable")
        order += span.start
        for key, some in enumerate(np.split(order, sizes.cumsum()[:-1])):
            positions[free[key] : free[key] + len(some)] = some
        free += sizes
    return np.split(positions, free[:-1])


def stable_order(keys: NDArray[Any]) -> Integers:
    """`argsort(kind="stable")` for keys without NaN, but quicker, and with no buffer that NumPy hides."""
    if keys.dtype.kind in "biu" and keys.itemsize < 4 and len(keys) <= 2**20:
        return np.argsort(keys, kind="stable")
    if keys.dtype.kind in "biu" and -(2**31) <= int(keys.min(initial=0)) <= int(keys.max(initial=0)) < 2**31:
        order, ranks = np.arange(len(keys)), keys.astype(np.int64)
    else:
        order, ranks = np.argsort(keys), np.zeros(len(keys), np.int64)
        ordered = keys[order]
        ranks[1:] = ordered[1:] != ordered[:-1]
        np.cumsum(ranks, out=ranks)
    ranks <<= 32
    ranks |= order
    ranks.sort()
    ranks &= 2**32 - 1
    return ranks
