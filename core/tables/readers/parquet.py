"""Parquet files."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO

import polars as pl

from core.settings.choices import Kind
from core.support import limits, scratch
from core.support.errors import InputError
from core.support.progress import Checkpoint
from core.tables.pieces import PIECE_ROWS, Piece, Pieces, PiecesStore, Shelf
from core.tables.readers.loading import unchanged
from core.tables.table import Grid, grid_of, require_same_columns, unique_names
from core.tables.waiting import report, run_cancellably

_PROBE_ROWS = 1_000
_CELLS_AT_ONCE = 2_000_000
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


def _scan(source: Path | IO[bytes], schema: dict[str, pl.DataType] | None = None) -> pl.LazyFrame:
    if not isinstance(source, Path):
        source.seek(0)
    return pl.scan_parquet(source, glob=False, hive_partitioning=False, schema=schema)


def scan_parquet(source: Path | IO[bytes]) -> pl.LazyFrame:
    """The file's columns, in types that keep every value."""
    if _ODD_OFFSET.search(base64.b64decode(pl.read_parquet_metadata(source).get(_ARROW_SCHEMA, ""))):
        # Polars panics at a zone such as +05:30. Without the Arrow schema, it gives the same instants in UTC.
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            limits.require_memory(3 * file.seek(0, io.SEEK_END))
            file.seek(0)
            before, key, after = file.read().rpartition(_ARROW_SCHEMA.encode())
        source = io.BytesIO(b"".join([before, key.lower(), after]))
    frame = _scan(source)
    schema = dict(frame.collect_schema())
    for at, (name, dtype) in enumerate(schema.items()):
        # Spark's int96 times come in nanoseconds, where dates outside 1677 to 2262 all become the last one.
        if (
            dtype == _NANOSECONDS
            and frame.select(pl.nth(at).to_physical().max()).collect().item() == 2**63 - 1
        ):
            wider = schema | {name: pl.Datetime("us")}
            attempt = _scan(source, wider)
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


@contextmanager
def _private_copy(path: Path, checkpoint: Checkpoint, checksums: list[str] | None) -> Iterator[IO[bytes]]:
    """Polars maps a file, and a mapped file that is cut short ends the process."""
    digest, size = hashlib.sha256(), path.stat().st_size
    with io.BytesIO() if size < scratch.LARGE else scratch.temporary_file() as copy:
        with unchanged(path), path.open("rb") as file:
            while chunk := file.read(scratch.LARGE):
                report(checkpoint, 0.1 * file.tell() / size)
                scratch.write(copy, chunk)
                if checksums is not None:
                    digest.update(chunk)
        if checksums is not None:
            checksums.append(digest.hexdigest())
        copy.seek(0)
        yield copy


def _measured(paths: Sequence[Path]) -> tuple[pl.Schema, int, int]:
    """The files' common columns, their rows, and the bytes that their first rows project."""
    rows = size = 0
    for path in paths:
        frame = scan_parquet(path)
        count, probe = frame.select(pl.len()).collect().item(), frame.head(_PROBE_ROWS).collect()
        rows, size = rows + count, size + int(probe.estimated_size()) * count // max(1, probe.height)
        if path is paths[0]:
            schema = probe.schema
        require_same_columns(path.name, probe.columns, paths[0].name, schema.names())
        for name, dtype in probe.schema.items():
            if dtype != schema[name]:
                raise InputError(
                    "Column “{column}” is {type} in “{name}” but {other} in “{first}”, so they cannot be "
                    "read as one table.",
                    column=name,
                    type=str(dtype),
                    name=path.name,
                    other=str(schema[name]),
                    first=paths[0].name,
                )
    return schema, rows, size


def _evenly_cut(frames: Iterable[pl.DataFrame], height: int) -> Iterator[pl.DataFrame]:
    rest = None
    for frame in frames:
        rest = frame if rest is None else pl.concat([rest, frame])
        while rest.height >= height:
            yield rest.head(height)
            rest = rest.slice(height)
    if rest is not None and rest.height:
        yield rest


def read_parquet(
    files: Path | Sequence[Path],
    most_rows: int | None,
    checkpoint: Checkpoint,
    checksums: list[str] | None = None,
) -> Grid:
    """Adds each file's SHA-256 to `checksums`."""
    paths = [files] if isinstance(files, Path) else files
    metadata = pl.read_parquet_metadata(paths[0])
    if most_rows is not None:
        first = collected(scan_parquet(paths[0]), most_rows, checkpoint)
        kinds = index_kinds(metadata, first.columns)
        return grid_of(first.get_columns(), first.columns, kinds=kinds, native=metadata)
    schema, rows, size = run_cancellably(partial(_measured, paths), checkpoint, 0.0)
    limits.require_shape(rows, len(schema))
    limits.require_unpacked(size)
    height = min(PIECE_ROWS, max(1024, _CELLS_AT_ONCE // max(1, len(schema))))

    def frames() -> Iterator[pl.DataFrame]:
        for path in paths:
            with _private_copy(path, checkpoint if len(paths) == 1 else pulse, checksums) as copy:
                yield from scan_parquet(copy).collect_batches(chunk_size=height)

    def pulse(_: object = None) -> None:
        report(checkpoint, 0.1 + 0.8 * bounds[-1] / max(1, rows))

    names, bounds = unique_names(schema.names()), [0]
    shelf = Shelf(size + 20 * rows * len(schema))
    pieces: list[list[Piece]] = [[] for _ in names]
    for frame in _evenly_cut(frames(), height):
        pulse()
        bounds.append(bounds[-1] + frame.height)
        for found, name, cells in zip(pieces, names, frame, strict=True):
            found.append(shelf.put(cells.alias(name)))
    columns = [Pieces(name, found, bounds) for name, found in zip(names, pieces, strict=True)]
    headings = dict(zip(names, schema.names(), strict=True))
    kinds = index_kinds(metadata, schema.names())
    return Grid(PiecesStore(columns), bounds[-1], columns, headings, kinds=kinds, native=metadata)
