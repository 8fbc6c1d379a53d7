"""R's .rds and .rda files. They are parsed as data: none of the code that they can hold is run."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint
from core.tables.readers.signatures import unpacked
from core.tables.readers.variables import COMPLEX, Variable, table_variable
from core.tables.table import unique_names
from core.tables.waiting import run_cancellably

_LATIN_1, _UTF_8 = 1 << 2, 1 << 3
_SECONDS = {"secs": 1, "mins": 60, "hours": 3_600, "days": 86_400, "weeks": 604_800}
_MEMORY_PER_BYTE = 12
"""The parser makes a Python object of every string."""


def _target(node: Any) -> Any:
    return node.referenced_object or node


def _pairs(node: Any) -> Iterator[tuple[str, Any]]:
    """The entries of a tagged pairlist."""
    while node is not None and node.info.type.name == "LIST":
        yield _target(node.tag).value.value.decode(errors="replace"), _target(node.value[0])
        node = node.value[1]


class _Objects:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding

    def named(self, name: str, node: Any) -> Iterator[tuple[str, Variable]]:
        """The entries of a list are named like `data.X`."""
        attributes = dict(_pairs(node.attributes))
        names = self._texts(attributes.get("names"))
        if node.info.type.name != "VEC":
            yield name, self._vector(node)
        elif "data.frame" in self._texts(attributes.get("class")):
            parts = _by_name(names, [self._vector(_target(each)) for each in node.value])
            rows = max((each.shape[0] for each in parts.values()), default=0)
            yield name, self._table(rows, parts, attributes.get("row.names"))
        else:
            for entry, each in _by_name(names or [None] * len(node.value), node.value).items():
                yield from self.named(f"{name}.{entry}", _target(each))

    def _table(self, rows: int, parts: dict[str, Variable], row_names: Any) -> Variable:
        if row_names is not None and row_names.info.type.name in ("STR", "INT"):
            names = self._cells(row_names, {})
            # Those that only count the rows are usually saved as two numbers, the first of them NA.
            only_count = names.dtype.is_integer() and (names.diff() == 1).all() and (names.head(1) <= 1).all()
            if len(names) == rows and not names.has_nulls() and not only_count:
                parts = {"row.names": Variable((rows,), lambda: names, names_rows=True)} | parts
        return table_variable(rows, parts)

    def _vector(self, node: Any) -> Variable:
        kind, attributes = node.info.type.name, dict(_pairs(node.attributes))
        if kind not in ("LGL", "INT", "REAL", "STR"):
            return (
                COMPLEX if kind == "CPLX" else Variable(unreadable=Message("an R list, function or object"))
            )
        shape = tuple(attributes["dim"].value.tolist()) if "dim" in attributes else (len(node.value),)
        if len(shape) == 2 and "dimnames" in attributes:
            row_names, column_names = map(_target, attributes["dimnames"].value)
            if names := self._texts(column_names):
                cells, rows = self._cells(node, attributes), shape[0]
                columns = [
                    Variable((rows,), partial(cells.slice, at * rows, rows)) for at in range(len(names))
                ]
                return self._table(rows, _by_name(names, columns), row_names)
        return Variable(shape, partial(self._cells, node, attributes))

    def _texts(self, node: Any) -> list[Any]:
        if node is None or node.info.type.name != "STR":
            return []
        return [
            None
            if each.value is None
            else each.value.decode(
                "cp1252" if each.info.gp & _LATIN_1 else "utf-8" if each.info.gp & _UTF_8 else self._encoding,
                "replace",
            )
            for each in node.value
        ]

    def _cells(self, node: Any, attributes: dict[str, Any]) -> pl.Series:
        if node.info.type.name == "STR":
            return pl.Series(self._texts(node), dtype=pl.String)
        classes, values = self._texts(attributes.get("class")), np.ma.getdata(node.value)
        if "integer64" in classes:  # Its doubles are the bits of integers.
            return pl.Series(values.view(np.int64)).replace(-(2**63), None)
        cells = pl.Series(values, nan_to_null=True).scatter(np.flatnonzero(np.ma.getmask(node.value)), None)
        if "factor" in classes:
            levels = self._texts(attributes["levels"])
            known = pl.Enum(list(dict.fromkeys(each for each in levels if each is not None)))
            return pl.Series([None, *levels], dtype=known).gather(cells)
        if "Date" in classes:
            return cells.cast(pl.Float64).floor().cast(pl.Int32, strict=False).cast(pl.Date)
        if "POSIXct" not in classes and "difftime" not in classes:
            return cells
        seconds = cells.cast(pl.Float64) * _SECONDS[next(iter(self._texts(attributes.get("units"))), "secs")]
        micros = (seconds * 1e6).round().cast(pl.Int64, strict=False)
        if "difftime" in classes:
            return micros.cast(pl.Duration("us"))
        times = micros.cast(pl.Datetime("us")).dt.replace_time_zone("UTC")
        with suppress(pl.exceptions.PolarsError):
            times = times.dt.convert_time_zone(next(iter(self._texts(attributes.get("tzone"))), "") or "UTC")
        return times


def _by_name[Value](names: list[str | None], values: list[Value]) -> dict[str, Value]:
    return dict(zip(unique_names(names), values, strict=True))


def r_variables(path: Path, checkpoint: Checkpoint) -> dict[str, Variable]:
    from rdata.parser import parse_data

    data = unpacked(path, _MEMORY_PER_BYTE, checkpoint)
    is_workspace = data.startswith(b"RD")
    try:
        parsed = run_cancellably(
            partial(parse_data, data, extension=".rda" if is_workspace else ".rds"), checkpoint
        )
    except NotImplementedError as error:
        raise InputError(
            "“{name}” holds a kind of R object that cannot be read. In R, save the data frame alone with "
            "saveRDS, or with write.csv.",
            name=path.name,
        ) from error
    objects = _Objects(parsed.extra.encoding or "utf-8")
    saved = _pairs(parsed.object) if is_workspace else [("data", parsed.object)]
    return {name: each for outer, node in saved for name, each in objects.named(outer, node)}
