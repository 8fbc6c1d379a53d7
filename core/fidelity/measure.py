"""Did the data keep its shape? One sentence, and the figures behind it."""

import math
from dataclasses import dataclass

import numpy as np

from core.fidelity.columns import CategoryFidelity, ColumnFidelity, NumberFidelity, compare_column
from core.fidelity.energy import MEASURING, Closeness, measure_closeness
from core.sampling.space import Space
from core.support.arrays import Flags, Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.support.threads import parallel_map
from core.tables.table import Table

__all__ = [
    "CategoryFidelity",
    "ColumnFidelity",
    "CorrelationChange",
    "Fidelity",
    "NumberFidelity",
    "measure_fidelity",
]

_CELLS_AT_ONCE = 1 << 19
_SMALLEST_GAIN = 1.05
_LARGEST_STATED_GAIN = 1000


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


@dataclass(frozen=True, eq=False)
class Fidelity:
    verdict: Message
    closeness: float
    """A uniform random sample's expected energy distance over this sample's: above 1 is better than random.
    Infinite for a perfect match, and 1 when there is nothing to compare."""
    largest_correlation_change: CorrelationChange | None
    columns: tuple[ColumnFidelity, ...]
    """Worst first."""


def measure_fidelity(
    table: Table,
    columns: tuple[str, ...],
    rows: Integers,
    positions: Integers,
    space: Space,
    seed: int,
    checkpoint: Checkpoint = unwatched,
) -> Fidelity:
    """Compares the table's `rows` with those at `positions` among them, each kept row counting equally."""
    kept = np.zeros(len(rows), bool)
    kept[positions] = True

    def compare(name: str) -> ColumnFidelity | None:
        checkpoint(Progress(MEASURING))
        return compare_column(table.column(name), rows, positions)

    compared = [column for column in parallel_map(compare, columns) if column]
    closeness = measure_closeness(space.points, kept, seed, checkpoint)
    return Fidelity(
        verdict=_verdict(closeness, everything_kept=len(positions) == len(rows)),
        closeness=closeness.ratio if closeness else 1.0,
        largest_correlation_change=_largest_correlation_change(table, compared, rows, kept, checkpoint),
        columns=tuple(sorted(compared, key=lambda column: -column.departure)),
    )


def _verdict(closeness: Closeness | None, everything_kept: bool) -> Message:
    if everything_kept:
        return Message("Every row is kept, so the sample is the original.")
    if closeness is None:
        return Message(
            "These rows do not differ in the chosen columns, so any sample is as close as another."
        )
    ratio, (unlucky, lucky) = closeness.ratio, closeness.chance
    if ratio < min(unlucky, 1 / _SMALLEST_GAIN):
        return Message("This sample is further from the original than a random sample of the same size.")
    if ratio < _SMALLEST_GAIN:
        return Message("This sample is no closer to the original than a random sample of the same size.")
    times = f"{ratio:.1f}" if ratio < 9.95 else f"{float(f'{ratio:.2g}'):.0f}"
    if ratio <= lucky:
        return Message(
            "This sample is {times}× closer to the original than a random sample of the same size, "
            "which could be chance.",
            times=times,
        )
    if ratio > _LARGEST_STATED_GAIN:
        return Message(
            "This sample is over {times:,}× closer to the original than a random sample of the same size.",
            times=_LARGEST_STATED_GAIN,
        )
    return Message(
        "This sample is {times}× closer to the original than a random sample of the same size.", times=times
    )


def _largest_correlation_change(
    table: Table, compared: list[ColumnFidelity], rows: Integers, kept: Flags, checkpoint: Checkpoint
) -> CorrelationChange | None:
    varying = [
        column
        for column in compared
        if isinstance(column, NumberFidelity)
        and 0 < column.variance_before < math.inf
        and 0 < column.variance_after < math.inf
    ]
    if len(varying) < 2:
        return None
    sources = [table.column(column.name).numbers for column in varying]
    step = max(2048, _CELLS_AT_ONCE // len(varying))

    def correlations(among: Integers) -> Floats:
        """Each pair over the rows that have both values, as spreadsheets do."""
        pairs = sums = squares = np.zeros((1, 1))
        products = np.zeros((len(varying), len(varying)))
        for start in range(0, len(among), step):
            checkpoint(Progress(MEASURING))
            scores = np.array(
                [values[among[start : start + step]] for values in sources if values is not None]
            )
            scores -= [[column.mean_before] for column in varying]
            scores /= [[math.sqrt(column.variance_before)] for column in varying]
            finite = np.isfinite(scores)
            # One row of ones stands for every column when nothing is missing.
            present = np.ones((1, scores.shape[1])) if finite.all() else finite.astype(float)
            scores[~finite] = 0
            pairs = pairs + present @ present.T
            sums = sums + scores @ present.T
            squares = squares + scores**2 @ present.T
            products += scores @ scores.T
        spreads = pairs * squares - sums**2
        spreads[spreads <= 1e-12 * pairs * squares] = np.nan
        return np.asarray((pairs * products - sums * sums.T) / np.sqrt(spreads * spreads.T))

    before, after = parallel_map(correlations, [rows, rows[kept]])
    changes = np.abs(after - before)
    changes[np.tril_indices(len(varying))] = np.nan
    if np.isnan(changes).all():
        return None
    first, second = np.unravel_index(np.nanargmax(changes), changes.shape)
    return CorrelationChange(
        varying[first].name, varying[second].name, float(before[first, second]), float(after[first, second])
    )
