"""One NumPy or pandas column as polars cells. `polars.from_pandas` would need pyarrow."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.support.errors import InputError

_GAPS = ["None", "nan", "NaT", "<NA>"]
"""How Python, NumPy and pandas print a missing object."""


def cells_of_array(values: NDArray[Any]) -> pl.Series:
    if isinstance(values, np.ma.MaskedArray):
        return _with_gaps(cells_of_array(values.data), np.ma.getmaskarray(values))
    match values.dtype.kind:
        case "b" | "i" | "u":
            return pl.Series(np.ascontiguousarray(values, values.dtype.newbyteorder("=")))
        case "f":
            return pl.Series(np.ascontiguousarray(values, np.float32 if values.itemsize == 4 else np.float64))
        case "M" | "m":
            return pl.Series(values.astype(f"{values.dtype.kind}8[us]"))
        case "c":
            raise InputError("Complex numbers cannot be used. Give their two parts as separate columns.")
    # Objects go in as a CSV file would hold them, and are judged by the same rules.
    objects = values.tolist()
    text = pl.Series([str(each) for each in objects], dtype=pl.String)
    suspects = text.is_in(_GAPS).arg_true().to_list()
    return text.scatter([row for row in suspects if not isinstance(objects[row], str)], None)


def cells_of_pandas(column: Any) -> pl.Series:
    dtype = column.dtype
    if dtype.name == "category":
        names = pl.Series([*map(str, dtype.categories), None], dtype=pl.String)
        return as_declared(names.gather(column.cat.codes.to_numpy().astype(np.int64)))
    if getattr(dtype, "tz", None):
        column = column.dt.tz_convert(None)
    elif dtype.kind in "biuf" and hasattr(dtype, "numpy_dtype"):  # Nullable.
        filled = column.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0))
        return _with_gaps(cells_of_array(filled), column.isna().to_numpy())
    return cells_of_array(column.to_numpy())


def as_declared(categories: pl.Series) -> pl.Series:
    """As an Enum, whose values are categories even where they look like numbers or gaps."""
    text = categories.cast(pl.String)
    return text.cast(pl.Enum(text.drop_nulls().unique(maintain_order=True)))


def _with_gaps(cells: pl.Series, gaps: NDArray[np.bool_]) -> pl.Series:
    return cells.set(pl.Series(gaps), None) if gaps.any() else cells
