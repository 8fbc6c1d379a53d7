"""The rows that meet a condition, and what `where` and `always_keep` make of them."""

import operator
import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from core.settings.choices import Kind
from core.settings.conditions import ROW_NUMBER, Condition, Relation
from core.settings.notation import folded
from core.support.arrays import Flags, Floats
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.tables.inference import dates, numbers
from core.tables.table import Column, Table

_ORDERINGS = {
    Relation.AT_LEAST: operator.ge,
    Relation.AT_MOST: operator.le,
    Relation.ABOVE: operator.gt,
    Relation.BELOW: operator.lt,
}


def meeting(table: Table, condition: Condition) -> Flags:
    """A missing cell is neither above nor below anything, and is not equal to any value."""
    is_row_number = condition.column == ROW_NUMBER and ROW_NUMBER not in table.names
    if is_row_number and not condition.relation.orders:
        found = _numbered(table, condition)
    elif (column := table.column(condition.column)).numbers is not None:
        found = _among_numbers(column, column.numbers, condition)
    elif condition.relation.orders:
        raise InputError(
            "The rule “{rule}” needs numbers or dates, but column “{name}” holds text. Use = or !=.",
            rule=condition.brief,
            name=column.name,
        )
    else:
        found = _among_names(table, column, condition)
    return ~found if condition.relation is Relation.IS_NOT else found


def included_rows(table: Table, conditions: Sequence[Condition]) -> Flags:
    included = np.ones(table.row_count, bool)
    for index, condition in enumerate(conditions):
        included &= _meeting_some(table, condition)
        if not included.any():
            raise InputError(
                "The rules contradict each other: no row meets “{rule}” as well as {others}.",
                rule=condition.brief,
                others=quoted([each.brief for each in conditions[:index]]),
            )
    return included


def always_kept_rows(
    table: Table, conditions: Sequence[Condition], included: Flags
) -> tuple[Flags, tuple[Note, ...]]:
    wanted = np.zeros(table.row_count, bool)
    for condition in conditions:
        found = _meeting_some(table, condition)
        if not (found & included).any():
            raise InputError(
                "The rules contradict each other: every row that “{rule}” would keep is excluded.",
                rule=condition.brief,
            )
        wanted |= found
    if not (excluded := int(np.count_nonzero(wanted & ~included))):
        return wanted, ()
    message = Message(
        "{count:,} of the rows to always keep {count:is|are} excluded by another rule, and "
        "{count:stays|stay} out.",
        count=excluded,
    )
    return wanted & included, (Note(message),)


def typed_values(column: Column, typed: Sequence[str]) -> Floats:
    """Numbers or dates as a user types them, in the column's own units."""
    text = pl.Series([value.strip() for value in typed], dtype=pl.String)
    if column.kind is Kind.DATE:
        values, doubtful = dates.parse_dates(text)
        if doubtful is not None or values.null_count():
            raise InputError(
                "Column “{name}” holds dates. Write {values} with the year first, as in 2024-01-31.",
                name=column.name,
                values=quoted(list(typed)),
            )
        return values.to_numpy()
    values = text.cast(pl.Float64, strict=False).fill_null(numbers.parse_numbers(text, column.decimal))
    if values.null_count():
        raise InputError(
            "Column “{name}” holds numbers, and “{value}” is not one.",
            name=column.name,
            value=text.filter(values.is_null())[0][:60],
        )
    return values.to_numpy()


def _meeting_some(table: Table, condition: Condition) -> Flags:
    found = meeting(table, condition)
    if not found.any():
        raise InputError("No row meets the rule “{rule}”.", rule=condition.brief)
    return found


def _numbered(table: Table, condition: Condition) -> Flags:
    found = np.zeros(table.row_count, bool)
    for span in re.split(r"[\s,]+", condition.values[0]):
        ends = re.fullmatch(r"(\d{1,12})(?:-(\d{1,12}))?", span)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not 1 <= first <= last <= table.row_count:
            raise InputError(
                "“{span}” is not a row or a range of rows from 1 to {count:,}.",
                span=span[:60],
                count=len(found),
            )
        found[first - 1 : last] = True
    return found


def _among_numbers(column: Column, values: Floats, condition: Condition) -> Flags:
    if not condition.values:
        return np.isnan(values)
    wanted = typed_values(column, condition.values)
    if column.kind is Kind.DATE and not any(":" in value for value in condition.values):
        values = np.floor(values)  # A date with no time means that whole day.
    if condition.relation.orders:
        return np.asarray(_ORDERINGS[condition.relation](values, wanted[0]))
    return np.isin(values, wanted)


def _among_names(table: Table, column: Column, condition: Condition) -> Flags:
    if column.codes is None:
        text = table.text(column.name, np.arange(table.row_count)).fill_null("").str.strip_chars()
        return text.is_in(list(condition.values or numbers.SURELY_MISSING)).to_numpy()
    wanted = np.zeros(len(column.levels) + 1, bool)  # The last entry serves code -1.
    wanted[-1] = not condition.values
    for value in condition.values:
        if value in column.levels:
            codes = [column.levels.index(value)]
        elif not (
            codes := [code for code, level in enumerate(column.levels) if folded(level) == folded(value)]
        ):
            raise InputError(
                "Column “{name}” has no value “{value}”. Its values are {values}.",
                name=column.name,
                value=value[:60],
                values=quoted(column.levels, 12),
            )
        wanted[codes] = True
    return wanted[column.codes]
