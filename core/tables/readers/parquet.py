"""Parquet files."""

import io
from pathlib import Path
from typing import Any

import polars as pl

from core.support import limits
from core.support.progress import Checkpoint
from core.tables.table import Grid, grid_of
from core.tables.waiting import run_cancellably

# Field numbers in the format's Thrift definition.
_ROWS, _ROW_GROUPS, _CHUNKS, _CHUNK_DETAILS, _VALUES, _UNPACKED_SIZE = 3, 4, 1, 3, 5, 6


def _varint(stream: io.BytesIO) -> int:
    value = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return value


def _thrift(stream: io.BytesIO, kind: int = 12) -> Any:
    """A value in Thrift's compact protocol: whole numbers, lists and structs. Others are passed over."""
    if kind in (4, 5, 6):
        value = _varint(stream)
        return (value >> 1) ^ -(value & 1)
    if kind in (9, 10):
        count, item = divmod(stream.read(1)[0], 16)
        return [_thrift(stream, max(item, 3)) for _ in range(_varint(stream) if count == 15 else count)]
    if kind == 12:
        fields, number = {}, 0
        while byte := stream.read(1)[0]:
            number = number + (byte >> 4) if byte >> 4 else _thrift(stream, 4)
            fields[number] = _thrift(stream, byte & 15)
        return fields
    size = _varint(stream) if kind == 8 else {1: 0, 2: 0, 3: 1, 7: 8}[kind]
    if len(stream.read(size)) < size:
        raise EOFError
    return None


def _footer(path: Path) -> dict[int, Any]:
    """Polars does not tell how large a file unpacks, and ends the process if it does not fit."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 8))
        size, magic = int.from_bytes(file.read(4), "little"), file.read()
        if magic != b"PAR1" or size + 12 > file.tell():
            raise EOFError
        file.seek(-8 - size, io.SEEK_END)
        return dict(_thrift(io.BytesIO(file.read(size))))


def read_parquet(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    footer = _footer(path)
    groups = [[chunk[_CHUNK_DETAILS] for chunk in group[_CHUNKS]] for group in footer[_ROW_GROUPS]]
    rows = max(footer[_ROWS], sum(group[_ROWS] for group in footer[_ROW_GROUPS]))
    limits.require_shape(rows, len(groups[0]) if groups else 0)
    chunks = [chunk for group in (groups if most_rows is None else groups[:1]) for chunk in group]
    unpacked = sum(chunk[_UNPACKED_SIZE] for chunk in chunks)
    limits.require_unpacked(unpacked)
    limits.require_memory(path.stat().st_size + 2 * unpacked + 20 * sum(chunk[_VALUES] for chunk in chunks))
    # From bytes, not a mapped file, so that the table outlives changes to it.
    frame = run_cancellably(lambda: pl.read_parquet(path.read_bytes(), n_rows=most_rows), checkpoint)
    return grid_of(frame.get_columns(), frame.columns)
