"""From a file's variables to columns, remembering where each one came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint
from core.tables.readers.variables import (
    COLUMN_NAMES,
    COLUMN_PLACES,
    Variable,
    chosen,
    common_rows,
    evident,
    usable,
)
from core.tables.table import Grid, grid_of
from core.tables.waiting import report, run_cancellably

type Order = Literal["C", "F"]
"""Which index of an entry runs fastest along its columns: the last as in NumPy, or the first as in MATLAB."""

_PLACE = re.compile(r"(\w+)(?:\(:,(\d+)\))?")


@dataclass(frozen=True, eq=False)
class Placement:
    """Where a variable's values lie in the table."""

    columns: tuple[int, ...]
    shape: tuple[int, ...]
    axis: int
    """The one that runs along the rows."""
    original: Any = None
    """The variable as the file has it, or an empty array of its type."""
    parts: Mapping[str, Placement] = field(default_factory=dict)

    def flattened(self, values: np.ndarray, order: Order) -> np.ndarray:
        """(rows, columns), from the variable's own shape."""
        return np.moveaxis(values.reshape(self.shape), self.axis, 0).reshape(
            self.shape[self.axis], -1, order=order
        )

    def shaped(self, values: np.ndarray, order: Order) -> np.ndarray:
        """The variable's own shape, from (rows, columns) with any number of rows."""
        entry = self.shape[: self.axis] + self.shape[self.axis + 1 :]
        return np.moveaxis(values.reshape((len(values), *entry), order=order), 0, self.axis)


@dataclass(frozen=True, eq=False)
class Layout:
    suffix: str
    """Of the format that these variables can be written back to."""
    placements: Mapping[str, Placement]


def _series(values: np.ndarray) -> pl.Series:
    kind = values.dtype.kind
    if kind in "OUS":
        cells = values.tolist()
        if kind == "S":
            cells = [cell.decode(errors="replace") for cell in cells]
        types = set(map(type, cells)) - {type(None)}
        if types <= {int, float, bool}:
            return pl.Series(cells, dtype=pl.Int128 if types == {int} else pl.Float64, strict=False)
        if types != {str}:
            cells = [
                cell if type(cell) in (str, type(None)) else repr(cell).removesuffix(".0") for cell in cells
            ]
        return pl.Series(cells, dtype=pl.String)
    if kind in "Mm":
        unit = np.datetime_data(values.dtype)[0]
        is_kept = unit in ("us", "ns") or (kind, unit) == ("M", "D")
        values = values.astype(f"{kind}8[{unit if is_kept else 'ms'}]")
    if kind == "f":
        values = values.astype(np.float32 if values.itemsize <= 4 else np.float64, copy=False)
    return pl.Series(np.ascontiguousarray(values, dtype=values.dtype.newbyteorder("=")))


@dataclass
class _Columns:
    rows: int
    most_rows: int | None
    order: Order
    checkpoint: Checkpoint
    cells: list[pl.Series] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    row_names: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def add(self, name: str, variable: Variable, separator: str = "") -> Placement:
        report(self.checkpoint, 0.3)
        first, shape = len(self.cells), variable.shape or (1,)
        original = variable.original and run_cancellably(variable.original, self.checkpoint)
        if variable.parts:
            parts = {part: self.add(part, each, "_") for part, each in variable.parts.items() if each.size}
            self.notes += _unreadable({f"{name}.{part}": each for part, each in variable.parts.items()})
            return Placement(tuple(range(first, len(self.cells))), shape, 0, original, parts)
        axis = 0 if shape[0] == self.rows else len(shape) - 1 - shape[::-1].index(self.rows)
        if axis and not variable.is_vector:
            message = Message("“{name}” has a column for each observation, so it is transposed.", name=name)
            self.notes.append(Note(message))
        values = run_cancellably(variable.load, self.checkpoint)
        width = variable.size // self.rows
        placement = Placement(tuple(range(first, first + width)), shape, axis, original)
        if isinstance(values, pl.Series):
            array = np.arange(len(values)).reshape(shape, order="F")
        else:
            array = values
            if original is None:
                placement = replace(placement, original=np.empty(0, values.dtype))
        for index, column in enumerate(placement.flattened(array, self.order)[: self.most_rows].T, 1):
            report(self.checkpoint, 0.6)
            self.cells.append(values.gather(column) if isinstance(values, pl.Series) else _series(column))
            self.headings.append(
                name if width == 1 else f"{name}{separator or '_' * name[-1:].isdigit()}{index}"
            )
        self.row_names += placement.columns * variable.names_rows
        return placement


