"""Writing MATLAB .mat files."""

import io
import re
import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from core.support.errors import InputError
from core.tables.inference.columns import to_text
from core.tables.inference.labels import guess_label
from core.tables.readers.variables import COLUMN_NAMES, COLUMN_PLACES
from core.tables.writers.excerpt import Excerpt

_MOST_BYTES = 2**31
_CELLS_AT_ONCE = 20_000
# The format's codes for types of element and classes of array.
_INT8, _INT32, _UINT32, _MATRIX, _UTF8 = 1, 5, 6, 14, 16
_CELL, _CHAR = 1, 4
# fmt: off
_KEYWORDS = (
    "break", "case", "catch", "classdef", "continue", "else", "elseif", "end", "for", "function", "global",
    "if", "otherwise", "parfor", "persistent", "return", "spmd", "switch", "try", "while",
)
# fmt: on


def _fits_a_double(cells: pl.Series) -> bool:
    return cells.dtype.is_float() or (
        cells.dtype.is_integer() and (cells.cast(pl.Float64).abs() < 2.0**53).all()
    )


def _array(cells: pl.Series, keep_type: bool) -> np.ndarray | None:
    """`None` for cells that only text can hold."""
    if _fits_a_double(cells) and not keep_type:
        return cells.cast(pl.Float64).to_numpy()
    is_exact = (cells.dtype.is_integer() or cells.dtype == pl.Boolean) and not cells.has_nulls()
    return cells.to_numpy() if is_exact or _fits_a_double(cells) else None


def _element(kind: int, body: bytes) -> bytes:
    return struct.pack("=II", kind, len(body)) + body + bytes(-len(body) % 8)


def _matrix_head(family: int, rows: int, columns: int, name: str) -> bytes:
    return struct.pack("=8I", _UINT32, 8, family, 0, _INT32, 8, rows, columns) + _element(
        _INT8, name.encode()
    )


def _append_cell_array(file: BinaryIO, name: str, columns: list[pl.Series], excerpt: Excerpt) -> None:
    """SciPy takes minutes over a million cells of text."""
    start = file.tell()
    file.write(bytes(8) + _matrix_head(_CELL, len(columns[0]), len(columns), name))
    for cells in columns:
        for first in range(0, len(cells), _CELLS_AT_ONCE):
            excerpt.report(1.0)
            texts = to_text(cells[first : first + _CELLS_AT_ONCE]).fill_null("").to_list()
            spelled = {
                text: _element(
                    _MATRIX, _matrix_head(_CHAR, bool(text), len(text), "") + _element(_UTF8, text.encode())
                )
                for text in set(texts)
            }
            file.write(b"".join(map(spelled.__getitem__, texts)))
    size = file.tell() - start - 8
    _require_room(name, size)
    file.seek(start)
    file.write(struct.pack("=II", _MATRIX, size))
    file.seek(0, io.SEEK_END)


def _require_room(name: str, size: int) -> None:
    if size >= _MOST_BYTES:
        raise InputError(
            "“{name}” would pass the 2 GB that a .mat variable holds. Export as Parquet or CSV.", name=name
        )


def _identifier(name: str, position: int, taken: set[str]) -> str:
    stem = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[:56]
    candidate = stem = stem if re.match("[A-Za-z]", stem) else f"column{position}"
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}_{number}"
    taken.add(candidate)
    return candidate


def write_matlab(excerpt: Excerpt, path: Path) -> None:
    """A MATLAB source gets its own variables back. Others get the numbers as X, and the class column as y."""
    from scipy.io import savemat

    table = excerpt.table
    columns = {cells.name: cells for cells in excerpt.typed_columns()}
    positions = {name: position for position, name in enumerate(columns, 1)}
    groups = dict(table.variables)
    if not groups:
        label = guess_label(table).best
        groups["X"] = tuple(name for name in table.names if name != label and _fits_a_double(columns[name]))
        groups["y"] = (label,) if label else ()
    groups = {variable: names for variable, names in groups.items() if names}
    grouped = {name for names in groups.values() for name in names}
    taken = {COLUMN_NAMES, COLUMN_PLACES, *_KEYWORDS}
    places = {}
    with path.open("wb") as file:
        savemat(file, {})
        for variable, names in [
            *groups.items(),
            *((name, (name,)) for name in columns if name not in grouped),
        ]:
            excerpt.report(1.0)
            _require_room(variable, 8 * len(names) * len(excerpt.rows))
            variable = _identifier(variable, positions[names[0]], taken)
            keep_type = bool(table.variables) and names[0] not in excerpt.added
            arrays = [array for name in names if (array := _array(columns[name], keep_type)) is not None]
            if len(arrays) == len(names):
                savemat(file, {variable: np.stack(arrays).T})
            else:
                _append_cell_array(file, variable, [columns[name] for name in names], excerpt)
            for at, name in enumerate(names, 1):
                places[name] = f"{variable}(:,{at})" if len(names) > 1 else variable
        if not table.variables:
            listings = {COLUMN_NAMES: excerpt.headings, COLUMN_PLACES: [places[name] for name in columns]}
            savemat(file, {name: np.array([listing], dtype=object) for name, listing in listings.items()})
