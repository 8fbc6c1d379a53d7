"""The sheets of a workbook as rows of Python values: calamine reads .xlsx, and xlrd the older .xls.

Calamine reads .xls too, but a damaged one can make it end the process.
"""

import datetime
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.readers.sheet_sizes import Package
from core.tables.waiting import run_cancellably

OLE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    name: str
    height: int
    width: int
    rows: Iterator[list[Any]]
    """From the sheet's first row, with `None` for an empty cell. An error cell has its text as `value`."""


@dataclass(frozen=True)
class Book:
    names: list[str]
    hidden: set[str]
    load: Callable[[str], Sheet]
    has_cells: Callable[[str], bool]


def open_book(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Book:
    """With `most_rows`, the sheets may stop after that many."""
    with path.open("rb") as file:
        is_old = file.read(len(OLE)) == OLE
    return _old_book(path, checkpoint) if is_old else _zipped_book(path, most_rows, checkpoint)


def _zipped_book(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Book:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    limits.require_memory(2 * path.stat().st_size)
    package = Package(path.read_bytes())
    if most_rows is not None:
        package = package.shortened(most_rows)
    book = run_cancellably(lambda: CalamineWorkbook.from_filelike(io.BytesIO(package.data)), checkpoint)

    def load(name: str) -> Sheet:
        package.require_room(name, checkpoint)
        sheet = run_cancellably(lambda: book.get_sheet_by_name(name, load_merged_cells=False), checkpoint)
        rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True) if sheet.start else iter(())
        return Sheet(name, sheet.height, sheet.width, rows)

    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    return Book(book.sheet_names, hidden, load, package.has_cells)


def _old_book(path: Path, checkpoint: Checkpoint) -> Book:
    import xlrd

    limits.require_memory(8 * path.stat().st_size)
    data = path.read_bytes()
    try:
        book = run_cancellably(
            lambda: xlrd.open_workbook(file_contents=data, logfile=io.StringIO()), checkpoint
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("The workbook has a password. Save a copy without one in Excel.") from None
        raise

    def value(kind: int, cell: Any) -> Any:
        if kind == xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                moment = xlrd.xldate_as_datetime(cell, book.datemode)
                return (
                    moment.time()
                    if cell < 1
                    else moment.date()
                    if moment.time() == datetime.time()
                    else moment
                )
        if kind == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell]
        return bool(cell) if kind == xlrd.XL_CELL_BOOLEAN else None if cell == "" else cell

    def load(name: str) -> Sheet:
        sheet = book.sheet_by_name(name)
        rows = (
            list(map(value, sheet.row_types(row), sheet.row_values(row), strict=False))
            for row in range(sheet.nrows)
        )
        return Sheet(name, sheet.nrows, sheet.ncols, rows)

    hidden = {sheet.name for sheet in book.sheets() if sheet.visibility}
    return Book(book.sheet_names(), hidden, load, lambda name: bool(book.sheet_by_name(name).nrows))
