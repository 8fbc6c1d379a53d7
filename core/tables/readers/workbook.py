"""Excel workbooks: the sheet to read, and its columns."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from core.settings.declarations import Settings
from core.settings.notation import folded
from core.support import limits
from core.support.errors import ImportChoiceError
from core.support.messages import Message, Note, Remedy, quoted
from core.support.progress import Checkpoint
from core.tables.inference import numbers
from core.tables.inference.columns import to_text
from core.tables.inference.layout import HEAD_ROWS, Row, find_layout, no_rows, repeats_note
from core.tables.readers.sheets import Book, Sheet, open_book
from core.tables.table import Grid, closest, grid_of
from core.tables.waiting import report

_BATCH_CELLS = 50_000
_MOST_NOTES_ROWS = 12
_MOST_SUMMARY_ROWS = 50
_DTYPES: dict[frozenset[type], Any] = {
    frozenset(types): dtype
    for types, dtype in (
        ((), pl.Null),
        ((float,), pl.Float64),
        ((int,), pl.Float64),
        ((int, float), pl.Float64),
        ((bool,), pl.Boolean),
        ((str,), pl.String),
        ((datetime.date,), pl.Date),
        ((datetime.datetime,), pl.Datetime("us")),
        ((datetime.date, datetime.datetime), pl.Datetime("us")),
        ((datetime.time,), pl.Time),
        ((datetime.timedelta,), pl.Duration("us")),
    )
}


@dataclass(frozen=True)
class _Cells(Row):
    values: list[Any]


def _choose(book: Book, settings: Settings) -> str:
    """The sheet asked for, or else the first that holds a table rather than notes about another."""
    if settings.sheet is not None:
        if (name := closest(settings.sheet, book.names)) is None:
            raise ImportChoiceError(
                "There is no sheet “{name}”. The sheets are {names}.",
                name=settings.sheet,
                names=quoted(book.names, 12),
            )
        return name
    names = [name for name in book.names if name not in book.hidden and book.has_cells(name)] or book.names
    if len(names) == 1:
        return names[0]
    load = book.shortened(HEAD_ROWS).load
    heads = {name: [cells for _, cells in islice(_filled_rows(load(name), 0), HEAD_ROWS)] for name in names}
    sizes = {name: sum(map(len, rows)) for name, rows in heads.items()}
    largest = max(names, key=sizes.__getitem__)

    def is_data(name: str) -> bool:
        rows = heads[name]
        is_summary = len(rows) <= _MOST_SUMMARY_ROWS and 10 * sizes[name] < sizes[largest]
        is_code_book = any(_lists_columns(rows, heads[other]) for other in names if other != name)
        return len(rows) > _MOST_NOTES_ROWS and len(rows[0]) > 1 and not is_summary and not is_code_book

    return next(filter(is_data, names), largest)


def _lists_columns(rows: list[list[Any]], table: list[list[Any]]) -> bool:
    """Whether the rows are a code book: they name most of the table's columns, once or twice each."""
    counts = Counter(folded(cell) for cells in rows[1:] for cell in cells[:3] if isinstance(cell, str))
    return len(table) > _MOST_NOTES_ROWS and any(
        2 * sum(0 < counts[folded(str(cell))] < 3 for cell in set(cells)) > max(4, min(len(cells), len(rows)))
        for cells in table[:5]
        if cells not in rows[:5]
    )


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, datetime.timedelta):
        return str(to_text(pl.Series([cell]))[0])
    return "" if cell is None else str(getattr(cell, "value", cell))


def _series(cells: Sequence[Any]) -> pl.Series:
    types = frozenset(map(type, cells)) - {type(None)}
    if types == {datetime.date, datetime.datetime}:
        cells = [cell and datetime.datetime.fromisoformat(cell.isoformat()) for cell in cells]
    if dtype := _DTYPES.get(types):
        return pl.Series(cells, dtype=dtype, strict=False)
    return pl.Series([None if cell is None else _text(cell) for cell in cells], dtype=pl.String)


