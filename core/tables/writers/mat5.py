"""The bytes of a MATLAB file of version 5.

SciPy takes minutes over a million cells of text, and Octave cuts its Chinese short.
"""

import struct
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from core.support.errors import InputError
from core.tables.readers import mat5

MOST_BYTES = 2**31
_CELLS_AT_ONCE = 20_000
_TYPE_CODES = {np.dtype(dtype): code for code, dtype in mat5.ELEMENT_TYPES.items()}
_CLASS_CODES = {np.dtype(dtype): code for code, dtype in mat5.NUMERIC_CLASSES.items()}
_INT8, _INT32, _UINT32 = (_TYPE_CODES[np.dtype(dtype)] for dtype in ("i1", "i4", "u4"))
_HEADER = b"MATLAB 5.0 MAT-file, written by Gaussieve".ljust(116) + bytes(8) + b"\0\1IM"


def require_room(size: int) -> None:
    if size >= MOST_BYTES:
        raise InputError("A variable would pass the 2 GB that a .mat file allows. Export as Parquet or CSV.")


def _element(kind: int, *parts: bytes) -> bytes:
    size = sum(map(len, parts))
    require_room(size)
    return b"".join([struct.pack("<II", kind, size), *parts, bytes(-size % 8)])


def _matrix(flags: int, shape: tuple[int, ...], name: str, *parts: bytes) -> bytes:
    shape = (*shape, 1, 1)[: max(2, len(shape))]
    return _element(
        mat5.MATRIX,
        struct.pack("<4I", _UINT32, 8, flags, 0),
        _element(_INT32, struct.pack(f"<{len(shape)}i", *shape)),
        _element(_INT8, name.encode()),
        *parts,
    )


def _cells(values: np.ndarray, pause: Callable[[], None]) -> list[bytes]:
    batches = []
    for first in range(0, len(values), _CELLS_AT_ONCE):
        pause()
        cells = values[first : first + _CELLS_AT_ONCE].tolist()
        keys = [cell if type(cell) is str else id(cell) for cell in cells]
        spelled = {key: _array(cell, "", pause) for key, cell in dict(zip(keys, cells, strict=True)).items()}
        batches.append(b"".join(map(spelled.__getitem__, keys)))
    return batches


def _array(value: Any, name: str, pause: Callable[[], None]) -> bytes:
    if isinstance(value, str):
        units = value.encode("utf-16-le")
        return _matrix(mat5.CHAR, (bool(value), len(units) // 2), name, _element(mat5.UTF16, units))
    if isinstance(value, mat5.Opaque):
        raise InputError("A cell holds a MATLAB {kind}, which cannot be written back.", kind=value.classname)
    value = value.toarray() if hasattr(value, "toarray") else np.asarray(value)
    flat = value.ravel(order="F")
    if names := value.dtype.names:
        width = 1 + max(len(each.encode()) for each in names)
        listing = b"".join(each.encode().ljust(width, b"\0") for each in names)
        cells = _cells(np.stack([flat[each] for each in names], axis=1).ravel(), pause)
        # Readers expect this one length to share its tag.
        length = struct.pack("<HHi", _INT32, 4, width)
        return _matrix(mat5.STRUCT, value.shape, name, length, _element(_INT8, listing), *cells)
    if value.dtype == object:
        return _matrix(mat5.CELL, value.shape, name, *_cells(flat, pause))
    if value.dtype.kind == "U":
        rows = [text.encode("utf-16-le") for text in flat.tolist()]
        width = max(map(len, rows), default=0)
        padded = np.frombuffer(b"".join(row + b" \0" * ((width - len(row)) // 2) for row in rows), "<u2")
        units = padded.reshape(len(rows), width // 2).tobytes(order="F")
        return _matrix(mat5.CHAR, (len(rows), width // 2), name, _element(mat5.UTF16, units))
    flags = {"b": mat5.LOGICAL, "c": mat5.COMPLEX}.get(value.dtype.kind, 0)
    parts = [flat.real, flat.imag] if flags == mat5.COMPLEX else [flat.view("u1") if flags else flat]
    dtype = parts[0].dtype
    elements = [_element(_TYPE_CODES[dtype], part.tobytes()) for part in parts]
    return _matrix(flags | _CLASS_CODES[dtype], value.shape, name, *elements)


def save(path: Path, variables: Mapping[str, Any], pause: Callable[[], None]) -> None:
    with path.open("wb") as file:
        file.write(_HEADER)
        for name, value in variables.items():
            pause()
            file.write(_array(value, name, pause))
