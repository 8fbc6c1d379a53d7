"""The rows of one output file, served to a writer in batches."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, starmap

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.settings.declarations import DEFAULTS, Settings
from core.support import limits
from core.support.arrays import Integers
from core.support.messages import Message, Note
from core.support.progress import Checkpoint, Progress
from core.support.threads import THREADS, parallel_map
from core.tables.inference import numbers
from core.tables.table import Table
from core.tables.writers.exact_numbers import exact_numbers

_BATCH_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Excerpt:
    table: Table
    rows: Integers
    """Made rows come last, numbered on from the table's own."""
    added: Mapping[str, np.ndarray]
    """Under names that the table does not use."""
    checkpoint: Checkpoint
    settings: Settings = DEFAULTS
    made: pl.DataFrame | None = None
    notes: list[Note] = field(default_factory=list)
    """What the writer has to tell the user."""

    @property
    def real_count(self) -> int:
        return len(self.rows) - (0 if self.made is None else self.made.height)

    def is_made(self, span: slice) -> bool:
        """No batch mixes real rows with made ones."""
        return self.real_count <= span.start < len(self.rows)

    def cells(self, span: slice) -> pl.DataFrame:
        if self.made is not None and self.is_made(span):
            return self.made[self.rows[span] - self.table.row_count]
        return self.table.cells(self.rows[span])

    @cached_property
    def headings(self) -> list[str]:
        """As the file wrote them, repeats and blanks included."""
        return [each.name if each.heading is None else each.heading for each in self.table.columns] + [
            *self.added
        ]

    def report(self, fraction: float) -> None:
        self.checkpoint(Progress(Message("Writing the rows"), fraction))

    def batches[Result](self, work: Callable[[slice], Result]) -> Iterator[Result]:
        """The results of `work` on consecutive spans of the rows, a few at a time."""
        size = max(500, _BATCH_CELLS // len(self.headings))
        starts = [*range(0, self.real_count, size), *range(self.real_count, len(self.rows), size)] or [0]
        spans = list(starmap(slice, pairwise([*starts, len(self.rows)])))

        def watched(span: slice) -> Result:
            self.report(span.start / max(1, len(self.rows)))
            return work(span)

        for first in range(0, len(spans), 2 * THREADS):
            yield from parallel_map(watched, spans[first : first + 2 * THREADS])

    def added_columns(self, span: slice = slice(None)) -> list[pl.Series]:
        columns = []
        for name, values in self.added.items():
            if values.dtype.kind in "OU":
                columns.append(pl.Series(name, values[span].tolist(), pl.String))
            else:
                cells = pl.Series(name, np.ma.getdata(values[span]), nan_to_null=True)
                columns.append(cells.scatter(np.flatnonzero(np.ma.getmaskarray(values[span])), None))
        return columns

    def columns(self, span: slice, decimal_points: bool = True) -> list[pl.Series]:
        """The table's cells, with decimal commas respelled unless told otherwise."""
        return [
            numbers.with_decimal_point(cells)
            if decimal_points and column.decimal == "," and cells.dtype == pl.String
            else cells
            for column, cells in zip(self.table.columns, self.cells(span), strict=True)
        ]

    def typed_columns(self) -> list[pl.Series]:
        """Whole columns, for formats with one type to a column. Text becomes numbers if nothing is lost."""
        limits.require_memory(24 * len(self.rows) * len(self.headings))
        columns = pl.concat(self.batches(self.cells)).get_columns()

        def typed(at: int) -> pl.Series:
            self.report(1.0)
            column, cells = self.table.columns[at], columns[at]
            # A typed source has declared its text to be text.
            is_spelt = cells.dtype == pl.String and self.table.native is None and not column.strays
            return exact_numbers(cells, column.decimal) if is_spelt and column.kind is Kind.NUMBER else cells

        return parallel_map(typed, range(len(columns))) + self.added_columns()
