"""Names for the array types that pass between stages, and a sort for long ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
ColumnValues = NDArray[Any]
"""One column: floats with NaN where a number is missing, or integer category codes with -1."""


def stable_order(keys: NDArray[Any]) -> Integers:
    """`argsort(kind="stable")` for keys without NaN, but quicker, and with no buffer that NumPy hides."""
    order = np.argsort(keys)
    ordered = keys[order]
    ranks = np.zeros(len(keys), np.int64)
    ranks[1:] = ordered[1:] != ordered[:-1]
    np.cumsum(ranks, out=ranks)
    ranks <<= 32
    ranks |= order
    ranks.sort()
    ranks &= 2**32 - 1
    return ranks
