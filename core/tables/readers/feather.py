"""Feather files, which are Arrow's own format."""

import re
from pathlib import Path

import polars as pl

from core.support import limits
from core.support.progress import Checkpoint
from core.tables.readers.parquet import collected, index_kinds, with_plain_types
from core.tables.table import Grid, grid_of


def read_feather(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    limits.require_memory(2 * path.stat().st_size)
    # From bytes, not a mapped file, so that the table outlives changes to it.
    data = path.read_bytes()
    if not data.endswith(b"ARROW1"):
        raise EOFError
    frame = collected(with_plain_types(pl.scan_ipc(data)), most_rows, checkpoint)
    # Polars does not give the schema's metadata. It is plain text in the footer, whose length ends the file.
    footer = data[-10 - int.from_bytes(data[-10:-6], "little") :]
    found = re.search(rb'\{"index_columns":[^\0]*', footer)
    metadata = {"pandas": found[0].decode()} if found else {}
    kinds = index_kinds(metadata, frame.columns)
    return grid_of(frame.get_columns(), frame.columns, kinds=kinds, native=metadata)
