"""Writing Parquet a part at a time."""

import io
import json
from collections.abc import Buffer, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import polars as pl
from polars.io.plugins import register_io_source

from core.support.progress import portion
from core.tables.pieces import Shelf
from core.tables.table import Table
from core.tables.writers.excerpt import Excerpt

_PART_CELLS = 2_000_000


class _Failures(list[BaseException]):
    """Polars turns what our code raises into its own errors, so Cancel and a full disk are kept here."""

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            self.append(error)
            raise


class _File(io.RawIOBase):
    def __init__(self, file: io.BufferedWriter, failures: _Failures) -> None:
        self._file, self._failures = file, failures

    def write(self, content: Buffer, /) -> int:
        with self._failures.noted():
            return self._file.write(content)


def _stored_index(table: Table) -> dict[str, str]:
    """What makes pandas take its index back. One that is only a range no longer fits the rows."""
    if not isinstance(table.native, dict) or "pandas" not in table.native:
        return {}
    declared = json.loads(table.native["pandas"])
    declared["index_columns"] = [each for each in declared.get("index_columns", []) if isinstance(each, str)]
    return {"pandas": json.dumps(declared)}


def _parts(excerpt: Excerpt) -> list[Excerpt]:
    count, real = len(excerpt.rows), excerpt.real_count
    starts = list(range(0, real or 1, max(1000, _PART_CELLS // len(excerpt.headings))))
    return [
        replace(
            excerpt,
            rows=excerpt.rows[span],
            added={name: values[span] for name, values in excerpt.added.items()},
            made=excerpt.made if span.stop == count else None,
            checkpoint=portion(
                excerpt.checkpoint, 0.8 * index / len(starts), 0.8 * (index + 1) / len(starts)
            ),
        )
        for index, span in enumerate(map(slice, starts, [*starts[1:], count], strict=True))
    ]


def write_parquet(excerpt: Excerpt, path: Path) -> None:
    """A column of text is written as numbers only if every part of it can be."""
    parts, headings = _parts(excerpt), excerpt.headings
    names = headings if len(set(headings)) == len(headings) else [*excerpt.table.names, *excerpt.added]
    shelf = Shelf(24 * len(excerpt.rows) * len(names))
    shelved, schema = [], dict[str, pl.DataType]()
    for part in parts:
        columns = part.typed_columns()
        shelved.append(list(map(shelf.put, columns)))
        for name, cells in zip(names, columns, strict=True):
            both = (schema.get(name, cells.dtype), cells.dtype)
            schema[name] = (
                both[0] if both[0] == both[1] else pl.String() if pl.String in both else pl.Float64()
            )
    failures, metadata = _Failures(), _stored_index(excerpt.table)

    def frames(*_: object) -> Iterator[pl.DataFrame]:
        with failures.noted():
            for index, (part, pieces) in enumerate(zip(parts, shelved, strict=True)):
                excerpt.report(0.8 + 0.2 * index / len(parts))
                columns = {name: piece() for name, piece in zip(names, pieces, strict=True)}
                if spoilt := [name for name in names if schema[name] == pl.String != columns[name].dtype]:
                    text = pl.concat(part.batches(part.cells))
                    columns |= {name: text.to_series(names.index(name)) for name in spoilt}
                yield pl.DataFrame({name: cells.cast(schema[name]) for name, cells in columns.items()})

    with path.open("wb") as file:
        try:
            register_io_source(frames, schema=schema).sink_parquet(_File(file, failures), metadata=metadata)  # type: ignore[call-overload]
        except Exception:
            if failures:
                raise failures[0] from None
            raise
