"""Parquet files."""

import base64
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import polars as pl

from core.settings.choices import Kind
from core.support import limits
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.table import Grid, grid_of, unique_names
from core.tables.waiting import run_cancellably

_PROBE_ROWS = 1_000
_MOST_DIGITS = 38
_NANOSECONDS = pl.Datetime("ns")
_ARROW_SCHEMA = "ARROW:schema"
_ODD_OFFSET = re.compile(rb"\x06\0\0\0[-+]\d\d:(?!00)\d\d\0")


def with_plain_types(frame: pl.LazyFrame) -> pl.LazyFrame:
    """Extension types, such as JSON, become the values that they wrap."""
    schema = frame.collect_schema()
    for name, dtype in schema.items():
        if isinstance(dtype, pl.Decimal) and (dtype.precision or 0) > _MOST_DIGITS:
            raise InputError(
                "Column “{name}” has the type decimal({digits}, {scale}), and Gaussieve reads decimals of up "
                "to {limit} digits. Save that column as text or as floating-point numbers.",
                name=name,
                digits=dtype.precision,
                scale=dtype.scale,
                limit=_MOST_DIGITS,
            )
    wrapped = [at for at, dtype in enumerate(schema.dtypes()) if isinstance(dtype, pl.BaseExtension)]
    return frame.with_columns(pl.nth(wrapped).ext.storage()) if wrapped else frame


def scan_parquet(path: Path) -> pl.LazyFrame:
    """The file's columns, in types that keep every value."""
    source: Path | bytes = path
    if _ODD_OFFSET.search(base64.b64decode(pl.read_parquet_metadata(path).get(_ARROW_SCHEMA, ""))):
        # Polars panics at a zone such as +05:30. Without the Arrow schema, it gives the same instants in UTC.
        limits.require_memory(3 * path.stat().st_size)
        before, key, after = path.read_bytes().rpartition(_ARROW_SCHEMA.encode())
        source = b"".join([before, key.lower(), after])
    frame = pl.scan_parquet(source, glob=False, hive_partitioning=False)
    schema = dict(frame.collect_schema())
    for at, (name, dtype) in enumerate(schema.items()):
        # Spark's int96 times come in nanoseconds, where dates outside 1677 to 2262 all become the last one.
        if (
            dtype == _NANOSECONDS
            and frame.select(pl.nth(at).to_physical().max()).collect().item() == 2**63 - 1
        ):
            wider = schema | {name: pl.Datetime("us")}
            attempt = pl.scan_parquet(source, glob=False, hive_partitioning=False, schema=wider)
            with suppress(pl.exceptions.SchemaError):  # Not int96: the file really holds that instant.
                attempt.head(1).collect()
                frame, schema = attempt, wider
    return with_plain_types(frame)


def index_kinds(metadata: Mapping[str, str], names: list[str]) -> dict[str, Kind]:
    """A stored pandas index names the rows, so it is text: exported, but not modelled."""
    index = json.loads(metadata.get("pandas", "{}")).get("index_columns", [])
    return {
        unique: Kind.TEXT for name, unique in zip(names, unique_names(names), strict=True) if name in index
    }


def collected(frame: pl.LazyFrame, most_rows: int | None, checkpoint: Checkpoint) -> pl.DataFrame:
    """Polars ends the process if a table does not fit, so its size is projected from its first rows."""
    rows, probe = frame.select(pl.len()).collect().item(), frame.head(_PROBE_ROWS).collect()
    limits.require_shape(rows, probe.width)
    rows = min(rows, most_rows or rows)
    unpacked = int(probe.estimated_size()) * rows // max(1, probe.height)
    limits.require_unpacked(unpacked)
    limits.require_memory(unpacked + 20 * rows * probe.width)
    return run_cancellably(frame.head(rows).collect, checkpoint)


def read_parquet(path: Path, most_rows: int | None, checkpoint: Checkpoint) -> Grid:
    frame = collected(scan_parquet(path), most_rows, checkpoint)
    metadata = pl.read_parquet_metadata(path)
    kinds = index_kinds(metadata, frame.columns)
    return grid_of(frame.get_columns(), frame.columns, kinds=kinds, native=metadata)
