"""From a file, pasted cells or a frame to a `Table`. A file's format is told from its bytes, not its name."""

import hashlib
import re
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path

import polars as pl

from core.settings.declarations import DEFAULTS, Settings
from core.support import scratch
from core.support.errors import Cancelled, InputError
from core.support.messages import Message
from core.support.progress import Checkpoint, unwatched
from core.tables.inference.assembly import assemble
from core.tables.readers import loading
from core.tables.readers.arff import is_arff, read_arff
from core.tables.readers.delimited import read_delimited
from core.tables.readers.matlab import HDF5, matlab_variables
from core.tables.readers.numpy_files import numpy_variables
from core.tables.readers.parquet import read_parquet
from core.tables.readers.sheets import OLE, open_book
from core.tables.readers.variables import Variable, read_variables, usable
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


class _Format(Enum):
    TEXT = ImportChoices(
        Message("Delimited text"), ("encoding", "separator", "decimal", "header", "skip_rows")
    )
    ARFF = ImportChoices(Message("ARFF or KEEL"), ("encoding",))
    WORKBOOK = ImportChoices(Message("Excel workbook"), ("sheet", "header", "skip_rows", "decimal"))
    MATLAB = ImportChoices(Message("MATLAB file"), ("variables",))
    NUMPY = ImportChoices(Message("NumPy array"), ("variables",))
    PARQUET = ImportChoices(Message("Parquet file"), ())


_SIGNATURES = {
    b"PK\x03\x04": _Format.WORKBOOK,
    OLE: _Format.WORKBOOK,
    b"PAR1\x15": _Format.PARQUET,
    b"\x93NUMPY": _Format.NUMPY,
    b"MATLAB 5.0 MAT": _Format.MATLAB,
    b"MATLAB 7.3 MAT": _Format.MATLAB,
    HDF5: _Format.MATLAB,
}
_BINARY_SUFFIXES = {
    ".xlsx": _Format.WORKBOOK,
    ".parquet": _Format.PARQUET,
    ".npy": _Format.NUMPY,
    ".mat": _Format.MATLAB,
}


def _format_of(path: Path) -> _Format:
    if not path.exists():
        raise InputError("There is no file “{path}”.", path=str(path))
    if not path.is_file():
        raise InputError("“{path}” is a folder or a device, not a file.", path=str(path))
    head = loading.read_head(path, 1024)
    if not head:
        raise InputError("“{name}” is empty.", name=path.name)
    found = next((each for signature, each in _SIGNATURES.items() if head.startswith(signature)), None)
    if found and loading.is_packed(path):
        raise InputError(
            "“{name}” is compressed, and only text can be read that way. Unpack it first.", name=path.name
        )
    if found is _Format.WORKBOOK and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            found = _Format.NUMPY if all(name.endswith(".npy") for name in archive.namelist()) else found
    # The oldest MATLAB files have no signature. Text under one of these endings is read as text.
    if not found and b"\0\0" in head and not loading.is_packed(path):
        found = _BINARY_SUFFIXES.get(path.suffix.lower())
    return found or _Format.TEXT


@contextmanager
def _explained(name: str) -> Iterator[None]:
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


def _variables(path: Path, form: _Format) -> AbstractContextManager[dict[str, Variable]]:
    return matlab_variables(path) if form is _Format.MATLAB else numpy_variables(path)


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
    path: Path, form: _Format, settings: Settings, most_rows: int | None, checkpoint: Checkpoint
) -> Grid:
    if form is _Format.WORKBOOK:
        return read_workbook(path, settings, most_rows, checkpoint)
    if form is _Format.PARQUET:
        return read_parquet(path, most_rows, checkpoint)
    with _variables(path, form) as variables:
        grid = read_variables(variables, settings, most_rows, checkpoint)
    return grid if form is _Format.MATLAB else replace(grid, variables={})


def read_table(path: Path, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched) -> Table:
    with _explained(path.name), scratch.bounded(settings.memory):
        form = _format_of(path)
        if form is _Format.TEXT:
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
    with _explained(name):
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
    with _explained(origin.name):
        form = _format_of(origin)
        if form is _Format.TEXT:
            decoded = _decoded_head(origin, settings.encoding, checkpoint)
            grid = _text_grid(decoded, settings, PREVIEW_ROWS, checkpoint)
        else:
            grid = _binary_grid(origin, form, settings, PREVIEW_ROWS, checkpoint)
        return assemble(Source(origin.name, origin.absolute(), ""), grid, settings, checkpoint)


def import_choices(origin: Path | str) -> ImportChoices:
    """What the import dialog offers for a file or pasted text, even one that cannot be read."""
    if isinstance(origin, str):
        return ImportChoices(Message("Pasted cells"), _Format.TEXT.value.settings[1:])
    form = _Format.TEXT
    with suppress(InputError), _explained(origin.name):
        form = _format_of(origin)
        if form is _Format.TEXT and is_arff(_decoded_head(origin, None, unwatched)):
            form = _Format.ARFF
        if form is _Format.WORKBOOK:
            return replace(form.value, sheets=tuple(open_book(origin, 1, unwatched).names))
        if form in (_Format.MATLAB, _Format.NUMPY):
            with _variables(origin, form) as variables:
                return replace(form.value, variables=tuple(usable(variables)))
    return form.value
