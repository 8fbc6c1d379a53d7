"""Classes: which column holds them, or which ones might; and how any column turns into them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import islice

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.support import limits
from core.support.arrays import Floats, Integers
from core.support.errors import InputError
from core.support.scratch import spans
from core.tables.inference.indicators import one_hot_groups, probe_rows
from core.tables.inference.label_evidence import Evidence, survey
from core.tables.table import Column, Table, closest

BLANK = "(blank)"
_WORDS_FOR_NONE = ("none", "nil", "无")
_PROBE_ROWS = 2_000
_MOST_CANDIDATES = 6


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
    """Goes ahead if the file declares the class, or the likeliest column has no real rival."""
    found = survey(table, probe_rows(table))

    @cache
    def counted(evidence: Evidence) -> Classes | None:
        """`None` if the rest of the rows show that it is a measurement after all."""
        try:
            classes = classes_named(table, evidence.name)
        except InputError:
            return None
        return classes if len(classes.names) <= evidence.most + 1 else None

    if table.declared_label in table.names:
        is_classes = any(each.name == table.declared_label and counted(each) for each in found.candidates)
        return LabelGuess(table.declared_label if is_classes else None)
    likely = found.likely()
    best = next(filter(counted, likely), None)
    if best is None:
        return LabelGuess(None)
    rivals = [each for each in found.candidates if each is not best and best.is_rivalled_by(each)]
    if found.is_convincing(best) and all(_adds_nothing(counted(each), counted(best)) for each in rivals):
        return LabelGuess(best.name)
    listed = [best, *(each for each in found.candidates if each in rivals or each in likely)]
    shown = islice(filter(None, map(counted, dict.fromkeys(listed))), _MOST_CANDIDATES)
    return LabelGuess(best.name if found.beats_no_class(best) else None, tuple(map(_candidate, shown)))


def _adds_nothing(other: Classes | None, best: Classes | None) -> bool:
    """Such as Churn Value, with 0 and 1, beside Churn Label, with No and Yes."""
    if other is None or best is None:
        return True
    if len(other.names) != len(best.names):
        return False
    pairs = (best.codes + 1) * (len(best.names) + 1) + other.codes + 1
    return bool(np.count_nonzero(np.bincount(pairs)) == np.count_nonzero(np.bincount(best.codes + 1)))


def _candidate(classes: Classes) -> LabelCandidate:
    counts = np.bincount(classes.codes + 1, minlength=len(classes.names) + 1)[1:].tolist()
    sizes = sorted(zip(classes.names, counts, strict=True), key=lambda size: -size[1])
    return LabelCandidate(classes.label, dict(sizes))


def label_choices(table: Table) -> list[str]:
    """Everything that can be the class column: each one-hot group, just before its first column."""
    groups = {group.columns[0]: [group.name] for group in one_hot_groups(table, probe_rows(table))}
    return [name for column in table.columns for name in (*groups.get(column, ()), column.name)]


def classes_named(table: Table, label: str, missing: Collection[str] | None = None) -> Classes:
    """`missing` is the setting of that name: a word in it is never a class."""
    if closest(label, table.names) is None:
        groups = {group.name: group for group in one_hot_groups(table, probe_rows(table))}
        if name := closest(label, list(groups)):
            return Classes(name, *groups[name].classes(), tuple(each.name for each in groups[name].columns))
    column = table.column(label)
    codes, names = classes_of(column)
    if column.missing:
        words = set(_WORDS_FOR_NONE) - {word.strip().lower() for word in missing or ()}
        name, rows = _unwritten_class(table, column, codes, names, words)
        if len(rows):
            codes = codes.copy()
            codes[rows], names = len(names), (*names, name)
    return Classes(column.name, codes, names, (column.name,))


def _unwritten_class(
    table: Table, column: Column, codes: Integers, names: tuple[str, ...], words: set[str]
) -> tuple[str, Integers]:
    """The missing cells that are a class: None beside 1 and 2, or the many blanks beside a lone mark."""
    rows = np.flatnonzero(codes < 0)
    largest = np.bincount(codes + 1)[1:].max(initial=0)

    def written(some: Integers) -> pl.Series:
        return table.text(column.name, some).str.strip_chars().fill_null("")

    # None is the large class, or stands for the 0 that is not there. Otherwise it is an unknown label.
    could_be_none = len(rows) > largest or ("0" not in names and 50 * len(rows) > len(codes))
    spelled = written(rows[:: len(rows) // 20 + 1]) if column.numbers is not None and could_be_none else ()
    if name := next((word for word in spelled if word.lower() in _WORDS_FOR_NONE), None):
        parts = (rows[span] for span in spans(len(rows)))
        return name, np.concatenate([some[written(some).str.to_lowercase().is_in(words)] for some in parts])
    return BLANK, rows if len(names) == 1 and len(rows) > largest else rows[:0]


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
