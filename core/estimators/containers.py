"""The caller's array or frame: its columns on the way in, and its own type again on the way out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, override

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import issparse

from core.estimators.cells import as_declared, cells_of_array, cells_of_pandas
from core.support.arrays import Floats, Integers
from core.support.errors import InputError


@dataclass(frozen=True, eq=False)
class Edit:
    """Where one column's made rows differ from the real rows that they started as."""

    rows: Integers
    """Positions in the output."""
    cells: pl.Series
    """Null where a cell is to be blank."""
    numbers: Floats | None

    def objects(self, before: NDArray[Any]) -> NDArray[Any]:
        """As Python objects. Numbers that were read through their text become numbers again."""
        after = np.array(self.cells.to_list(), object)
        if self.numbers is not None and self.cells.dtype == pl.String:
            is_number = [not isinstance(each, str) for each in before] & self.cells.is_not_null().to_numpy()
            after[is_number] = self.numbers[is_number]
        return after


class Container(ABC):
    """A table, or a single column."""

    def __init__(self, given: Any) -> None:
        self.given = given

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.given.shape)

    @property
    @abstractmethod
    def labels(self) -> list[Any] | None:
        """The columns' names, or None where they have only positions."""

    @abstractmethod
    def columns(self) -> list[pl.Series]: ...

    @abstractmethod
    def cell(self, row: int, column: int) -> Any: ...

    @abstractmethod
    def take(self, rows: Integers, made: int, edits: Mapping[int, Edit]) -> Any:
        """Those rows, of which the last `made` are new. `edits` are by the column's position."""


def container_of(given: Any, name: str) -> Container:
    if isinstance(given, pl.DataFrame | pl.Series):
        return _Polars(given)
    if hasattr(given, "iloc"):
        return _Pandas(given)
    if issparse(given):
        raise InputError("{name} is a sparse matrix. Give {name}.toarray() instead.", name=name)
    if isinstance(given, np.ndarray):
        return _Array(given)
    if isinstance(given, list | tuple):
        return _Nested(given)
    raise InputError(
        "{name} must be a NumPy array, a pandas or polars frame or a list, not {type}.",
        name=name,
        type=type(given).__name__,
    )


class _Array(Container):
    @property
    @override
    def labels(self) -> None:
        return None

    @override
    def columns(self) -> list[pl.Series]:
        return [cells_of_array(column) for column in _by_column(self.given)]

    @override
    def cell(self, row: int, column: int) -> Any:
        return _by_column(self.given)[column, row : row + 1].tolist()[0]

    @override
    def take(self, rows: Integers, made: int, edits: Mapping[int, Edit]) -> Any:
        taken = self.given[rows]
        if taken.dtype.kind in "iu" and any(edit.cells.has_nulls() for edit in edits.values()):
            taken = taken.astype(float)
        for place, edit in edits.items():
            if taken.dtype == object:
                taken[edit.rows, place] = edit.objects(taken[edit.rows, place])
            else:
                cells = edit.cells.fill_null("") if edit.cells.dtype == pl.String else edit.cells
                taken[edit.rows, place] = cells.to_numpy()
        return taken


class _Nested(_Array):
    def __init__(self, given: Any) -> None:
        super().__init__(np.array(given, object))
        if self.given.ndim == 1 and any(isinstance(each, list | tuple) for each in given):
            raise InputError("The rows are not all of the same length.")

    @override
    def take(self, rows: Integers, made: int, edits: Mapping[int, Edit]) -> Any:
        return super().take(rows, made, edits).tolist()


def _by_column(array: NDArray[Any]) -> NDArray[Any]:
    plain = array if isinstance(array, np.ma.MaskedArray) else np.asarray(array)
    return plain[None] if plain.ndim == 1 else plain.T


class _Pandas(Container):
    @property
    def _frame(self) -> Any:
        return self.given.to_frame() if self.given.ndim == 1 else self.given

    @property
    @override
    def labels(self) -> list[Any] | None:
        labels = list(self._frame.columns)
        return None if labels == [*range(len(labels))] else labels

    @override
    def columns(self) -> list[pl.Series]:
        return [cells_of_pandas(column) for _, column in self._frame.items()]

    @override
    def cell(self, row: int, column: int) -> Any:
        return self._frame.iloc[[row], column].tolist()[0]

    @override
    def take(self, rows: Integers, made: int, edits: Mapping[int, Edit]) -> Any:
        taken, index = self.given.iloc[rows], self.given.index
        for place, edit in edits.items():
            column = taken.iloc[:, place].copy()
            if column.dtype.kind in "iub" and edit.cells.has_nulls():
                column = column.convert_dtypes()
            values = edit.objects(column.iloc[edit.rows].to_numpy())
            column.iloc[edit.rows] = type(column)(values, dtype=column.dtype).array
            taken.isetitem(place, column)
        if made and index.dtype.kind in "iu":
            fresh = int(index.max()) + 1 + np.arange(made)
            taken = taken.set_axis(np.concatenate([taken.index[:-made], fresh])).rename_axis(index.name)
        return taken


class _Polars(Container):
    @property
    def _frame(self) -> pl.DataFrame:
        return pl.DataFrame(self.given)

    @property
    @override
    def labels(self) -> list[Any]:
        return [self.given.name] if isinstance(self.given, pl.Series) else self.given.columns

    @override
    def columns(self) -> list[pl.Series]:
        def plain(cells: pl.Series) -> pl.Series:
            if cells.dtype == pl.Object:
                return cells_of_array(cells.to_numpy())
            return as_declared(cells) if cells.dtype == pl.Categorical else cells

        return list(map(plain, self._frame))

    @override
    def cell(self, row: int, column: int) -> Any:
        return self._frame[row, column]

    @override
    def take(self, rows: Integers, made: int, edits: Mapping[int, Edit]) -> Any:
        taken = self.given[rows]
        for place, edit in edits.items():
            column = taken.to_series(place)
            sources = np.arange(len(column))
            sources[edit.rows] = len(column) + np.arange(len(edit.rows))
            taken.replace_column(place, pl.concat([column, edit.cells.cast(column.dtype)]).gather(sources))
        return taken
