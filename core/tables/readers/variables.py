"""Named arrays, as MATLAB and NumPy files hold them: which belong together, and their columns."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import prod

import numpy as np
import polars as pl

from core.settings.declarations import Settings
from core.support import limits
from core.support.errors import ImportChoiceError, InputError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint
from core.tables.table import Grid, closest, grid_of
from core.tables.waiting import report, run_cancellably

COLUMN_NAMES, COLUMN_PLACES = "column_names", "column_places"
"""The variables in which an export lists each column's name, and its place such as X(:,2)."""
_PLACE = re.compile(r"(\w+)(?:\(:,(\d+)\))?")


@dataclass(frozen=True)
class Variable:
    shape: tuple[int, ...]
    load: Callable[[], np.ndarray]
    """Gives an array of that shape, with text as `str`."""

    @property
    def is_vector(self) -> bool:
        return self.shape.count(1) >= len(self.shape) - 1

    @property
    def rows(self) -> int:
        return self.size if self.is_vector else self.shape[0]

    @property
    def size(self) -> int:
        return prod(self.shape)


def usable(variables: Mapping[str, Variable]) -> dict[str, Variable]:
    return {
        name: each
        for name, each in variables.items()
        if len(each.shape) <= 2 and each.size and name not in (COLUMN_NAMES, COLUMN_PLACES)
    }


def _evident(variables: Mapping[str, Variable]) -> list[str]:
    """X, or else the largest matrix, with the vectors that are as long; or else the vectors that agree."""
    matrices = [name for name, each in variables.items() if not each.is_vector]
    lengths = Counter(each.rows for each in variables.values() if each.is_vector)
    main = max(matrices, key=lambda name: (name == "X", variables[name].size), default=None)
    rows = max(lengths, key=lambda length: length * lengths[length], default=0)
    if main is None or (main != "X" and rows > max(variables[main].shape)):
        return [name for name, each in variables.items() if each.is_vector and each.rows == rows]
    height, width = variables[main].shape
    # A matrix with a column for each observation shows itself by its labels, or by its shape.
    rows = width if width > height and width in lengths and height not in lengths else height
    return [main, *(name for name, each in variables.items() if each.is_vector and each.rows == rows)]


def _chosen(variables: Mapping[str, Variable], wanted: tuple[str, ...]) -> list[str]:
    names = [closest(name, list(variables)) for name in wanted]
    if None in names:
        raise ImportChoiceError(
            "There is no matrix or vector “{name}”. The file has {names}.",
            name=wanted[names.index(None)],
            names=quoted(list(variables), 12),
        )
    return list(dict.fromkeys(filter(None, names)))


def _common_rows(variables: Mapping[str, Variable]) -> int:
    first, *rest = variables.values()
    sideways = not rest and not first.is_vector and first.shape[1] > limits.COLUMNS >= first.shape[0]
    for rows in (first.rows, first.shape[-1] if first.shape else 1)[sideways:]:
        if all(
            rows == each.rows or (not each.is_vector and rows in each.shape) for each in variables.values()
        ):
            return rows
    shapes = ", ".join(f"{name} ({' × '.join(map(str, each.shape))})" for name, each in variables.items())
    raise ImportChoiceError("These variables do not have the same number of rows: {shapes}.", shapes=shapes)


def _series(values: np.ndarray, name: str) -> pl.Series:
    if values.dtype.kind in "OUS":
        cells = values.tolist()
        if values.dtype.kind == "S":
            cells = [cell.decode(errors="replace") for cell in cells]
        if all(cell is None or isinstance(cell, int | float) for cell in cells):
            return pl.Series(cells, dtype=pl.Float64, strict=False)
        text = [repr(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in cells]
        return pl.Series([None if cell is None else str(cell) for cell in text], dtype=pl.String)
    if values.dtype.kind not in "biufM" or values.ndim != 1:
        raise ImportChoiceError(
            "“{name}” holds complex numbers or nested values, which cannot be read.", name=name
        )
    if values.dtype.kind == "M":
        return pl.Series(
            values.astype("datetime64[D]" if values.dtype.name.endswith("[D]") else "datetime64[us]")
        )
    if values.dtype.kind == "f":
        values = values.astype(np.float32 if values.itemsize <= 4 else np.float64, copy=False)
    return pl.Series(np.ascontiguousarray(values, dtype=values.dtype.newbyteorder("=")))


def _listed_places(variables: Mapping[str, Variable]) -> list[tuple[str, str, int]]:
    """Each column's heading, variable and index, in a file that Gaussieve exported."""
    if not {COLUMN_NAMES, COLUMN_PLACES} <= set(variables):
        return []
    headings, places = (variables[name].load().ravel().tolist() for name in (COLUMN_NAMES, COLUMN_PLACES))
    matches = [_PLACE.fullmatch(str(place)) for place in places]
    if len(headings) != len(places) or not all(match and match[1] in variables for match in matches):
        return []
    return [
        (heading or "", match[1], int(match[2] or 1) - 1)
        for heading, match in zip(headings, matches, strict=True)
        if match
    ]


def read_variables(
    everything: Mapping[str, Variable], settings: Settings, most_rows: int | None, checkpoint: Checkpoint
) -> Grid:
    variables = usable(everything)
    if not variables:
        raise InputError(
            "The file holds no matrix or vector. Save a MATLAB table with writetable, or as a matrix with "
            "table2array."
        )
    listed = [place for place in _listed_places(everything) if place[1] in variables]
    exported = list(dict.fromkeys(name for _, name, _ in listed))
    names = _chosen(variables, settings.variables) if settings.variables else exported or _evident(variables)
    # One row of a matrix is stored like a vector.
    single = any(index and variables[name].is_vector for _, name, index in listed)
    rows = 1 if single else _common_rows({name: variables[name] for name in names})
    cells = sum(variables[name].size for name in names)
    limits.require_shape(rows, cells // rows)
    limits.require_memory(24 * cells)
    columns, notes = {}, []
    for name in names:
        report(checkpoint, 0.3)
        values = run_cancellably(variables[name].load, checkpoint)
        if not variables[name].is_vector and values.shape[0] != rows:
            values = values.T
            notes.append(
                Note(Message("“{name}” has a column for each observation, so it is transposed.", name=name))
            )
        values = values.reshape(rows, -1)[:most_rows]
        for index, column in enumerate(values.T):
            report(checkpoint, 0.6)
            numbered = f"{name}{'_' * name[-1:].isdigit()}{index + 1}"
            columns[name, index] = (name if values.shape[1] == 1 else numbered, _series(column, name))
    named = {
        (name, index): (heading, columns[name, index][1])
        for heading, name, index in listed
        if (name, index) in columns
    }
    columns = named | {place: column for place, column in columns.items() if place not in named}
    unread = [name for name, each in variables.items() if name not in names and each.size > 1]
    if unread and not settings.variables:
        notes.append(
            Note(
                Message(
                    "{used} {n:was|were} read. The file also has {others}.",
                    n=len(names),
                    used=quoted(names),
                    others=quoted(unread),
                )
            )
        )
    headings, series = zip(*columns.values(), strict=True)
    grid = grid_of(series, headings, detected={"variables": tuple(names)}, notes=notes)
    owners: dict[str, tuple[str, ...]] = {}
    for (name, _), column_name in zip(columns, grid.headings, strict=True):
        owners[name] = (*owners.get(name, ()), column_name)
    return replace(grid, variables={} if listed else owners)
