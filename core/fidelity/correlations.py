"""The pair of number columns whose correlation changed most."""

import math
from dataclasses import dataclass
from itertools import batched

import numpy as np

from core.fidelity.columns import ColumnFidelity, NumberFidelity
from core.fidelity.energy import MEASURING
from core.support.arrays import Floats, Integers
from core.support.progress import Checkpoint, Progress
from core.support.scratch import spans
from core.support.threads import THREADS, parallel_map
from core.tables.table import Table

_CELLS_AT_ONCE = 2**19
_MOST_COLUMNS = 500
"""Of a wider table, the first so many are compared, since pairs grow with their square."""


@dataclass(frozen=True)
class CorrelationChange:
    first: str
    second: str
    before: float
    after: float

    @property
    def value(self) -> float:
        """The size of the change."""
        return abs(self.after - self.before)


def largest_correlation_change(
    table: Table,
    compared: list[ColumnFidelity],
    rows: Integers,
    kept: Integers,
    weights: Floats | None,
    checkpoint: Checkpoint,
) -> CorrelationChange | None:
    varying = [
        column
        for column in compared
        if isinstance(column, NumberFidelity)
        and 0 < column.variance_before < math.inf
        and 0 < column.variance_after < math.inf
    ][:_MOST_COLUMNS]
    if len(varying) < 2:
        return None
    sources = [table.column(column.name).numbers for column in varying]
    step = max(2048, _CELLS_AT_ONCE // len(varying))

    def correlations(among: Integers, weights: Floats | None) -> Floats:
        """Each pair over the rows that have both values, as spreadsheets do."""

        def totals(span: slice) -> tuple[Floats, ...]:
            checkpoint(Progress(MEASURING))
            scores = np.array([values[among[span]] for values in sources if values is not None])
            scores -= [[column.mean_before] for column in varying]
            scores *= [[column.variance_before**-0.5] for column in varying]
            # One row of ones stands for every column when nothing is missing.
            present = np.ones((1, scores.shape[1]))
            if not (finite := np.isfinite(scores)).all():
                present, scores[~finite] = finite.astype(float), 0
            masses, weighted = (
                each if weights is None else each * weights[span] for each in (present, scores)
            )
            return present @ masses.T, scores @ masses.T, scores**2 @ masses.T, scores @ weighted.T

        running = [np.zeros((1, 1))] * 4
        for some in batched(spans(len(among), step), 4 * THREADS, strict=False):
            for more in parallel_map(totals, some):
                running = list(map(np.add, running, more, strict=True))
        pairs, sums, squares, products = running
        spreads = pairs * squares - sums**2
        spreads[spreads <= 1e-12 * pairs * squares] = np.nan
        return np.asarray((pairs * products - sums * sums.T) / np.sqrt(spreads * spreads.T))

    before, after = correlations(rows, None), correlations(kept, weights)
    changes = np.abs(after - before)
    changes[np.tril_indices(len(varying))] = np.nan
    if np.isnan(changes).all():
        return None
    first, second = np.unravel_index(np.nanargmax(changes), changes.shape)
    return CorrelationChange(
        varying[first].name, varying[second].name, float(before[first, second]), float(after[first, second])
    )
