"""Classes: which column evidently holds them, and how any column turns into them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.support import limits
from core.support.arrays import Floats, Integers
from core.support.errors import InputError
from core.tables.table import Column, Table

# fmt: off
CLASS_NAMES = frozenset((
    "class", "classes", "label", "labels", "target", "classe", "clase", "klasse", "类别", "标签", "分类",
    "目标",
))
_OUTCOME_NAMES = frozenset((
    "y", "gt", "gnd", "species", "variety", "outcome", "diagnosis", "survived", "churn", "fraud", "anomaly",
    "outlier", "spam", "attrition", "exited", "种类", "品种", "结果", "诊断", "违约", "欺诈", "流失",
))
_ATTRIBUTE_NAMES = frozenset((
    "id", "year", "month", "day", "weekday", "hour", "quarter", "age", "sex", "gender", "count", "number",
    "quantity", "children", "name", "city", "country", "region", "fold", "split", "note", "notes",
    "comment", "comments", "remarks", "年份", "月份", "年龄", "性别", "数量", "姓名", "城市", "地区", "备注",
))
# fmt: on
_PROBE_ROWS = 2_000


def classes_of(column: Column) -> tuple[Integers, tuple[str, ...]]:
    """Each row's index into the class names, -1 for an empty label."""
    if column.numbers is not None:
        values = _distinct(column.numbers, limits.CLASSES)
        if values is not None:
            codes = np.searchsorted(values, column.numbers).astype(np.int32)
            codes[codes == len(values)] = -1  # NaN sorts last.
            return codes, tuple(_class_name(value, column.kind) for value in values.tolist())
    elif column.codes is not None and len(column.levels) <= limits.CLASSES:
        return column.codes, column.levels
    elif column.spellings:
        return column.spellings
    raise InputError(
        "Column “{name}” has more than {limit:,} different values, so it cannot be the class column.",
        name=column.name,
        limit=limits.CLASSES,
    )


def _distinct(numbers: Floats, most: int) -> Floats | None:
    """The rising distinct values, or `None` if there are more than `most`. A probe settles most columns."""
    values = None
    for part in (numbers[:_PROBE_ROWS], numbers):
        values = pl.Series(part).drop_nans().unique()
        if len(values) > most:
            return None
    return None if values is None else values.sort().to_numpy()


def _class_name(value: float, kind: Kind) -> str:
    if kind is Kind.DATE and -719_162 <= value < 2_932_896:  # The years 1 to 9999.
        return str(datetime(1970, 1, 1) + timedelta(milliseconds=round(value * 864e5))).removesuffix(
            " 00:00:00"
        )
    return repr(value + 0.0).removesuffix(".0")


def _class_count(column: Column, rows: int, most_names: int, most_numbers: int, rows_each: float) -> int:
    """How many classes the column would make, or 0 if its values do not look like classes."""
    if column.kind is Kind.NUMBER and column.numbers is not None:
        values = _distinct(column.numbers, most_numbers)
        count = len(values) if values is not None and (values == np.round(values)).all() else 0
    else:
        count = len(column.spellings[1] if column.spellings else column.levels)
    return count if 2 <= count <= min(most_names, (rows - column.missing) / rows_each) else 0


def _mentions(name: str, vocabulary: frozenset[str]) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return any(word.lower() in vocabulary for word in words if len(word) > 2 or word == "ID") or any(
        word in name for word in vocabulary if not word.isascii()
    )


@dataclass(frozen=True)
class LabelCandidate:
    name: str
    """What `--label` takes."""
    sizes: Mapping[str, int]
    """The rows of each class, largest first."""


@dataclass(frozen=True)
class LabelGuess:
    best: str | None
    rivals: tuple[LabelCandidate, ...] = ()
    """Empty when the guess is safe. Otherwise the user must choose: every candidate, likeliest first."""


@dataclass(frozen=True, eq=False)
class Classes:
    label: str
    codes: Integers
    """Each row's index into `names`, -1 for a row with no class."""
    names: tuple[str, ...]
    columns: tuple[str, ...]
    """The table's columns that spell the class, and so must not be modelled."""


def guess_label(table: Table) -> LabelGuess:
    return LabelGuess(_evident_label(table.columns, table.row_count, table.declared_label))


def classes_named(table: Table, label: str) -> Classes:
    column = table.column(label)
    return Classes(column.name, *classes_of(column), (column.name,))


def _evident_label(columns: Sequence[Column], rows: int, declared: str | None) -> str | None:
    """The class column, from what the file declares, then from names, then from position."""
    if len(columns) < 2:
        return None
    by_name = {column.name: column for column in reversed(columns)}
    if declared in by_name:
        return declared if _class_count(by_name[declared], rows, limits.CLASSES, 20, 1.2) else None
    lowered = {name.lower() for name in by_name}
    outcomes = _OUTCOME_NAMES - {"y"} if "x" in lowered and len(columns) == 2 else _OUTCOME_NAMES
    searches = (
        ([name for name in by_name if name.lower() in CLASS_NAMES - {"target"}], 200, 1.2),
        ([name for name in by_name if name.lower() in {"target", *outcomes}], 30, 1.5),
        ([name for name in by_name if _mentions(name, CLASS_NAMES | _OUTCOME_NAMES)], 20, 2),
    )
    for names, most_numbers, rows_each in searches:
        for name in names:
            if _class_count(by_name[name], rows, limits.CLASSES, most_numbers, rows_each):
                return name
        if {"target", "target" if "x" in lowered else "y"} & {name.lower() for name in names}:
            return None  # The target is a measurement, so the table is for regression.
    return _by_position(columns, rows)


def _by_position(columns: Sequence[Column], rows: int) -> str | None:
    varied = [
        column
        for column in columns
        if (column.kind is Kind.NUMBER and column.missing < rows) or len(column.levels) > 1
    ]
    if len(varied) < 2:
        return None
    for column, others, is_last in ((varied[-1], varied[:-1], True), (varied[0], varied[1:], False)):
        count = _class_count(column, rows, 50, 10, 2 if column.levels else 4)
        if not count or 2 * column.missing > rows or _mentions(column.name, _ATTRIBUTE_NAMES):
            continue
        if column.levels and (is_last or not any(other.levels for other in others)):
            return column.name
        # A column of small whole numbers stands out only among columns that are not like it.
        alike = sum(
            other.numbers is None or _distinct(other.numbers[:_PROBE_ROWS], count) is not None
            for other in others
        )
        if is_last and (count == 2 or 2 * alike < len(others)):
            return column.name
        if not is_last and column.heading is None and not alike and len(others) > 1:
            return column.name
    return None
