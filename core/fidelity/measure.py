"""Did the data keep its shape? One sentence, and the figures behind it."""

from dataclasses import dataclass

from core.fidelity.columns import (
    MOST_EXACT_ROWS,
    CategoryFidelity,
    ColumnFidelity,
    NumberFidelity,
    compare_column,
)
from core.fidelity.correlations import CorrelationChange, largest_correlation_change
from core.fidelity.energy import MEASURING, Closeness, measure_closeness
from core.sampling.space import Space
from core.support.arrays import Floats, Integers
from core.support.messages import Message, quoted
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

_SMALLEST_GAIN = 1.05
_LARGEST_STATED_GAIN = 1000


@dataclass(frozen=True, eq=False)
class Fidelity:
    verdict: Message
    closeness: float
    """A uniform random sample's expected energy distance over this sample's: above 1 is better than random.
    Infinite for a perfect match, and 1 when there is nothing to compare."""
    largest_correlation_change: CorrelationChange | None
    columns: tuple[ColumnFidelity, ...]
    """Worst first."""
    is_weighted: bool
    """Each kept row counts as the rows that it stands for."""
    is_estimated: bool
    """The table is so long that KS distances are taken at some thousands of values, and not at all."""

    @property
    def flagged(self) -> tuple[ColumnFidelity, ...]:
        """The columns that have a warning."""
        return tuple(column for column in self.columns if column.warning)


def measure_fidelity(
    table: Table,
    columns: tuple[str, ...],
    rows: Integers,
    positions: Integers,
    space: Space,
    seed: int,
    checkpoint: Checkpoint = unwatched,
    weights: Floats | None = None,
) -> Fidelity:
    """Compares the table's `rows` with those at `positions` among them, which count equally or by weight."""

    def compare(name: str) -> ColumnFidelity | None:
        return compare_column(
            table.column(name), rows, positions, weights, lambda: checkpoint(Progress(MEASURING))
        )

    compared = [column for column in parallel_map(compare, columns) if column]
    ranked = sorted(
        compared, key=lambda column: (not column.is_worse_than_random, not column.warning, -column.departure)
    )
    closeness = measure_closeness(space.points, positions, weights, seed, checkpoint)
    change = largest_correlation_change(table, compared, rows, rows[positions], weights, checkpoint)
    verdict = _overall(closeness, everything_kept=len(positions) == len(rows))
    if worse := [column.name for column in ranked if column.is_worse_than_random]:
        verdict = Message(
            "{verdict} It is clearly worse than a random sample on {count:column|columns} {names}.",
            verdict=verdict,
            count=len(worse),
            names=quoted(worse, 3),
        )
    if weights is not None and len(positions) < len(rows):
        verdict = Message("Measured with its weights: {verdict}", verdict=verdict)
    return Fidelity(
        verdict=verdict,
        closeness=closeness.ratio if closeness else 1.0,
        largest_correlation_change=change,
        columns=tuple(ranked),
        is_weighted=weights is not None,
        is_estimated=len(rows) > MOST_EXACT_ROWS,
    )


def _overall(closeness: Closeness | None, everything_kept: bool) -> Message:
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
