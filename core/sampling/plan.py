"""How many rows to keep, where, and which of them are settled already."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.support.arrays import Flags, Integers


@dataclass(frozen=True, eq=False)
class Plan:
    """A *part* is a set of rows with a count of its own, such as a site or a band of a score."""

    rows: Integers
    """(parts,) The exact count to keep in each part, from its fixed rows to all its rows."""
    part: Integers | None = None
    """(rows,) Each row's part, from 0. `None` puts all rows in one."""
    fixed: Flags | None = None
    """(rows,) Rows that are kept regardless, and count towards their part."""
    share: Fraction | None = None
    """What `classic` multiplies each stratum by. `None` stands for each part's count over its size."""

    def part_of_each(self, size: int) -> Integers:
        return np.broadcast_to(np.int8(0), size) if self.part is None else self.part
