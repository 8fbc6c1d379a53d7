"""Checks a version 5 to 7 MATLAB variable before SciPy sees it, as a damaged one crashes SciPy's reader."""

import io
import struct
import zlib
from math import prod
from pathlib import Path

from core.support import limits

_HEADER = 128
_ORDERS = {b"IM": "<", b"MI": ">"}
_MATRIX, _COMPRESSED = 14, 15
_VALUE_TYPES = {*range(1, 8), 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _SPARSE, _LAST_NUMERIC = 1, 2, 5, 15
_COMPLEX = 0x800
_BYTES_PER_OBJECT = 400


def variable_offsets(path: Path) -> list[int]:
    """Where each variable starts. Empty for a version 4 file, which has no such structure."""
    offsets, size = [], path.stat().st_size
    with path.open("rb") as file:
        header = file.read(_HEADER)
        if b"\0" in header[:4]:
            return []
        while len(tag := file.read(8)) == 8:
            offsets.append(file.tell() - 8)
            length = struct.unpack(_ORDERS[header[-2:]] + "II", tag)[1]
            if not length or file.seek(length, io.SEEK_CUR) > size:
                raise EOFError
    return offsets


def checked_variable(path: Path, offset: int) -> io.BytesIO:
    """An uncompressed file that holds just that variable."""
    with path.open("rb") as file:
        header = file.read(_HEADER)
        order = _ORDERS[header[-2:]]
        file.seek(offset)
        kind, length = struct.unpack(order + "II", tag := file.read(8))
        limits.require_memory(3 * length)
        body = file.read(length)
    if kind == _COMPRESSED:
        inflater = zlib.decompressobj()
        kind, length = struct.unpack(order + "II", tag := inflater.decompress(body, 8))
        limits.require_unpacked(length)
        limits.require_memory(3 * length)
        body = inflater.decompress(inflater.unconsumed_tail, length + 1)
        if not inflater.eof:
            raise EOFError
    _check_matrix(memoryview(body), order)
    return io.BytesIO(b"".join([header, tag, body]))


def _check_matrix(body: memoryview, order: str) -> None:
    """The parts must be the ones that the matrix's class calls for."""
    values, matrices, at = [], 0, 0
    while at < len(body):
        kind, length = struct.unpack_from(order + "II", body, at)
        start, stop = at + 8, at + 8 + length + -length % 8
        if kind >> 16:  # Up to four bytes share the tag's eight.
            kind, length, start, stop = kind & 0xFFFF, kind >> 16, at + 4, at + 8
        if start + length > min(stop, len(body)) or not (kind == _MATRIX or kind in _VALUE_TYPES):
            raise ValueError
        if kind != _MATRIX:
            values.append(body[start : start + length])
        elif length:
            _check_matrix(body[start : start + length], order)
        matrices, at = matrices + (kind == _MATRIX), stop
        if matrices and matrices % 100_000 == 0:
            limits.require_memory(matrices * len(body) // at * _BYTES_PER_OBJECT)
    flags = struct.unpack(order + "II", values[0])[0]
    family = flags & 0xFF
    if family > _LAST_NUMERIC:  # A function or an object, which is never read further.
        return
    shape = struct.unpack(f"{order}{len(values[1]) // 4}i", values[1])
    if family == _CELL:
        sound = len(values) == 3 and matrices == prod(shape)
    elif family in (_STRUCT, _STRUCT + 1):
        fields = len(values[-1]) // struct.unpack(order + "i", values[-2])[0]
        sound = len(values) == 3 + family and matrices == prod(shape) * fields
    else:
        sound = not matrices and len(values) == (6 if family == _SPARSE else 4) + bool(flags & _COMPLEX)
    if not sound or len(shape) < 2:
        raise ValueError
