"""How each part's count is shared out among the strata. A *cell* is one stratum of one part."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.sampling.distances import kernel
from core.support.arrays import Flags, Floats, Integers
from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.support.scratch import spans

CHOOSING = Message("Choosing rows…")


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

    def sum_by_part(self, values: Integers, parts: int = 0) -> Integers:
        return np.bincount(self.part, values, parts).astype(np.int64)

    def count(self, flags: Flags) -> Integers:
        """The flagged rows in each cell."""
        counts = np.zeros(len(self.sizes), np.int64)
        for span in spans(len(flags)):
            counts += np.bincount(self.of_row[span][flags[span]], minlength=len(counts))
        return counts


def find_cells(part: Integers, stratum: Integers, strata: int, checkpoint: Checkpoint = unwatched) -> Cells:
    sizes = np.zeros((int(part.max(initial=0)) + 1) * strata, np.int64)
    of_row = np.empty(len(part), np.int32)
    for span in spans(len(part)):
        checkpoint(Progress(CHOOSING))
        of_row[span] = part[span].astype(np.int32) * strata + stratum[span]
        sizes += np.bincount(of_row[span], minlength=len(sizes))
    numbering = (np.cumsum(sizes > 0) - 1).astype(np.int32)
    for span in spans(len(part)):
        checkpoint(Progress(CHOOSING))
        of_row[span] = numbering[of_row[span]]
    occupied = np.flatnonzero(sizes)
    return Cells(
        of_row, (occupied // strata).astype(np.int32), (occupied % strata).astype(np.int16), sizes[occupied]
    )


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
        part_sizes = cells.sum_by_part(cells.sizes)
        quotas = cells.sizes * totals[cells.part] // part_sizes[cells.part]
    else:
        # Python's own integers, because a share's numerator can be huge.
        quotas = (cells.sizes.astype(object) * share.numerator // share.denominator).astype(np.int64)
        quotas[totals[cells.part] == 0] = 0
    if len(totals) == 1 and totals[0] and not quotas.any():
        raise InputError(
            "The classic method rounds each stratum down, and would keep none of these {size:,} rows. "
            "Keep more, or use another method.",
            size=int(cells.sizes.sum()),
        )
    emptied = (totals > 0) & (cells.sum_by_part(quotas, len(totals)) == 0)
    return np.asarray(quotas + proportional_quotas(cells.sizes, cells.part, emptied.astype(int), random))


class EvenSpread:
    """Systematic sampling: flags each cell's quota at even steps through its rows, in the order they come."""

    def __init__(self, sizes: Integers, quotas: Integers, random: np.random.Generator) -> None:
        self._sizes, self._quotas = sizes, quotas
        self._carried = random.integers(np.maximum(sizes, 1))

    def over(self, cell: Integers) -> Flags:
        """The next rows' flags, given their cells."""
        flags = np.empty(len(cell), bool)
        _step_through(cell.astype(np.int32, copy=False), self._sizes, self._quotas, self._carried, flags)
        return flags


def draw_at_random(
    cells: Cells, quotas: Integers, random: np.random.Generator, checkpoint: Checkpoint
) -> Flags:
    """Every set of rows that fills the quotas is equally likely. One pass, by Knuth's Algorithm S."""
    kept, unseen, wanted = np.empty(len(cells.of_row), bool), cells.sizes.copy(), quotas.copy()
    for span in spans(len(kept)):
        checkpoint(Progress(CHOOSING, span.start / len(kept)))
        _select(cells.of_row[span], random.random(len(kept[span])), unseen, wanted, kept[span])
    return kept


@kernel
def _step_through(cell: Integers, sizes: Integers, quotas: Integers, carried: Integers, flags: Flags) -> None:
    for row in range(len(cell)):
        total = carried[cell[row]] + quotas[cell[row]]
        flags[row] = total >= sizes[cell[row]]
        carried[cell[row]] = total - flags[row] * sizes[cell[row]]


@kernel
def _select(cell: Integers, draws: Floats, unseen: Integers, wanted: Integers, kept: Flags) -> None:
    for row in range(len(cell)):
        kept[row] = draws[row] * unseen[cell[row]] < wanted[cell[row]]
        unseen[cell[row]] -= 1
        wanted[cell[row]] -= kept[row]
