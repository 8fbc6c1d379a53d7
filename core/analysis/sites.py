"""Sites: the sets of rows inside which the amounts hold, such as hospitals or ranges of a price."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from core.analysis.rules import typed_values
from core.analysis.subjects import value_codes
from core.support.arrays import Floats, Integers
from core.support.errors import InputError
from core.tables.table import Column, Table, closest

MOST_RANGES = 1000
_USUAL_RANGES = 10
_FEW_VALUES, _ROWS_PER_VALUE = 50, 20
"""Whole numbers are the codes of sites while there are few, or while each has many rows."""
_CUT = re.compile(r"(.+)(?::(\d{1,9})|@(.+))")


@dataclass(frozen=True, eq=False)
class Sites:
    codes: Integers
    """Each given row's site, from 0 without gaps. Missing cells make a site too."""
    count: int
    are_ranges: bool


def find_sites(table: Table, within: Sequence[str], rows: Integers) -> Sites:
    """One site for each combination of values. Ranges are cut from `rows` alone."""
    codes, are_ranges = np.zeros(len(rows), np.int64), False
    for entry in within:
        cut = None if closest(entry, table.names) else _CUT.fullmatch(entry)
        column = table.column(cut[1] if cut else entry)
        if (edges := _edges(column, rows, cut)) is None:
            own = value_codes(table, column, rows) + 1
        else:
            assert column.numbers is not None
            values, are_ranges = column.numbers[rows], True
            own = np.where(np.isnan(values), 0, edges.searchsorted(values, "right") + 1)
        codes = (pl.Series(codes * (int(own.max()) + 1) + own).rank("dense").cast(pl.Int64) - 1).to_numpy()
    return Sites(codes, int(codes.max()) + 1, are_ranges)


def _edges(column: Column, rows: Integers, cut: re.Match[str] | None) -> Floats | None:
    """Where each range but the first begins; `None` when every value is a site."""
    if column.numbers is None:
        if cut:
            raise InputError(
                "Column “{name}” holds no numbers, so it cannot be cut into ranges.", name=column.name
            )
        return None
    if cut and cut[3]:
        return np.unique(typed_values(column, cut[3].split("/")))
    values = column.numbers[rows]
    values = values[np.isfinite(values)]
    count = int(cut[2]) if cut else _USUAL_RANGES
    if not 2 <= count <= MOST_RANGES:
        raise InputError("Cut “{name}” into 2 to {most:,} ranges.", name=column.name, most=MOST_RANGES)
    if not len(values) or (not cut and _are_codes(values)):
        return None
    # Equal widths, not equal counts: the point is that rare ends get ranges of their own.
    return np.linspace(values.min(), values.max(), count + 1)[1:-1]


def _are_codes(values: Floats) -> bool:
    distinct = pl.Series(values).n_unique()
    if (values != np.rint(values)).any():
        return distinct <= _USUAL_RANGES
    return distinct <= max(_FEW_VALUES, len(values) / _ROWS_PER_VALUE)
