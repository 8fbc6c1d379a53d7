"""One-hot columns: neighbouring 0/1 columns of which exactly one is set in each row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from core.support.arrays import ColumnValues, Flags, Integers
from core.tables.table import Column, Table, closest

_PROBE_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class OneHot:
    name: str
    """The columns' shared stem, as `class` for class_A and class_B; or else `first..last`."""
    stem: str
    columns: tuple[Column, ...]

    def classes(self) -> tuple[Integers, tuple[str, ...]]:
        """A row with no indicator set, or several, has no class."""
        codes, ticks = np.zeros((2, len(_values(self.columns[0]))), np.int32)
        for code, column in enumerate(self.columns):
            ticked = _ticked(column, slice(None))
            codes[ticked] = code
            ticks += ticked
        names = tuple(column.name.removeprefix(self.stem).lstrip("_.:=- ") for column in self.columns)
        return np.where(ticks == 1, codes, -1), names


def _values(column: Column) -> ColumnValues:
    values = column.codes if column.numbers is None else column.numbers
    assert values is not None
    return values


def _ticked(column: Column, rows: Integers | slice) -> Flags:
    levels = [level.lower() for level in column.levels]
    return np.asarray(_values(column)[rows] == (levels.index("true") if "true" in levels else 1))


def probe_rows(table: Table) -> Integers:
    """A few rows to judge by. A column that they show as constant adds a row in which it differs."""
    if table.row_count <= _PROBE_ROWS:
        return np.arange(table.row_count)
    rows = np.sort(np.random.RandomState(0).randint(table.row_count, size=_PROBE_ROWS))
    rare = []
    for column in table.columns:
        if column.numbers is not None and column.missing < table.row_count:
            some = column.numbers[rows]
            if not (usual := np.fmin.reduce(some)) < np.fmax.reduce(some):
                rare.append(np.argmax((column.numbers != usual) & ~np.isnan(column.numbers)))
        elif column.codes is not None and len(column.levels) == 2 and not np.ptp(column.codes[rows]):
            rare.append(np.argmax(column.codes != column.codes[rows[0]]))
    return np.union1d(rows, np.array(rare, np.int64))


def _is_indicator(column: Column, rows: Integers) -> bool:
    if column.numbers is None:
        return not column.missing and {level.lower() for level in column.levels} == {"true", "false"}
    some = column.numbers[rows]
    return bool(((some == 0) | (some == 1)).all() and not some.all())


def _stem(names: Sequence[str]) -> str:
    """Only whole words count: `Soil_Type` for Soil_Type1 and Soil_Type2, but nothing for Stain and Strain."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = "".join(letters[0] for letters in alike).rstrip("0123456789")
    if not all(name[len(shared) :].isdigit() for name in names):
        shared = re.sub(r"[^_.:=\- ]*$", "", shared)
    return shared.rstrip("_.:=- ")


def one_hot_groups(table: Table, rows: Integers) -> Iterator[OneHot]:
    run: list[Column] = []
    ticks = np.zeros(len(rows), np.int32)
    for column in table.columns:
        if not _is_indicator(column, rows):
            run, ticks[:] = [], 0
            continue
        if not (ticked := _ticked(column, rows)).any():
            continue
        run.append(column)
        ticks += ticked
        while ticks.max() > 1:
            ticks -= _ticked(run.pop(0), rows)
        if ticks.all():
            stem = _stem([each.name for each in run])
            stem = "" if stem == "Column" else stem  # Made-up names share nothing.
            if stem or len(run) > 2:
                is_free = stem and not closest(stem, table.names)
                yield OneHot(stem if is_free else f"{run[0].name}..{column.name}", stem, tuple(run))
            run, ticks[:] = [], 0
