"""Brings a record in format 1 up to date."""

import re
from itertools import product
from typing import Any

import numpy as np

from core.analysis.preparation import rows_by_class
from core.analysis.splits import share_of_each_class
from core.settings.declarations import Settings
from core.settings.notation import folded
from core.support.arrays import Flags, Integers
from core.tables.inference.labels import Classes, classes_named
from core.tables.inference.numbers import is_missing
from core.tables.table import Table

_MERGED_SPELLINGS = re.compile(r"In column “(.+)”, values that differ only in letter case or spacing, ")


def from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """The test rows cannot be filled in without the table; `format_1_test_rows` does that."""
    # Spellings that were merged then stay merged, which is what reading a column as categories asks for.
    merged = [f"{found[1]}=category" for note in record["notes"] if (found := _MERGED_SPELLINGS.match(note))]
    settings = {**record["settings"], "kinds": [*merged, *record["settings"].get("kinds", [])]}
    return {**record, "format": 2, "settings": settings, "test_rows": None, "excluded_rows": ""}


def format_1_test_rows(table: Table, settings: Settings, kept: Flags, count: int) -> Integers:
    """Repeats format 1's draw, a share of each class whatever rows repeat.

    Blanks, words such as "None" and other spellings may count as classes today where they did not then. The
    right reading is the one that draws `count` rows, none of them kept.
    """
    classes = classes_named(table, settings.label) if settings.label else None
    everything = np.ones(table.row_count, bool)
    for merge, drop_words in product((False, True), repeat=2):
        read = classes and _read_as_before(table, classes, merge, drop_words)
        testing = share_of_each_class([*rows_by_class(read, everything)[0].values()], settings)
        if len(testing) == count and not kept[testing].any():
            return testing
    return np.empty(0, np.int64)


def _read_as_before(table: Table, classes: Classes, merge: bool, drop_words: bool) -> Classes:
    first: dict[str, int] = {}
    recode = [
        -1 if drop_words and is_missing(name) else first.setdefault(folded(name) if merge else name, code)
        for code, name in enumerate(classes.names)
    ]
    codes = np.array([*recode, -1])[classes.codes]
    for values in table.values(classes.columns):
        codes[np.isnan(values) if values.dtype.kind == "f" else values < 0] = -1
    return Classes(classes.label, codes, classes.names, classes.columns)
