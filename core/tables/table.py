"""A table as it was read: every cell as the file has it, and every column's meaning."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.settings.notation import folded
from core.support.arrays import ColumnValues, Floats, Integers
from core.support.errors import InputError
from core.support.messages import Note, quoted
from core.support.scratch import spans
from core.tables.pieces import Pieces

_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None
    """`None` for an example or pasted cells."""
    checksum: str | Callable[[], str]
    """Or how to find it. Hashing is a fifth of the time of reading, and only records and reports need it."""
    files: tuple[Path, ...] = ()
    """The files of a table that is made of several. `path` is then their folder, or the first of them."""

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.files or ((self.path,) if self.path else ())

    @cached_property
    def sha256(self) -> str:
        return self.checksum if isinstance(self.checksum, str) else self.checksum()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Unique in the table, even where the file repeats or omits a heading."""
    kind: Kind
    missing: int
    numbers: Floats | None = None
    """A number or date column's values as float64 (dates in days since 1970), NaN where missing."""
    codes: Integers | None = None
    """A category column's index into `levels`, -1 where missing."""
    levels: tuple[str, ...] = ()
    spellings: tuple[Integers, tuple[str, ...]] | None = None
    """A text column's codes and values as written, if they are few enough to serve as classes."""
    heading: str | None = None
    """The name as the file writes it."""
    decimal: str = "."
    strays: int = 0
    """How many of the missing cells of a number or date column hold other text."""
    has_formulas: bool = False
    is_ascii: bool = True


class Store(Protocol):
    """Holds the cells of a table for as long as it is open, whatever happens to its file."""

    def take(self, rows: Integers) -> pl.DataFrame: ...


@dataclass(frozen=True, eq=False)
class FrameStore:
    frame: pl.DataFrame

    def take(self, rows: Integers) -> pl.DataFrame:
        return self.frame[rows]


@dataclass(frozen=True, eq=False)
class Grid:
    """What a reader hands over: named cells that nobody has judged yet."""

    store: Store
    row_count: int
    cells: Iterable[pl.Series | Pieces]
    """Each column, in any order and named as in the store. It may be made on demand, and is read once."""
    headings: Mapping[str, str | None]
    """The file's own heading for each name, in the file's order."""
    detected: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[Note] = ()
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    """The kinds that the file declares."""
    label: str | None = None
    """The output column that the file declares."""
    decimal: str | None = None
    """The decimal mark of columns whose own cells leave it open."""
    variables: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    strays: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    """The `row` and `text` of the odd words in columns that are handed over as numbers."""
    native: object = None
    """What the file declares beyond its cells, for an export to its own format."""
    carried: frozenset[str] = frozenset()
    """Columns that came along beside the data, such as a matrix of scores beside `X`."""


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    row_count: int
    columns: tuple[Column, ...]
    declared_label: str | None
    """The output column that the file declares."""
    notes: tuple[Note, ...]
    store: Store = field(default=FrameStore(pl.DataFrame()), repr=False)
    detected: Mapping[str, Any] = field(default_factory=dict)
    """The value that was used for each import setting that applies to the format."""
    variables: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names of the columns that came from each variable of a MATLAB file."""
    native: object = None
    """What the file declares beyond its cells, for an export to its own format."""
    carried: frozenset[str] = frozenset()
    """Columns that came along beside the data, such as a matrix of scores beside `X`."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column:
        """Also matches in another letter case or spacing; raises `InputError` when there is none."""
        return self._by_name.get(name) or self._by_name[column_named(name, self.names)]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def values(self, names: Sequence[str]) -> list[ColumnValues]:
        """Those columns' numbers or category codes. Text columns have neither, and are passed over."""
        columns = map(self.column, names)
        found = (column.codes if column.numbers is None else column.numbers for column in columns)
        return [values for values in found if values is not None]

    def cells(self, rows: Integers) -> pl.DataFrame:
        """Those rows as the file has them: text for a text file, typed values for a typed one."""
        frame = self.store.take(np.asarray(rows, dtype=np.int64))
        if frame.width == len(self.columns):
            return frame
        return pl.DataFrame([frame.get_column(name) for name in self.names])

    def text(self, name: str, rows: Integers) -> pl.Series:
        """One column's cells as text. A long table's can outgrow the memory, so ask for it in chunks."""
        name, step = self.column(name).name, max(1, _CELLS_AT_ONCE // len(self.columns))
        parts = (self.store.take(rows[span]).get_column(name) for span in spans(len(rows), step))
        return pl.concat([pl.Series(name, [], pl.String), *(part.cast(pl.String) for part in parts)])


def closest(name: str, names: Sequence[str]) -> str | None:
    if name in names:
        return name
    wanted = folded(name)
    return next((each for each in names if folded(each) == wanted), None)


def column_named(name: str, names: Sequence[str]) -> str:
    if (found := closest(name, names)) is None:
        raise InputError(
            "There is no column “{name}”. The columns are {names}.", name=name, names=quoted(list(names), 12)
        )
    return found


def require_same_columns(name: str, names: list[str], first: str, expected: list[str]) -> None:
    if odd := [each for each in (*names, *expected) if (each in names) != (each in expected)]:
        raise InputError(
            "“{name}” and “{first}” cannot be read as one table: only one of them has {names}.",
            name=name,
            first=first,
            names=quoted(odd),
        )
    if names != expected:
        raise InputError(
            "“{name}” and “{first}” cannot be read as one table: their columns are in different orders.",
            name=name,
            first=first,
        )


def unique_names(headings: Sequence[str | None]) -> list[str]:
    """A name for every column: its heading without stray spaces, numbered where it is absent or repeated."""
    wanted = [re.sub(r"\s*[\r\n\t]\s*", " ", heading or "").strip() for heading in headings]
    # Polars would take these for patterns that select other columns.
    wanted = [f"({name})" if re.fullmatch(r"\*|\^.*\$", name) else name for name in wanted]
    taken = set(wanted)
    last_number: dict[str, int] = {}
    names = []
    for position, stem in enumerate(wanted, 1):
        name = stem
        if not stem or stem in last_number:
            name = stem = stem or f"Column {position}"
            while name in taken:
                last_number[stem] = last_number.get(stem, 1) + 1
                name = f"{stem} ({last_number[stem]})"
        last_number.setdefault(stem, 1)
        taken.add(name)
        names.append(name)
    return names


def grid_of(columns: Sequence[pl.Series], headings: Sequence[str | None], **details: Any) -> Grid:
    """The grid of a source whose columns are already in memory."""
    names = unique_names(headings)
    frame = pl.DataFrame([cells.alias(name) for cells, name in zip(columns, names, strict=True)])
    named = dict(zip(names, headings, strict=True))
    return Grid(FrameStore(frame), frame.height, frame.get_columns(), named, **details)
