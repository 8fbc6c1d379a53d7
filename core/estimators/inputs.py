"""`X` and `y` as the table and the settings that the pipeline takes."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl

from core.analysis.values import Analysis
from core.estimators.containers import Edit, container_of
from core.settings.declarations import NO_LABEL, Settings, parse_setting
from core.support.errors import InputError
from core.support.progress import unwatched
from core.tables.inference.assembly import assemble
from core.tables.table import Source, Table, grid_of, unique_names

_NAMING_A_COLUMN = ("label", "group", "time")
_NAMING_COLUMNS = ("columns", "within")
_MOST_FRACTIONAL_CLASSES = 20
"""Grades such as 2.5 are classes. Many fractional values are a regression's target."""


class Inputs:
    def __init__(self, X: Any, y: Any) -> None:
        self._X, self._y = container_of(X, "X"), None if y is None else container_of(y, "y")
        self._require_shapes()
        self.width = self._X.shape[1]
        self.labels = self._X.labels
        self._headings = [str(each) for each in self.labels or (f"x{at}" for at in range(self.width))]
        if self._y:
            heading = str((self._y.labels or [""])[0])
            # A blank name, or "none", would say that there are no classes.
            self._headings.append(heading if parse_setting("label", heading.strip()) else "y")
        self.names = unique_names(self._headings)

    def _require_shapes(self) -> None:
        shape = self._X.shape
        if len(shape) != 2 or not all(shape):
            raise InputError("X must have rows and columns, but its shape is {shape}.", shape=str(shape))
        if self._y and self._y.shape not in ((shape[0],), (shape[0], 1)):
            raise InputError(
                "y must have one class for each of the {rows:,} rows of X, but its shape is {shape}.",
                rows=shape[0],
                shape=str(self._y.shape),
            )

    def spelled(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        """The parameters, with columns and classes named by text, as `Settings` names them."""
        given = dict(parameters)
        for name in _NAMING_A_COLUMN:
            given[name] = None if given[name] is None else self._column_name(given[name])
        for name in _NAMING_COLUMNS:
            given[name] = _each(self._column_name, given[name])
        for name in ("classes", "missing"):
            given[name] = _each(str, given[name])
        if isinstance(kinds := given["kinds"], Mapping):
            given["kinds"] = {self._column_name(column): kind for column, kind in kinds.items()}
        if self._y and given["label"] is not None:
            raise InputError("Give the classes either as y or as a column named by label, not both.")
        given["label"] = self.names[-1] if self._y else given["label"] or NO_LABEL
        if self.labels is None:
            # Naming the columns stops any from being taken for an ID.
            unused = {given[name] for name in _NAMING_A_COLUMN}
            given["columns"] = given["columns"] or [name for name in self.names if name not in unused]
            given["group"] = given["group"] or NO_LABEL
        return given

    def _column_name(self, column: Any) -> Any:
        labels = self.labels or range(self.width)
        return self.names[labels.index(column)] if column in labels else str(column)

    def table(self, settings: Settings) -> Table:
        columns = self._X.columns()
        if self._y:
            columns += self._y.columns()
            _require_classes(columns[-1])
        return assemble(Source("X", None, ""), grid_of(columns, self._headings), settings, unwatched)

    def class_of(self, analysis: Analysis, name: str | None) -> Any:
        """A class as the caller spells it."""
        prepared = analysis.prepared
        if prepared.label not in self.names:
            return name
        row = int(prepared.class_rows[name][0])
        return self._y.cell(row, 0) if self._y else self._X.cell(row, self.names.index(prepared.label))

    def resampled(self, analysis: Analysis) -> tuple[Any, Any]:
        """The kept rows, then any made ones."""
        rows, count, edits = analysis.kept_rows, 0, {}
        if made := analysis.made:
            count = len(made.donors)
            before, after = analysis.prepared.table.cells(made.donors), made.table.cells(np.arange(count))
            for place, name in enumerate(self.names[: self.width]):
                changed = np.flatnonzero(after[name].ne_missing(before[name]))
                if len(changed):
                    numbers = made.table.column(name).numbers
                    numbers = None if numbers is None else numbers[changed]
                    edits[place] = Edit(len(rows) + changed, after[name].gather(changed), numbers)
            rows = np.concatenate([rows, made.donors])
        return self._X.take(rows, count, edits), self._y.take(rows, count, {}) if self._y else None


def _each(spell: Any, given: Any) -> Any:
    if given is None or isinstance(given, str):
        return given
    return list(map(spell, given if isinstance(given, Iterable) else [given]))


def _require_classes(cells: pl.Series) -> None:
    is_fractional = cells.dtype.is_float() and (cells.drop_nans() % 1 != 0).any()
    if is_fractional and cells.n_unique() > _MOST_FRACTIONAL_CLASSES:
        raise InputError(
            "y holds measurements, not classes. Make it a column of X and leave y out, so that the "
            "sample keeps its distribution too."
        )
