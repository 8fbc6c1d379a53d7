"""From a table to the rows that take part, their classes, the test rows and the columns to model."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from core.analysis.features import choose_features
from core.analysis.rules import included_rows
from core.analysis.splits import Split, held_out, moments_of
from core.analysis.subjects import find_subject
from core.analysis.values import Prepared
from core.settings.declarations import NO_LABEL, Settings
from core.support.arrays import Flags, Integers, positions_by_key
from core.support.errors import InputError
from core.support.messages import Message, Note, Remedy
from core.tables.inference.labels import Classes, LabelGuess, classes_named, guess_label, label_choices
from core.tables.table import Table

type ClassRows = dict[str | None, Integers]
_NO_ROWS = np.empty(0, np.int64)


def prepare(
    table: Table,
    settings: Settings,
    saved_split: Callable[[], Split] | None = None,
    saved_columns: Collection[str] = (),
) -> Prepared:
    """An earlier run's test set is not drawn again, and the columns that it modelled stay modelled."""
    guess = guess_label(table) if settings.label is None else LabelGuess(settings.label or None)
    classes = None if guess.best is None else classes_named(table, guess.best, settings.missing)
    included = included_rows(table, settings.where)
    class_rows, unlabelled = rows_by_class(classes, included)
    label_columns = classes.columns if classes else ()
    found = None if settings.group == NO_LABEL else find_subject(table, label_columns)
    subject = table.column(settings.group).name if settings.group else found
    unmodelled = None if found in saved_columns else found
    features = choose_features(table, label_columns, settings.columns, np.flatnonzero(included), unmodelled)
    excluded = np.flatnonzero(~included)
    prepared = Prepared(
        table,
        classes,
        guess.rivals,
        tuple(label_choices(table)),
        subject,
        class_rows,
        unlabelled,
        _NO_ROWS,
        excluded,
        features,
    )
    notes = _time_notes(prepared, settings)
    if settings.holdout:
        split = saved_split() if saved_split else held_out(prepared, settings)
        prepared = _without(prepared, split, settings, unmodelled)
        # A class may occur in the latest period alone.
        prepared = replace(
            prepared, class_rows={name: rows for name, rows in prepared.class_rows.items() if len(rows)}
        )
        if not prepared.class_rows:
            raise InputError("The test set would take every row that has a class. Make it smaller.")
        notes += split.notes
    if count := len(prepared.unlabelled_rows):
        notes.append(
            Note(Message("{count:,} {count:row has|rows have} no class and will be kept.", count=count))
        )
    return replace(prepared, own_notes=tuple(notes))


def put_aside(prepared: Prepared, rows: Integers, settings: Settings) -> Prepared:
    """The same table with more test rows, and with nothing learnt from them. A class may be left empty."""
    unmodelled = None if prepared.subject in prepared.features.columns else prepared.subject
    return _without(prepared, Split(np.union1d(prepared.test_rows, rows), _NO_ROWS), settings, unmodelled)


def rows_by_class(classes: Classes | None, included: Flags) -> tuple[ClassRows, Integers]:
    """The included rows of each class, largest first, and those with no class."""
    if classes is None:
        return {None: np.flatnonzero(included)}, _NO_ROWS
    # Bin 0 is for excluded rows and 1 for unlabelled ones.
    bins = (classes.codes.astype(np.int16) + 2) * included
    _, unlabelled, *rows = positions_by_key(bins, len(classes.names) + 2)
    present = [(name, members) for name, members in zip(classes.names, rows, strict=True) if len(members)]
    if not present:
        raise InputError(
            "The class column “{column}” is empty. Choose another one, or none.", column=classes.label
        )
    # Ties go by first row, so that the spelling of a label cannot change the sample.
    return dict(sorted(present, key=lambda item: (-len(item[1]), item[1][0]))), unlabelled


def _without(prepared: Prepared, split: Split, settings: Settings, unmodelled: str | None) -> Prepared:
    excluded = np.union1d(prepared.excluded_rows, split.left_out)
    prepared = replace(prepared, test_rows=split.testing, excluded_rows=excluded)
    in_training = prepared.in_training
    label_columns = prepared.classes.columns if prepared.classes else ()
    return replace(
        prepared,
        class_rows={name: rows[in_training[rows]] for name, rows in prepared.class_rows.items()},
        unlabelled_rows=prepared.unlabelled_rows[in_training[prepared.unlabelled_rows]],
        features=choose_features(
            prepared.table, label_columns, settings.columns, np.flatnonzero(in_training), unmodelled
        ),
    )


def _time_notes(prepared: Prepared, settings: Settings) -> list[Note]:
    if settings.time is None:
        return []
    notes = []
    if count := int(np.count_nonzero(np.isnan(moments_of(prepared, settings.time)) & prepared.in_training)):
        message = Message(
            "{count:,} {count:row has|rows have} no “{name}”, and {count:is|are} never tested on.",
            count=count,
            name=settings.time,
        )
        notes.append(Note(message))
    if not settings.holdout:
        message = Message(
            "There is no test set, so the time column orders only the classifier check's folds."
        )
        notes.append(Note(message, Remedy(Message("Hold out the latest 20%"), {"holdout": "20%"}), True))
    return notes
