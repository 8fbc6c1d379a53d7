"""The sheets of a workbook as rows of Python values: calamine reads .xlsx, and xlrd the older .xls.

Calamine reads .xls too, but a damaged one can make it end the process.
"""

import datetime
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.readers.sheet_sizes import Package
from core.tables.waiting import run_cancellably

_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]", re.IGNORECASE)
"""The number format of a duration, such as [h]:mm:ss."""


@dataclass(frozen=True)
class Sheet:
    name: str
    height: int
    width: int
    rows: Iterator[list[Any]]
    """From the sheet's first row, with `None` for an empty cell. An error cell has its text as `value`."""
    merged: Mapping[int, list[tuple[int, int]]]
    """For each row in which merged cells begin: their places in that row, and their last rows."""


@dataclass(frozen=True)
class Book:
    names: list[str]
    hidden: set[str]
    load: Callable[[str], Sheet]
    has_cells: Callable[[str], bool]
    shortened: Callable[[int], Book]
    """The same book, with sheets that may stop after that many rows."""


def open_book(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Book:
    """With `most_rows`, the sheets may stop after that many."""
    with path.open("rb") as file:
        is_old = file.read(2) != b"PK"
    if is_old:
        return _old_book(path, checkpoint)
    limits.require_memory(2 * path.stat().st_size)
    package = Package(path.read_bytes())
    return _zipped_book(package if most_rows is None else package.shortened(most_rows), checkpoint)


def _by_row(corners: Iterable[tuple[int, int, int]], width: int) -> dict[int, list[tuple[int, int]]]:
    """From each merged range's first row, first column and last row."""
    merged: dict[int, list[tuple[int, int]]] = {}
    for first, column, last in corners:
        if last > first and 0 <= column < width:
            merged.setdefault(first, []).append((column, last))
    return merged


def _zipped_book(package: Package, checkpoint: Checkpoint) -> Book:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = run_cancellably(lambda: CalamineWorkbook.from_filelike(io.BytesIO(package.data)), checkpoint)

    def load(name: str) -> Sheet:
        # Looking for merged cells takes calamine a second pass.
        has_merges = package.inspect(name, checkpoint)
        sheet = run_cancellably(
            lambda: book.get_sheet_by_name(name, load_merged_cells=has_merges), checkpoint
        )
        rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True) if sheet.start else iter(())
        ranges, left = (has_merges and sheet.merged_cell_ranges) or (), sheet.start[1] if sheet.start else 0
        corners = ((first, column - left, last) for (first, column), (last, _) in ranges)
        return Sheet(name, sheet.height, sheet.width, rows, _by_row(corners, sheet.width))

    def shortened(rows: int) -> Book:
        return _zipped_book(package.shortened(rows), checkpoint)

    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    return Book(book.sheet_names, hidden, load, package.has_cells, shortened)


def _old_book(path: Path, checkpoint: Checkpoint) -> Book:
    import xlrd

    limits.require_memory(8 * path.stat().st_size)
    data = path.read_bytes()
    try:
        book = run_cancellably(
            lambda: xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), formatting_info=True),
            checkpoint,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("The workbook has a password. Save a copy without one in Excel.") from None
        raise

    durations = {
        style.xf_index
        for style in book.xf_list
        if style.format_key in book.format_map
        and _ELAPSED.search(book.format_map[style.format_key].format_str)
    }

    def value(cell: Any) -> Any:
        kind, content = cell.ctype, cell.value
        if kind in (xlrd.XL_CELL_DATE, xlrd.XL_CELL_NUMBER):
            with suppress(OverflowError):
                if cell.xf_index in durations:
                    return datetime.timedelta(milliseconds=round(content * 864e5))
                if kind == xlrd.XL_CELL_DATE and content >= 0:
                    moment = xlrd.xldate_as_datetime(content, book.datemode)
                    return moment.time() if content < 1 else moment if content % 1 else moment.date()
        if kind == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[content]
        return bool(content) if kind == xlrd.XL_CELL_BOOLEAN else None if content == "" else content

    def load(name: str) -> Sheet:
        sheet = book.sheet_by_name(name)
        corners = ((first, column, stop - 1) for first, stop, column, _ in sheet.merged_cells)
        rows = (list(map(value, cells)) for cells in sheet.get_rows())
        return Sheet(name, sheet.nrows, sheet.ncols, rows, _by_row(corners, sheet.ncols))

    def has_cells(name: str) -> bool:
        return any(cell is not None for cells in load(name).rows for cell in cells)

    hidden = {sheet.name for sheet in book.sheets() if sheet.visibility}
    whole = Book(book.sheet_names(), hidden, load, has_cells, lambda _: whole)
    return whole
