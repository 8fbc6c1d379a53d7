"""Named arrays and tables, as MATLAB, NumPy and R files hold them, and which of them belong together."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import prod
from typing import Any

import numpy as np
import polars as pl

from core.support import limits
from core.support.errors import ImportChoiceError
from core.support.messages import Message, quoted
from core.tables.table import closest

COLUMN_NAMES, COLUMN_PLACES = "column_names", "column_places"
"""The variables in which an export lists each column's name, and its place such as X(:,2)."""


@dataclass(frozen=True)
class Variable:
    shape: tuple[int, ...] = (0,)
    load: Callable[[], np.ndarray | pl.Series] = pl.Series
    """Gives an array of that shape, with text as `str`, or else its values one column after another."""
    parts: Mapping[str, Variable] = field(default_factory=dict)
    """The variables of a table, or the fields of an array of structs, which are loaded in its place."""
    original: Callable[[], Any] | None = None
    """The value as the file has it, where an export needs more of it than its cells."""
    is_table: bool = False
    names_rows: bool = False
    unreadable: Message | None = None
    """What it holds, if that cannot be put in a table."""

    @property
    def is_vector(self) -> bool:
        return not self.parts and self.shape.count(1) >= len(self.shape) - 1

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def lengths(self) -> tuple[int, ...]:
        """The numbers of rows that it can be read as: observations run along its first or last axis."""
        if self.is_vector:
            return (self.size,)
        return self.shape[:1] if self.parts else (self.shape[0], self.shape[-1])


COMPLEX = Variable(unreadable=Message("complex numbers"))


def table_variable(rows: int, parts: Mapping[str, Variable], original: Any = None) -> Variable:
    width = sum(each.size for each in parts.values()) // max(1, rows)
    return Variable((rows, width), parts=parts, original=lambda: original, is_table=True)


def usable(variables: Mapping[str, Variable]) -> dict[str, Variable]:
    return {
        name: each
        for name, each in variables.items()
        if each.size and name not in (COLUMN_NAMES, COLUMN_PLACES)
    }


def evident(variables: Mapping[str, Variable]) -> list[str]:
    """X, or else the largest matrix or table, with all that has an entry for each of its rows."""
    matrices = [name for name, each in variables.items() if not each.is_vector]
    lengths = Counter(each.size for each in variables.values() if each.is_vector)
    name = max(matrices, key=lambda name: (name == "X", variables[name].size), default=None)
    rows = max(lengths, key=lambda length: length * lengths[length], default=0)
    if name is None or (name != "X" and not variables[name].is_table and rows > max(variables[name].shape)):
        return [name for name, each in variables.items() if each.is_vector and each.size == rows]
    main = variables[name]
    first, last = main.lengths[0], main.lengths[-1]
    # A matrix with a column for each observation shows itself by its labels, or by its shape.
    rows = last if last > first and last in lengths and first not in lengths else first
    names, width = [name], main.size // rows + lengths[rows]
    for other, each in variables.items():
        if other == name or rows not in each.lengths:
            continue
        # A second table is data of its own, and a square matrix holds pairs of rows, such as distances.
        if not each.is_vector:
            is_apart = (main.is_table and each.is_table) or each.shape == (rows, rows)
            if is_apart or width + each.size // rows > limits.COLUMNS:
                continue
            width += each.size // rows
        names.append(other)
    return names


def chosen(variables: Mapping[str, Variable], wanted: tuple[str, ...]) -> list[str]:
    names = []
    for name in wanted:
        found = closest(name, list(variables))
        if found and (holds := variables[found].unreadable):
            raise ImportChoiceError("“{name}” holds {holds}, which cannot be read.", name=found, holds=holds)
        if found not in usable(variables) or not found:
            raise ImportChoiceError(
                "There is no matrix or vector “{name}”. The file has {names}.",
                name=name,
                names=quoted(list(usable(variables)), 12),
            )
        names.append(found)
    return list(dict.fromkeys(names))


def common_rows(variables: Mapping[str, Variable]) -> int:
    first, *rest = variables.values()
    sideways = not rest and first.lengths[-1] > limits.COLUMNS >= first.lengths[0]
    for rows in first.lengths[sideways:]:
        if all(rows in each.lengths for each in rest):
            return rows
    shapes = ", ".join(f"{name} ({' × '.join(map(str, each.shape))})" for name, each in variables.items())
    raise ImportChoiceError("These variables do not have the same number of rows: {shapes}.", shapes=shapes)
