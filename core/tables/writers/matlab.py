"""Writing MATLAB .mat files."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from core.tables.readers.variable_columns import Placement
from core.tables.waiting import run_cancellably
from core.tables.writers import mat5
from core.tables.writers.excerpt import Excerpt
from core.tables.writers.mat_objects import object_with, struct_of, table_with
from core.tables.writers.variables import as_x_and_y, identifier, own_placements, plain_array, typed_like

# fmt: off
_KEYWORDS = (
    "break", "case", "catch", "classdef", "continue", "else", "elseif", "end", "for", "function", "global",
    "if", "otherwise", "parfor", "persistent", "return", "spmd", "switch", "try", "while",
)
# fmt: on


def _is_object(placement: Placement) -> bool:
    return hasattr(placement.original, "properties")


def _holds_objects(value: Any) -> bool:
    if type(value) is not np.ndarray or not value.dtype.hasobject:
        return type(value).__module__.startswith("matio")
    inner = [value[name] for name in value.dtype.names] if value.dtype.names else value.flat
    return any(_holds_objects(each) for each in inner if type(each) is not str)


def _value(placement: Placement, columns: list[pl.Series], rows: np.ndarray, added: dict[str, Any]) -> Any:
    """The variable in its own class and shape. A table takes in the `added` variables."""
    original = placement.original
    if placement.parts:
        parts = {name: _value(each, columns, rows, {}) for name, each in placement.parts.items()}
        if _is_object(placement):
            parts |= added
            added.clear()
            return table_with(original, len(rows), parts)
        records = np.empty((len(rows), 1), [(name, object) for name in parts])
        for name, cells in parts.items():
            records[name] = cells
        return records.T if original.shape[0] == 1 else records
    own = [columns[at] for at in placement.columns]
    if _is_object(placement):
        return object_with(placement, own)
    if original is not None and original.dtype != object:
        return placement.shaped(typed_like(placement, own), "F")
    cells = np.stack([plain_array(each).astype(object) for each in own]).T
    if original is not None and original.size:  # A cell can hold anything, so real rows keep their own.
        is_real = rows < placement.shape[placement.axis]
        cells[is_real] = placement.flattened(original, "F")[rows[is_real]]
    return placement.shaped(cells, "F")


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    """Names such as data.X become the fields of a struct."""
    outer: dict[str, dict[str, Any]] = {}
    for name, value in values.items():
        first, _, rest = name.partition(".")
        outer.setdefault(first, {})[rest] = value
    taken = set(_KEYWORDS)
    return {
        identifier(name, at, taken): inner[""] if "" in inner else struct_of(_nested(inner))
        for at, (name, inner) in enumerate(outer.items(), 1)
    }


def write_matlab(excerpt: Excerpt, path: Path) -> None:
    """A MATLAB source gets its own variables back."""
    mat5.require_room(8 * len(excerpt.rows) * len(excerpt.table.columns))
    placements = own_placements(excerpt, ".mat")
    if not placements:
        mat5.save(path, as_x_and_y(excerpt, _KEYWORDS), lambda: excerpt.report(1.0))
        return
    columns = excerpt.typed_columns()
    added = {cells.name: plain_array(cells)[:, None] for cells in columns[len(excerpt.table.columns) :]}
    values = {name: _value(each, columns, excerpt.rows, added) for name, each in placements.items()}
    values = _nested(values | added)
    if _holds_objects(struct_of(values)):
        import matio

        run_cancellably(
            lambda: matio.save_to_mat(str(path), values, version="v7"), lambda _: excerpt.report(1.0)
        )
    else:
        mat5.save(path, values, lambda: excerpt.report(1.0))
