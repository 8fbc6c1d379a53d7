"""Names for the array types that pass between stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
ColumnValues = NDArray[Any]
"""One column: floats with NaN where a number is missing, or integer category codes with -1."""
