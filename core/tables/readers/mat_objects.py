"""MATLAB's tables, categories, strings and times, from the saved properties that mat-io digs out.

Its own conversions are passed over: they wrap dates beyond 2262, and drop time zones and units.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from core.tables.readers.variables import Variable, table_variable

MISSING_STRING = 2**64 - 1
"""The length that is saved for <missing>."""
_MOST_NANOSECOND_MILLIS = 9e12


def load_objects(path: Path, names: list[str]) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # Its import sets an option that pandas has deprecated.
        import matio

        return matio.load_from_mat(str(path), variable_names=names, raw_data=True, spmatrix=False)


def fields(record: np.ndarray) -> dict[str, Any]:
    return {name: record[name].item() for name in record.dtype.names or ()}


def texts(cells: np.ndarray) -> list[str]:
    return ["".join(cell) for cell in cells.ravel(order="F")]


def _strings(saved: np.ndarray) -> tuple[tuple[int, ...], pl.Series]:
    """The words are a version, the shape's length, the shape, each string's length, and then UTF-16."""
    words = saved.ravel()
    start = 2 + int(words[1])
    shape = tuple(words[2:start].tolist())
    stop = start + int(np.prod(shape))
    missing = words[start:stop] == MISSING_STRING
    ends = np.cumsum(2 * np.where(missing, 0, words[start:stop])).tolist()
    data = words[stop:].astype("<u8").tobytes()
    cells = [
        data[first:end].decode("utf-16-le", "replace") for first, end in zip([0, *ends], ends, strict=False)
    ]
    return shape, pl.Series(cells, dtype=pl.String).scatter(np.flatnonzero(missing), None)


def _elapsed(millis: np.ndarray, is_fine: bool) -> pl.Series:
    """A datetime's imaginary part is the rounding error of its real one."""
    millis = millis.ravel(order="F")
    missing = ~np.isfinite(millis)
    millis = np.where(missing, 0, millis)
    is_fine = is_fine and bool(np.all(np.abs(millis) < _MOST_NANOSECOND_MILLIS))
    scale, whole = 10**6 if is_fine else 10**3, np.floor(millis.real)
    ticks = whole.astype(np.int64) * scale + np.rint((millis.real - whole + millis.imag) * scale).astype(
        np.int64
    )
    return (
        pl.Series(ticks).scatter(np.flatnonzero(missing), None).cast(pl.Duration("ns" if is_fine else "us"))
    )


def object_cells(value: Any) -> tuple[tuple[int, ...], pl.Series] | None:
    """The shape, and the values one column after another. `None` for other classes."""
    saved = getattr(value, "properties", None)
    if not isinstance(saved, dict):
        return None
    match value.classname:
        case "string":
            return _strings(saved["any"])
        case "categorical":
            names, codes = texts(saved["categoryNames"]), saved["codes"]
            return codes.shape, pl.Series([None, *names], dtype=pl.Enum(names)).gather(codes.ravel(order="F"))
        case "duration":
            return saved["millis"].shape, _elapsed(saved["millis"], True)
        case "datetime":
            since = _elapsed(saved["data"], np.iscomplexobj(saved["data"]))
            times = since.to_physical().cast(pl.Datetime("ns" if since.dtype == pl.Duration("ns") else "us"))
            if zone := "".join(saved.get("tz", "")):
                times = times.dt.replace_time_zone("UTC")
                with suppress(pl.exceptions.PolarsError):  # An offset such as +05:30 stays in UTC.
                    times = times.dt.convert_time_zone(zone)
            return saved["data"].shape, times
    return None


def name_keys(saved: dict[str, Any], *stems: str) -> list[str]:
    """The properties that hold names, from the oldest to the one that newer releases prefer."""
    keys = [stem + ending for ending in ("", "Orig", "Original", "2048") for stem in stems]
    return [key for key in keys if key in saved and saved[key].size]


def table_properties(value: Any) -> dict[str, Any]:
    """A table's or a timetable's, in one mapping."""
    saved = value.properties
    return fields(saved["any"]) if value.classname == "timetable" else saved | fields(saved["props"])


def _names(saved: dict[str, Any], *stems: str) -> list[str]:
    keys = name_keys(saved, *stems)
    return texts(saved[keys[-1]]) if keys else []


def variable_names(saved: dict[str, Any]) -> list[str]:
    return _names(saved, "varnames", "varNames", "VariableNames")


def _regular_times(rule: dict[str, Any], rows: int, times: pl.Series) -> pl.Series:
    """A timetable can save its first time and its step in place of a time for each row."""
    step = rule["stepSize"].properties
    if "components" in step:
        parts = {name: float(each.item()) for name, each in fields(step["components"]).items()}
        offsets = [f"{int(row * parts['months'])}mo{int(row * parts['days'])}d" for row in range(rows)]
        times, millis = times.dt.offset_by(pl.Series(offsets)), np.arange(rows) * parts["millis"]
    elif rule["specifiedAsRate"].item():
        millis = np.arange(rows) * 1000 / rule["sampleRate"].item()
    else:
        millis = np.arange(rows) * float(step["millis"].item())
    return times + _elapsed(millis, getattr(times.dtype, "time_unit", None) == "ns")


def table_of(value: Any, variable_of: Callable[[Any], Variable]) -> Variable:
    """Its row names or times, if it has them, are its first part."""
    saved = table_properties(value)
    rows = int(saved["numRows" if value.classname == "timetable" else "nrows"].item())
    parts = {}
    row_heading = next(iter(_names(saved, "dimNames", "DimensionNames")), "Row")
    if value.classname == "timetable" and isinstance(saved["rowTimes"], np.ndarray):
        rule = fields(saved["rowTimes"])
        first = pl.Series(variable_of(rule["origin"]).load())
        times = _regular_times(rule, rows, first.new_from_index(0, rows))
        parts[row_heading] = Variable((rows, 1), lambda: times, original=lambda: rule["origin"])
    elif value.classname == "timetable":
        parts[row_heading] = variable_of(saved["rowTimes"])
    elif saved["rownames"].size:
        names = pl.Series(texts(saved["rownames"]))
        parts[row_heading] = Variable((rows, 1), lambda: names, names_rows=True)
    parts |= zip(variable_names(saved), map(variable_of, saved["data"].flat), strict=True)
    return table_variable(rows, parts, value)
