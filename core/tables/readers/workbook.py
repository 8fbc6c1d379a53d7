"""Excel workbooks: the sheet to read, and its columns."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import ImportChoiceError
from core.support.messages import Message, Note, Remedy, quoted
from core.support.progress import Checkpoint
from core.tables.inference import numbers
from core.tables.inference.columns import to_text
from core.tables.inference.layout import HEAD_ROWS, Row, find_layout, no_rows
from core.tables.readers.sheets import Book, Sheet, open_book
from core.tables.table import Grid, closest, grid_of
from core.tables.waiting import report

_BATCH_CELLS = 50_000
_MOST_NOTES_ROWS = 12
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


def _choose(book: Book, settings: Settings) -> Sheet:
    """The sheet asked for, or else the first that looks like a table rather than a few notes."""
    if settings.sheet is not None:
        if (name := closest(settings.sheet, book.names)) is None:
            raise ImportChoiceError(
                "There is no sheet “{name}”. The sheets are {names}.",
                name=settings.sheet,
                names=quoted(book.names, 12),
            )
        return book.load(name)
    small = []
    for name in [name for name in book.names if name not in book.hidden] or book.names:
        sheet = book.load(name)
        if sheet.height > _MOST_NOTES_ROWS and sheet.width > 1:
            return sheet
        small.append(sheet)
    return max(small, key=lambda sheet: sheet.height * sheet.width)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).lower()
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
    for line, cells in islice(enumerate(sheet.rows), skipped, None):
        for cell in cells:
            if cell is not None and (type(cell) is not str or cell.strip()):
                yield line, cells
                break


def read_workbook(path: Path, settings: Settings, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    book = open_book(path, most_rows and (settings.skip_rows or 0) + most_rows + HEAD_ROWS, checkpoint)
    sheet = _choose(book, settings)
    others = [name for name in book.names if name != sheet.name]
    limits.require_shape(sheet.height, sheet.width)
    rows = _filled_rows(sheet, settings.skip_rows or 0)
    head = list(islice(rows, HEAD_ROWS))
    texts = [Row(line, [_text(cell) for cell in cells]) for line, cells in head]
    layout = find_layout(texts, settings) if head else None
    if layout is None or layout.data == len(head):
        if others and (settings.sheet or head):
            raise ImportChoiceError(
                "Sheet “{name}” has no rows of data. Choose another sheet.", name=sheet.name
            )
        raise no_rows(settings)
    body = (cells for _, cells in islice(chain(head[layout.data :], rows), most_rows))
    batches: list[list[pl.Series]] = []
    size = max(200, _BATCH_CELLS // sheet.width)
    while batch := list(islice(body, size)):
        report(checkpoint, 0.6 + 0.3 * min(1, len(batches) * size / sheet.height))
        batches.append([_series(cells) for cells in zip(*batch, strict=True)])
    columns = [_joined(list(parts)) for parts in zip(*batches, strict=True)]
    headings = texts[layout.start].cells if layout.header else [None] * len(columns)
    used = [at for at, cells in enumerate(columns) if headings[at] or cells.null_count() < len(cells)]
    notes = layout.notes
    if settings.sheet is None and (unread := [name for name in others if book.has_cells(name)]):
        message = Message(
            "Sheet “{name}” was read. The workbook also has {others}.", name=sheet.name, others=quoted(unread)
        )
        notes.append(
            Note(message, Remedy(Message("Use sheet “{name}”", name=unread[0]), {"sheet": unread[0]}))
        )
    written = (cell for _, cells in head[layout.data :][:50] for cell in cells if isinstance(cell, str))
    decimal = settings.decimal or numbers.evident_decimal(written)
    detected = {
        "sheet": sheet.name,
        "header": layout.header,
        "skip_rows": texts[layout.start].line if settings.skip_rows is None else settings.skip_rows,
        "decimal": decimal or ".",
    }
    kept = [columns[at] for at in used], [headings[at] for at in used]
    return grid_of(*kept, detected=detected, notes=notes, decimal=decimal)
