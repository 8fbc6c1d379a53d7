"""Subjects: the column that says whose row this is, such as a patient's number."""

import re

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.support.arrays import Integers
from core.tables.inference.numbers import SURELY_MISSING
from core.tables.table import Column, Table

_SUBJECT_WORD = re.compile(
    r"\b(subject|subj|patient|participant|person|customer|cust|client|user|member|student|employee|account|"
    r"speaker|animal|household)(s?$| ?(id|no|nr|nbr|num|number|code|key|name)\b)|\b(mrn|pid|usubjid)\b"
    r"|(患者|病人|受试者|客户|用户|学生|员工)(id|编号|号|姓名|$)|住院号|病历号|学号|工号"
)
_ID_WORD = re.compile(r"\b(id|uid|uuid)\b|编号|編號|账号|卡号")
_CODE = re.compile(r"[A-Za-z]{1,8}[-_ ]?\d{2,}")
_PROBE_ROWS = 20_000
_FEWEST_SUBJECTS = 8
_FEWEST_BY_ID, _FEWEST_BY_LOOKS = 20, 50
"""With fewer values, `store_id` or a column of codes is an ordinary category."""
_LEAST_REPEATS = 0.005
"""The share of rows that repeat an ID. A few repeats in a row ID are slips, not subjects."""


def value_codes(table: Table, column: Column, rows: Integers) -> Integers:
    """A whole number for each row that is equal where the cells are, and -1 where a cell is missing."""
    if column.codes is not None:
        return column.codes[rows]
    if column.numbers is not None:
        values = pl.Series(column.numbers[rows], nan_to_null=True)
    else:
        values = table.text(column.name, rows).str.strip_chars()
        values = values.set(values.is_in(list(SURELY_MISSING)).fill_null(True), None)
    return (values.rank("dense").cast(pl.Int32) - 1).fill_null(-1).to_numpy()


def find_subject(table: Table, label_columns: tuple[str, ...]) -> str | None:
    """The ID column that repeats. One named after a person wins, and then the one with most values."""
    # Runs of rows show sorted subjects, and scattered rows show shuffled ones.
    scattered = np.random.default_rng(0).integers(table.row_count, size=_PROBE_ROWS)
    probe = np.union1d(np.arange(min(table.row_count, _PROBE_ROWS)), scattered)
    ranked = []
    for column in table.columns:
        fewest = _fewest_values(column)
        if fewest is None or column.name in label_columns:
            continue
        if column.numbers is not None and (column.numbers[probe] % 1 > 0).any():
            continue
        codes = value_codes(table, column, probe)
        codes = codes[codes >= 0]
        distinct = len(np.unique(codes))
        if distinct >= fewest and len(codes) - distinct > _LEAST_REPEATS * len(probe):
            ranked.append((-fewest, distinct, column.name))
    return max(ranked)[2] if ranked else None


def _fewest_values(column: Column) -> int | None:
    """How many different values would make the column a subject's ID; `None` if nothing would."""
    if column.kind is Kind.DATE:
        return None
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.#-]", " ", column.name).lower().strip()
    if _SUBJECT_WORD.search(name):
        # A plain number under "customers" or "users" is a count.
        return None if column.numbers is not None and name.endswith("s") else _FEWEST_SUBJECTS
    if _ID_WORD.search(name):
        return _FEWEST_BY_ID
    levels = column.levels[:_FEWEST_BY_LOOKS]
    # A code that each row shares with only a few others names a thing, not a kind of thing.
    is_sparse = column.codes is not None and 50 * len(column.levels) >= len(column.codes)
    return _FEWEST_BY_LOOKS if is_sparse and all(map(_CODE.fullmatch, levels)) else None
