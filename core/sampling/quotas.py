"""How each part's count is shared out among the strata. A *cell* is one stratum of one part."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.support.arrays import Integers
from core.support.errors import InputError


@dataclass(frozen=True, eq=False)
class Cells:
    """The cells that have rows, in order of part and then of stratum."""

    of_row: Integers
    """(rows,) Each row's cell."""
    part: Integers
    """(cells,)"""
    stratum: Integers
    """(cells,)"""
    sizes: Integers
    """(cells,)"""

    def sum_by_part(self, values: Integers, parts: int) -> Integers:
        return np.bincount(self.part, values, parts).astype(np.int64)


def find_cells(part: Integers, stratum: Integers, strata: int) -> Cells:
    key = part.astype(np.int64) * strata + stratum
    sizes = np.bincount(key)
    occupied = np.flatnonzero(sizes)
    numbering = (np.cumsum(sizes > 0) - 1).astype(np.int32)
    return Cells(numbering[key], occupied // strata, occupied % strata, sizes[occupied])


def proportional_quotas(
    sizes: Integers, part: Integers, totals: Integers, random: np.random.Generator
) -> Integers:
    """Shares `totals[p]` among the cells of part p, in proportion to their `sizes`.

    This is systematic rounding (Madow, 1949). Every run of neighbouring cells, such as a component's bands,
    comes within a row of its share, and gets exactly its share on average. Rounding to the nearest would
    starve a rare stratum in each of many small parts.
    """
    part_sizes = np.bincount(part, sizes, len(totals)).astype(np.int64)
    stops = np.cumsum(sizes) - (np.cumsum(part_sizes) - part_sizes)[part]
    offset = random.integers(np.maximum(part_sizes, 1))[part]
    total, size = totals[part].astype(np.int64), np.maximum(part_sizes, 1)[part]
    return np.asarray((stops * total + offset) // size - ((stops - sizes) * total + offset) // size)


def classic_quotas(
    cells: Cells, totals: Integers, share: Fraction | None, random: np.random.Generator
) -> Integers:
    """Each cell's share, rounded down. Among several parts, one that this would empty keeps a row."""
    if share is None:
        part_sizes = cells.sum_by_part(cells.sizes, len(totals))
        quotas = cells.sizes * totals[cells.part] // part_sizes[cells.part]
    else:
        # Python's own integers, because a share's numerator can be huge.
        quotas = (cells.sizes.astype(object) * share.numerator // share.denominator).astype(np.int64)
        quotas[totals[cells.part] == 0] = 0
    if len(totals) == 1 and totals[0] and not quotas.any():
        raise InputError(
            "The classic method rounds each stratum down, and would keep none of these {size:,} rows. "
            "Keep more, or use the matched or random method.",
            size=int(cells.sizes.sum()),
        )
    emptied = (totals > 0) & (cells.sum_by_part(quotas, len(totals)) == 0)
    return np.asarray(quotas + proportional_quotas(cells.sizes, cells.part, emptied.astype(int), random))