def _joined(parts: list[pl.Series]) -> pl.Series:
    dtypes = {part.dtype for part in parts} - {pl.Null()}
    if dtypes == {pl.Date(), pl.Datetime("us")}:
        dtypes = {pl.Datetime("us")}
    if len(dtypes) != 1:
        return pl.concat(map(to_text, parts), rechunk=True)
    (dtype,) = dtypes
    cells = pl.concat([part.cast(dtype) for part in parts], rechunk=True)
    # Excel has only floats, but shows whole ones as whole.
    is_whole = dtype == pl.Float64 and ((cells == cells.round()) & (cells.abs() < 2**53)).all()
    return cells.cast(pl.Int64) if is_whole else cells


def _filled_rows(sheet: Sheet, skipped: int) -> Iterator[tuple[int, list[Any]]]:
    """The rows that are not blank. A cell merged down a column gives its value to each row that it spans."""
    spanning: dict[int, tuple[int, Any]] = {}
    for line, cells in enumerate(sheet.rows):
        for cell in cells:
            if cell is not None and (type(cell) is not str or cell.strip()):
                break
        else:
            continue
        if sheet.merged:
            spanning = {at: (last, value) for at, (last, value) in spanning.items() if last >= line}
            spanning |= {at: (last, cells[at]) for at, last in sheet.merged.get(line, ())}
            for at, (_, value) in spanning.items():
                cells[at] = value
        if line >= skipped:
            yield line, cells


def read_workbook(path: Path, settings: Settings, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    book = open_book(path, most_rows and (settings.skip_rows or 0) + most_rows + HEAD_ROWS, checkpoint)
    sheet = book.load(_choose(book, settings))
    others = [name for name in book.names if name != sheet.name]
    limits.require_shape(sheet.height, sheet.width)
    rows = _filled_rows(sheet, settings.skip_rows or 0)
    head = [_Cells(line, list(map(_text, cells)), cells) for line, cells in islice(rows, HEAD_ROWS)]
    layout = find_layout(head, settings) if head else None
    if layout is None or not layout.body:
        if others and (settings.sheet or head):
            raise ImportChoiceError(
                "Sheet “{name}” has no rows of data. Choose another sheet.", name=sheet.name
            )
        raise no_rows(settings)
    body = islice(chain((row.values for row in layout.body), (cells for _, cells in rows)), most_rows)
    headers, repeats = [row.values for row in layout.recurring], 0
    batches: list[list[pl.Series]] = []
    size = max(200, _BATCH_CELLS // sheet.width)
    while batch := list(islice(body, size)):
        report(checkpoint, 0.6 + 0.3 * min(1, len(batches) * size / sheet.height))
        data = [cells for cells in batch if cells not in headers]
        repeats += len(batch) - len(data)
        batches += [[_series(cells) for cells in zip(*data, strict=True)]] * bool(data)
    columns = [_joined(list(parts)) for parts in zip(*batches, strict=True)]
    headings = layout.header.cells if layout.header else [None] * len(columns)
    used = [at for at, cells in enumerate(columns) if headings[at] or cells.null_count() < len(cells)]
    notes = layout.notes + [repeats_note(repeats)] * bool(repeats)
    if settings.sheet is None and (unread := [name for name in others if book.has_cells(name)]):
        message = Message(
            "Sheet “{name}” was read. The workbook also has {others}.", name=sheet.name, others=quoted(unread)
        )
        notes.append(
            Note(message, Remedy(Message("Use sheet “{name}”", name=unread[0]), {"sheet": unread[0]}))
        )
    written = (cell for row in layout.body[:50] for cell in row.values if isinstance(cell, str))
    decimal = settings.decimal or numbers.evident_decimal(written)
    detected = {
        "sheet": sheet.name,
        "header": layout.header is not None,
        "skip_rows": layout.first.line if settings.skip_rows is None else settings.skip_rows,
        "decimal": decimal or ".",
    }
    kept = [columns[at] for at in used], [headings[at] for at in used]
    return grid_of(*kept, detected=detected, notes=notes, decimal=decimal)
