"""From a file, pasted cells or a frame to a `Table`. A file's format is told from its bytes, not its name."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from core.settings.declarations import DEFAULTS, Settings
from core.support import scratch
from core.support.errors import Cancelled, InputError
from core.support.messages import Message, Note, Remedy, quoted
from core.support.progress import Checkpoint, unwatched
from core.tables.inference.assembly import assemble
from core.tables.readers import loading
from core.tables.readers.archive import unzipped
from core.tables.readers.arff import is_arff, read_arff
from core.tables.readers.delimited import read_delimited
from core.tables.readers.feather import read_feather
from core.tables.readers.libsvm import read_libsvm
from core.tables.readers.matlab import matlab_variables
from core.tables.readers.numpy_files import numpy_variables
from core.tables.readers.parquet import read_parquet
from core.tables.readers.r_files import r_variables
from core.tables.readers.sheets import open_book
from core.tables.readers.signatures import format_of
from core.tables.readers.statistics import read_statistics
from core.tables.readers.variable_columns import read_variables
from core.tables.readers.variables import Variable, usable
from core.tables.readers.workbook import read_workbook
from core.tables.table import Grid, Source, Table, grid_of
from core.tables.text.store import TextStore
from core.tables.waiting import run_cancellably

PREVIEW_ROWS = 200
_MARKUP = re.compile(
    rb'\s*(?:<(?:\?xml|!doctype|html|table|meta|head)\b|%PDF-|\{\\rtf|\[?\s*\{\s*"[^"]*"\s*:)', re.IGNORECASE
)


@dataclass(frozen=True)
class ImportChoices:
    format: Message
    settings: tuple[str, ...]
    """The names of the import settings that apply to this format."""
    sheets: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()


_FORMATS = {
    ".csv": ImportChoices(
        Message("Delimited text"), ("encoding", "separator", "decimal", "header", "skip_rows")
    ),
    ".arff": ImportChoices(Message("ARFF or KEEL"), ("encoding",)),
    ".xlsx": ImportChoices(Message("Excel workbook"), ("sheet", "header", "skip_rows", "decimal")),
    ".mat": ImportChoices(Message("MATLAB file"), ("variables",)),
    ".npz": ImportChoices(Message("NumPy array"), ("variables",)),
    ".rds": ImportChoices(Message("R file"), ("variables",)),
    ".parquet": ImportChoices(Message("Parquet file"), ()),
    ".feather": ImportChoices(Message("Feather file"), ()),
    ".libsvm": ImportChoices(Message("LIBSVM file"), ()),
    ".sav": ImportChoices(Message("SPSS file"), ("encoding",)),
    ".por": ImportChoices(Message("SPSS file"), ()),
    ".dta": ImportChoices(Message("Stata file"), ("encoding",)),
    ".sas7bdat": ImportChoices(Message("SAS file"), ("encoding",)),
    ".xpt": ImportChoices(Message("SAS file"), ("encoding",)),
}
_WITH_VARIABLES = (".mat", ".npz", ".rds")


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Whatever a library makes of bad bytes, the user gets a plain message."""
    try:
        yield
    except InputError, Cancelled, ImportError, KeyboardInterrupt, SystemExit:
        raise
    except MemoryError:
        raise InputError("There is not enough memory to read “{name}”.", name=name) from None
    except PermissionError:
        raise InputError(
            "“{name}” cannot be opened: you lack permission, or another program has locked it.", name=name
        ) from None
    except BaseException as error:  # A panic in a Rust library is no Exception.
        raise InputError("“{name}” cannot be read. It is damaged, or was cut short.", name=name) from error


def _variables(path: Path, form: str, checkpoint: Checkpoint) -> AbstractContextManager[dict[str, Variable]]:
    if form == ".rds":
        return nullcontext(r_variables(path, checkpoint))
    return matlab_variables(path, checkpoint) if form == ".mat" else numpy_variables(path)


def _text_grid(
    decoded: loading.Decoded, settings: Settings, most_rows: int | None, checkpoint: Checkpoint
) -> Grid:
    if _MARKUP.match(decoded.text[decoded.start : decoded.start + 1024]):
        raise InputError(
            "The file is a web page, XML, JSON or a document, not a table that Gaussieve can read. "
            "Open it in a spreadsheet and save it as CSV or .xlsx."
        )
    read = read_arff if is_arff(decoded) else read_delimited
    grid = read(decoded, settings, most_rows, checkpoint)
    return replace(grid, notes=[*decoded.notes, *grid.notes])


def _binary_grid(
    path: Path, form: str, settings: Settings, most_rows: int | None, checkpoint: Checkpoint
) -> Grid:
    if form in _WITH_VARIABLES:
        with _variables(path, form, checkpoint) as variables:
            return read_variables(variables, form, settings, most_rows, checkpoint)
    if form == ".xlsx":
        return read_workbook(path, settings, most_rows, checkpoint)
    if form == ".parquet":
        return read_parquet(path, most_rows, checkpoint)
    if read := {".feather": read_feather, ".libsvm": read_libsvm}.get(form):
        return read(path, most_rows, checkpoint)
    return read_statistics(path, form, settings, most_rows, checkpoint)


