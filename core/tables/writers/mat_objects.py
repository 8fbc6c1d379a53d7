"""MATLAB objects with other rows: copies of the source's own, which keep its units, formats and zones."""

from collections.abc import Mapping
from copy import copy
from typing import Any

import numpy as np
import polars as pl

from core.tables.readers.mat_objects import (
    MISSING_STRING,
    fields,
    name_keys,
    table_properties,
    texts,
    variable_names,
)
from core.tables.readers.variable_columns import Placement

# What a new variable gets in each list that has an entry for every variable.
_FILLERS = {
    **dict.fromkeys(("VariableDescriptions", "VariableUnits", "varDescriptions", "varUnits"), ""),
    **dict.fromkeys(("VariableContinuity", "varContinuity"), "unset"),
}


def cell_array(values: list[Any]) -> np.ndarray:
    """One row."""
    return np.fromiter(values, object, len(values)).reshape(1, -1)


def struct_of(values: Mapping[str, Any]) -> np.ndarray:
    record = np.empty((1, 1), [(name, object) for name in values])
    for name, value in values.items():
        record[name][0, 0] = value
    return record


def _changed(original: Any, **properties: Any) -> Any:
    value = copy(original)
    value.properties = original.properties | properties
    return value


def _strings(cells: np.ndarray) -> np.ndarray:
    encoded = [None if cell is None else cell.encode("utf-16-le") for cell in cells.ravel(order="F")]
    lengths = [MISSING_STRING if each is None else len(each) // 2 for each in encoded]
    data = b"".join(filter(None, encoded))
    head = np.array([1, cells.ndim, *cells.shape, *lengths], np.uint64)
    return np.concatenate([head, np.frombuffer(data + bytes(-len(data) % 8), "<u8")])[None]


def _millis(cells: pl.Series) -> np.ndarray:
    """With the rounding error as the imaginary part."""
    scale = 10**6 if getattr(cells.dtype, "time_unit", None) == "ns" else 10**3
    whole, rest = np.divmod(cells.to_physical().fill_null(0).to_numpy(), scale)
    nearest = whole + rest / scale
    return np.where(cells.is_null(), np.nan, nearest + 1j * (whole - nearest + rest / scale))


def object_with(placement: Placement, columns: list[pl.Series]) -> Any:
    original = placement.original

    def shaped(arrays: list[np.ndarray]) -> np.ndarray:
        return placement.shaped(np.stack(arrays).T, "F")

    match original.classname:
        case "string":
            return _changed(original, any=_strings(shaped([cells.to_numpy() for cells in columns])))
        case "categorical":
            codes = [(cells.to_physical().cast(pl.Int64) + 1).fill_null(0).to_numpy() for cells in columns]
            return _changed(original, codes=shaped(codes).astype(original.properties["codes"].dtype))
        case "duration":
            return _changed(original, millis=shaped(list(map(_millis, columns))).real)
        case _:
            millis = shaped(list(map(_millis, columns)))
            return _changed(original, data=millis if millis.imag.any() else millis.real)


def table_with(original: Any, rows: int, parts: dict[str, Any]) -> Any:
    """`parts` starts with the row names or times, if the table has them, and may end with new variables."""
    saved = table_properties(original)
    changes: dict[str, Any] = dict.fromkeys(("nrows", "numRows"), np.float64(rows))
    if original.classname == "timetable" or saved["rownames"].size:
        changes |= dict.fromkeys(("rowTimes", "rownames"), parts.pop(next(iter(parts))))
    changes |= dict.fromkeys(("nvars", "numVars"), np.float64(len(parts)))
    changes["data"] = cell_array(list(parts.values()))
    if (earlier := variable_names(saved)) != list(parts):
        for key in (*name_keys(saved, "varnames", "varNames", "VariableNames"), *_FILLERS):
            if key in saved and saved[key].size:
                known = dict(zip(earlier, texts(saved[key]), strict=True))
                changes[key] = cell_array([known.get(name, _FILLERS.get(key, name)) for name in parts])
        changes["VariableCustomProps"] = {}

    def updated(properties: Mapping[str, Any]) -> dict[str, Any]:
        return {key: changes.get(key, value) for key, value in properties.items()}

    inner = "any" if original.classname == "timetable" else "props"
    record = struct_of(updated(fields(original.properties[inner])))
    return _changed(original, **updated(original.properties) | {inner: record})
