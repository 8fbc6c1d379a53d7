"""The rows of one output file, served to a writer in batches."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.support import limits
from core.support.arrays import Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress
from core.support.threads import THREADS, parallel_map
from core.tables.inference import numbers
from core.tables.table import Table

Result = TypeVar("Result")

_BATCH_CELLS = 200_000
_WHOLE = r"^[-+]?\d{1,15}$"
# Leading zeros, digits that a float would drop, and units would be lost in a number.
_NOT_A_BARE_NUMBER = r"^[-+]?0\d|^\+\d{6,}$|^-?\d{16,}$|[$€£¥₹₩]|\d\s*[^\d\s.,)-]+$"


@dataclass(frozen=True, eq=False)
class Excerpt:
    table: Table
    rows: Integers
    added: Mapping[str, np.ndarray]
    """Under names that the table does not use."""
    checkpoint: Checkpoint

    @cached_property
    def headings(self) -> list[str]:
        """As the file wrote them, repeats and blanks included."""
        return [each.name if each.heading is None else each.heading for each in self.table.columns] + [
            *self.added
        ]

    def report(self, fraction: float) -> None:
        self.checkpoint(Progress(Message("Writing the rows"), fraction))

    def batches(self, work: Callable[[slice], Result]) -> Iterator[Result]:
        """The results of `work` on consecutive spans of the rows, a few at a time."""
        size = max(500, _BATCH_CELLS // len(self.headings))
        spans = [slice(start, start + size) for start in range(0, len(self.rows) or 1, size)]

        def watched(span: slice) -> Result:
            self.report(span.start / max(1, len(self.rows)))
            return work(span)

        for first in range(0, len(spans), 2 * THREADS):
            yield from parallel_map(watched, spans[first : first + 2 * THREADS])

    def added_columns(self, span: slice = slice(None)) -> list[pl.Series]:
        columns = []
        for name, values in self.added.items():
            cells = pl.Series(name, np.ma.getdata(values[span]), nan_to_null=True)
            columns.append(cells.scatter(np.flatnonzero(np.ma.getmaskarray(values[span])), None))
        return columns

    def columns(self, span: slice, decimal_points: bool = True) -> list[pl.Series]:
        """The table's cells, with decimal commas respelled unless told otherwise."""
        return [
            numbers.with_decimal_point(cells)
            if decimal_points and column.decimal == "," and cells.dtype == pl.String
            else cells
            for column, cells in zip(self.table.columns, self.table.cells(self.rows[span]), strict=True)
        ]

    def typed_columns(self) -> list[pl.Series]:
        """Whole columns, for formats with one type to a column. Text becomes numbers if nothing is lost."""
        limits.require_memory(24 * len(self.rows) * len(self.headings))
        schema = self.table.cells(self.rows[:0]).schema
        numeric = [
            column
            for column in self.table.columns
            if column.kind is Kind.NUMBER and schema[column.name] == pl.String and not column.strays
        ]

        def inspect(span: slice) -> list[tuple[bool, bool]]:
            frame = self.table.cells(self.rows[span])
            return [_spelling(frame.get_column(column.name)) for column in numeric]

        typed = {}
        if numeric:
            verdicts = np.all(list(self.batches(inspect)), axis=0)
            for column, (bare, whole) in zip(numeric, verdicts, strict=True):
                if bare and column.numbers is not None:
                    cells = pl.Series(column.name, column.numbers[self.rows], nan_to_null=True)
                    typed[column.name] = cells.cast(pl.Int64) if whole else cells
        if rest := [name for name in self.table.names if name not in typed]:

            def fetch(span: slice) -> pl.DataFrame:
                return pl.DataFrame(list(map(self.table.cells(self.rows[span]).get_column, rest)))

            typed |= pl.concat(self.batches(fetch)).to_dict()
        return [typed[name] for name in self.table.names] + self.added_columns()


def _spelling(cells: pl.Series) -> tuple[bool, bool]:
    """Whether these are all bare numbers, and whether they are all written as whole ones."""
    text = cells.str.strip_chars()
    whole = text.str.contains(_WHOLE) | text.is_in(list(numbers.SURELY_MISSING))
    return not text.str.contains(_NOT_A_BARE_NUMBER).any(), bool(whole.all())