def _from_archive(
    read: Callable[[Path, Settings, Checkpoint], Table],
    path: Path,
    settings: Settings,
    checkpoint: Checkpoint,
) -> Table:
    """The setting `sheet` can name one of its files."""
    with unzipped(path, settings.sheet, checkpoint) as (file, name, others):
        table = read(file, replace(settings, sheet=None) if settings.sheet == name else settings, checkpoint)
    if others and settings.sheet != name:
        message = Message(
            "“{name}” was read. The archive also has {others}.", name=name, others=quoted(others)
        )
        remedy = Remedy(Message("Read “{name}”", name=others[0]), {"sheet": others[0]})
        table = replace(table, notes=(Note(message, remedy, needs_decision=True), *table.notes))
    detected = {**table.detected, "sheet": name} if settings.sheet == name else table.detected
    return replace(
        table, source=Source(path.name, path.absolute(), loading.file_checksum(path)), detected=detected
    )


def read_table(path: Path, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched) -> Table:
    with explained(path.name), scratch.bounded(settings.memory):
        form = format_of(path)
        if form == ".zip":
            return _from_archive(read_table, path, settings, checkpoint)
        if form == ".csv":
            decoded, checksum = loading.read_text(path, settings.encoding, checkpoint)
            grid = _text_grid(decoded, settings, None, checkpoint)
        else:
            with loading.unchanged(path):
                grid = _binary_grid(path, form, settings, None, checkpoint)
                checksum = run_cancellably(partial(loading.file_checksum, path), checkpoint, 0.9)
        return assemble(Source(path.name, path.absolute(), checksum), grid, settings, checkpoint)


def _pasted(text: str, settings: Settings, most_rows: int | None, checkpoint: Checkpoint) -> Table:
    name = str(Message("Pasted cells"))
    if not text.strip():
        raise InputError("There are no cells to paste. Copy some from a spreadsheet first.")
    with explained(name):
        data = text.removeprefix("\ufeff").encode(errors="replace")
        grid = _text_grid(loading.Decoded(data, "utf-8", 0), settings, most_rows, checkpoint)
        assert isinstance(grid.store, TextStore)
        grid = replace(grid, store=replace(grid.store, spelling=None))
        return assemble(Source(name, None, hashlib.sha256(data).hexdigest()), grid, settings, checkpoint)


def read_pasted(text: str, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched) -> Table:
    return _pasted(text, settings, None, checkpoint)


def table_from_frame(name: str, frame: pl.DataFrame, settings: Settings = DEFAULTS) -> Table:
    digest = hashlib.sha256(repr(frame.columns).encode())
    for cells in frame:
        digest.update(
            cells.to_numpy().tobytes() if cells.dtype.is_float() else repr(cells.to_list()).encode()
        )
    grid = grid_of(frame.get_columns(), frame.columns)
    return assemble(Source(name, None, digest.hexdigest()), grid, settings, unwatched)


def _decoded_head(path: Path, encoding: str | None, checkpoint: Checkpoint) -> loading.Decoded:
    head = loading.read_head(path, loading.HEAD_BYTES)
    return loading.decode(head, path.name, encoding, len(head) < loading.HEAD_BYTES, checkpoint)


def preview_table(
    origin: Path | str, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched
) -> Table:
    """The first rows of a file, or of pasted text. A file's checksum is left empty."""
    if isinstance(origin, str):
        return _pasted(origin, settings, PREVIEW_ROWS, checkpoint)
    with explained(origin.name):
        form = format_of(origin)
        if form == ".zip":
            return _from_archive(preview_table, origin, settings, checkpoint)
        if form == ".csv":
            decoded = _decoded_head(origin, settings.encoding, checkpoint)
            grid = _text_grid(decoded, settings, PREVIEW_ROWS, checkpoint)
        else:
            grid = _binary_grid(origin, form, settings, PREVIEW_ROWS, checkpoint)
        return assemble(Source(origin.name, origin.absolute(), ""), grid, settings, checkpoint)


def import_choices(origin: Path | str) -> ImportChoices:
    """What the import dialog offers for a file or pasted text, even one that cannot be read."""
    if isinstance(origin, str):
        return ImportChoices(Message("Pasted cells"), _FORMATS[".csv"].settings[1:])
    form = ".csv"
    with suppress(InputError), explained(origin.name):
        form = format_of(origin)
        if form == ".zip":
            form = ".csv"
            with unzipped(origin, None, unwatched) as (file, name, others):
                inner = import_choices(file)
            settings = tuple(dict.fromkeys(("sheet", *inner.settings)))
            return (
                replace(inner, settings=settings, sheets=(name, *others, *inner.sheets)) if others else inner
            )
        if form == ".csv" and is_arff(_decoded_head(origin, None, unwatched)):
            form = ".arff"
        if form == ".xlsx":
            return replace(_FORMATS[form], sheets=tuple(open_book(origin, 1, unwatched).names))
        if form in _WITH_VARIABLES:
            with _variables(origin, form, unwatched) as variables:
                return replace(_FORMATS[form], variables=tuple(usable(variables)))
    return _FORMATS[form]
