"""From a table to its classes, its test rows and the columns to model."""

from dataclasses import replace

import numpy as np

from core.analysis.features import choose_features
from core.analysis.values import Prepared
from core.settings.declarations import NO_LABEL, Settings
from core.support.arrays import Integers
from core.support.errors import InputError
from core.support.messages import Message, Note
from core.tables.inference.labels import classes_of, guess_label
from core.tables.table import Table

ClassRows = dict[str | None, Integers]
_NO_ROWS = np.empty(0, np.int64)


def prepare(table: Table, settings: Settings) -> Prepared:
    label = _label(table, settings)
    class_rows, unlabelled = _split_by_class(table, label)
    test_rows = _test_rows(class_rows, settings)
    prepared = _without(table, label, class_rows, unlabelled, test_rows, settings)
    if not len(unlabelled):
        return prepared
    kept = Message("{count:,} {count:row has|rows have} no class and will be kept.", count=len(unlabelled))
    return replace(prepared, notes=(*prepared.notes, Note(kept)))


def put_aside(prepared: Prepared, rows: Integers, settings: Settings) -> Prepared:
    """The same table with more test rows, and with nothing learnt from them."""
    test_rows = np.union1d(prepared.test_rows, rows)
    return _without(prepared.table, prepared.label, dict(prepared.class_rows), _NO_ROWS, test_rows, settings)


def _label(table: Table, settings: Settings) -> str | None:
    if settings.label is None:
        return guess_label(table).best
    return None if settings.label == NO_LABEL else table.column(settings.label).name


def _split_by_class(table: Table, label: str | None) -> tuple[ClassRows, Integers]:
    if label is None:
        return {None: np.arange(table.row_count)}, _NO_ROWS
    codes, levels = classes_of(table.column(label))
    # A stable sort of 16-bit keys is a radix sort.
    order = np.argsort(codes.astype(np.int16), kind="stable")
    ends = np.cumsum(np.bincount(codes + 1, minlength=len(levels) + 1))
    unlabelled, *rows = np.split(order, ends[:-1])
    classes = [(name, members) for name, members in zip(levels, rows, strict=True) if len(members)]
    if not classes:
        raise InputError("The class column “{column}” is empty. Choose another one, or none.", column=label)
    # Ties go by first row, so that the spelling of a label cannot change the sample.
    return dict(sorted(classes, key=lambda item: (-len(item[1]), item[1][0]))), unlabelled


def _test_rows(class_rows: ClassRows, settings: Settings) -> Integers:
    if not settings.holdout:
        return _NO_ROWS
    # RandomState's stream is frozen, so a saved analysis keeps its test set through NumPy upgrades.
    random = np.random.RandomState(settings.seed)
    chosen = [
        random.choice(rows, min(round(len(rows) * settings.holdout), len(rows) - 1), replace=False)
        for rows in class_rows.values()
    ]
    test_rows = np.sort(np.concatenate(chosen))
    if not len(test_rows):
        raise InputError("The test set would be empty: its share is too small for so few rows.")
    return test_rows


def _without(
    table: Table,
    label: str | None,
    class_rows: ClassRows,
    unlabelled: Integers,
    test_rows: Integers,
    settings: Settings,
) -> Prepared:
    in_training = np.ones(table.row_count, bool)
    in_training[test_rows] = False
    if len(test_rows):
        class_rows = {name: rows[in_training[rows]] for name, rows in class_rows.items()}
    features = choose_features(table, label, settings.columns, np.flatnonzero(in_training))
    notes = (*table.notes, *features.notes)
    return Prepared(table, label, class_rows, unlabelled, test_rows, features, notes)