def _unreadable(variables: Mapping[str, Variable]) -> list[Note]:
    return [
        Note(Message("“{name}” is left out, because it holds {holds}.", name=name, holds=each.unreadable))
        for name, each in variables.items()
        if each.unreadable
    ]


def _listed_places(variables: Mapping[str, Variable]) -> list[tuple[str, str, int]]:
    """Each column's heading, variable and index, in a file that Gaussieve exported."""
    if not {COLUMN_NAMES, COLUMN_PLACES} <= set(variables):
        return []
    headings, places = (np.ravel(variables[name].load()).tolist() for name in (COLUMN_NAMES, COLUMN_PLACES))
    matches = [_PLACE.fullmatch(str(place)) for place in places]
    if len(headings) != len(places) or not all(match and match[1] in usable(variables) for match in matches):
        return []
    return [
        (heading or "", match[1], int(match[2] or 1) - 1)
        for heading, match in zip(headings, matches, strict=True)
        if match
    ]


def read_variables(
    everything: Mapping[str, Variable],
    suffix: str,
    settings: Settings,
    most_rows: int | None,
    checkpoint: Checkpoint,
) -> Grid:
    variables = usable(everything)
    if not variables:
        chosen(everything, tuple(name for name, each in everything.items() if each.unreadable))
        raise InputError("The file holds no matrix, vector or table with any rows.")
    listed = _listed_places(everything)
    exported = list(dict.fromkeys(name for _, name, _ in listed))
    names = chosen(everything, settings.variables) if settings.variables else exported or evident(variables)
    # One row of a matrix is stored like a vector.
    single = any(index and variables[name].is_vector for _, name, index in listed)
    rows = 1 if single else common_rows({name: variables[name] for name in names})
    size = sum(variables[name].size for name in names)
    limits.require_shape(rows, size // rows)
    limits.require_memory(24 * size)
    columns = _Columns(rows, most_rows, "C" if suffix == ".npz" else "F", checkpoint)
    placements = {name: columns.add(name, variables[name]) for name in names}
    named = {
        placements[name].columns[index]: heading
        for heading, name, index in listed
        if name in placements and index < len(placements[name].columns)
    }
    named |= {at: heading for at, heading in enumerate(columns.headings) if at not in named}
    notes = columns.notes
    if not settings.variables:
        notes += _unreadable(everything)
        if unread := [name for name in variables if name not in names]:
            message = Message(
                "{used} {n:was|were} read. The file also has {others}.",
                n=len(names),
                used=quoted(names),
                others=quoted(unread, 12),
            )
            notes.append(Note(message))
    grid = grid_of(
        [columns.cells[at] for at in named],
        list(named.values()),
        detected={"variables": tuple(names)},
        notes=notes,
        native=Layout(suffix, {} if listed else placements),
    )
    unique = dict(zip(named, grid.headings, strict=True))
    owners = {
        name: tuple(unique[at] for at in each.columns)
        for outer, placement in placements.items()
        for name, each in (placement.parts or {outer: placement}).items()
    }
    kinds = {unique[at]: Kind.TEXT for at in columns.row_names}
    beside_x = names[1:] if names[0] == "X" and not (settings.variables or listed) else []
    matrices = [name for name in beside_x if not (variables[name].is_vector or variables[name].is_table)]
    carried = frozenset(unique[at] for name in matrices for at in placements[name].columns)
    return replace(grid, kinds=kinds, variables={} if listed else owners, carried=carried)
