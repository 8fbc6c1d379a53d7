"""Assigns the rows of another file to saved clusters, without fitting anything."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from core.analysis.clusters.assignment import Assignment, ThenAndNow
from core.analysis.clusters.names import names_among
from core.analysis.clusters.saved import SavedClass, SavedClusters, clusters_from_recipe
from core.analysis.clusters.traits import level_code, moments
from core.analysis.features import Feature, Features, feature_matrix
from core.analysis.record import read_recipe
from core.analysis.targets import find_class
from core.mixture.filling import fill_gaps
from core.mixture.posteriors import assign, log_density
from core.settings.choices import Kind
from core.support import scratch
from core.support.arrays import Flags, Floats, Integers
from core.support.conditions import job_conditions
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint, Progress, portion, unwatched
from core.tables.inference.labels import classes_named, label_choices
from core.tables.reading import read_table
from core.tables.table import Table, closest
from core.tables.writing import Output, Written, write_tables

_NO_MIXTURE, _NO_CLASS = -1, -2
_FEWEST_DONORS = 20
_DRAWN_DONORS = 256
_CELLS_AT_ONCE = 500_000
_ASSIGNING = Progress(Message("Assigning rows to clusters"))


def read_clusters(path: Path) -> SavedClusters:
    """The record's own data is not needed."""
    recipe = read_recipe(path)
    try:
        return clusters_from_recipe(recipe)
    except ValueError, LookupError, TypeError, OverflowError:
        raise InputError("“{file}” is not a Gaussieve analysis, or it is damaged.", file=path.name) from None


def apply_clusters(saved: SavedClusters, path: Path, checkpoint: Checkpoint = unwatched) -> Assignment:
    if not saved.features:
        raise InputError("The saved analysis modelled no column, so it cannot assign other rows.")
    with job_conditions(checkpoint):
        with scratch.bounded(saved.settings.memory):
            table = _read(saved, path, portion(checkpoint, 0, 0.7))
        with scratch.bounded(saved.settings.memory):
            return _Assigner(saved, table, portion(checkpoint, 0.7, 1)).result()


def write_assignment(
    assignment: Assignment, saved: SavedClusters, path: Path, checkpoint: Checkpoint = unwatched
) -> Written:
    with scratch.bounded(saved.settings.memory):
        output = Output(path, np.arange(assignment.table.row_count), assignment.added_columns())
        return write_tables(assignment.table, [output], saved.settings, checkpoint)


def _read(saved: SavedClusters, path: Path, checkpoint: Checkpoint) -> Table:
    table = read_table(path, saved.settings, checkpoint)
    needed = {trait.column: Kind.NUMBER if trait.level is None else Kind.CATEGORY for trait in saved.features}
    if absent := [name for name in needed if closest(name, table.names) is None]:
        raise InputError(
            "The saved clusters need {count:a column|columns} that “{file}” does not have: {names}.",
            count=len(absent),
            file=table.source.name,
            names=quoted(absent),
        )
    # A few rows are too few to judge a column by, so it is read again as the kind that it was.
    kinds = {
        name: kind
        for name, kind in needed.items()
        if (table.column(name).numbers if kind is Kind.NUMBER else table.column(name).codes) is None
    }
    if kinds:
        kinds = dict(saved.settings.kinds) | kinds
        table = read_table(path, replace(saved.settings, kinds=tuple(kinds.items())), checkpoint)
    for column in map(table.column, needed):
        if column.strays and column.missing == table.row_count:
            raise InputError(
                "Column “{name}” held numbers when the clusters were fitted, but in “{file}” it holds text.",
                name=column.name,
                file=table.source.name,
            )
    return table


class _Assigner:
    def __init__(self, saved: SavedClusters, table: Table, checkpoint: Checkpoint) -> None:
        self._saved, self._table, self._checkpoint = saved, table, checkpoint
        self._pulse = partial(checkpoint, _ASSIGNING)
        variables = [
            Feature(trait.name, table.column(trait.column).name, level_code(table, trait))
            for trait in saved.features
        ]
        self._features = Features((), tuple(variables), ())
        self._notes: list[Note] = []
        self._mixture = self._mixtures_by_label()
        self._component = np.zeros(table.row_count, np.int16)
        self._posterior, self._density = np.full((2, table.row_count), np.nan)
        self._gaps = np.zeros(len(variables), np.int64)
        self._has_gaps = any(self._missing(variable, slice(None)).any() for variable in variables)

    def result(self) -> Assignment:
        saved = self._saved
        # In the original file, the rows that filled each other's gaps must do so again.
        fitted = saved.fitted_rows(self._table) if self._has_gaps else {}
        unlabelled = np.flatnonzero(self._mixture == _NO_CLASS)
        for index, each in enumerate(saved.classes):
            others = self._mixture == index
            if each.name in fitted:
                rows = fitted[each.name]
                others[rows] = False
                self._assign(index, rows, self._matrix(rows, ()))
            remaining = np.flatnonzero(others)
            # Without gaps no row depends on another, and small batches stay in the cache.
            step = max(1, len(remaining) if self._has_gaps else _CELLS_AT_ONCE // len(saved.features))
            for start in range(0, len(remaining), step):
                rows = remaining[start : start + step]
                self._assign(index, rows, self._matrix(rows, (each,)))
        if len(unlabelled):
            self._assign_unlabelled(unlabelled)
        if saved.settings.where:
            self._note(Message("The analysis used only the rows that met its rules. Here every row counts."))
        if self._gaps.any():
            self._note(
                Message(
                    "As in the fit, {count:,} missing or infinite {count:cell|cells} in {names} "
                    "{count:was|were} filled in from similar rows. Rows are exported as they were.",
                    count=int(self._gaps.sum()),
                    names=quoted([self._features.names[at] for at in np.flatnonzero(self._gaps)]),
                )
            )
        return Assignment(
            self._table,
            saved.source_name,
            tuple(map(self._compare, range(len(saved.classes)))),
            self._mixture,
            self._component,
            self._posterior,
            bool(len(unlabelled)),
            (*self._notes, *self._table.notes),
        )

    def _note(self, message: Message) -> None:
        self._notes.append(Note(message))

    def _mixtures_by_label(self) -> Integers:
        saved, table = self._saved, self._table
        if saved.label is None or closest(saved.label, label_choices(table)) is None:
            return np.full(table.row_count, 0 if saved.label is None else _NO_CLASS, np.int16)
        classes = classes_named(table, saved.label, saved.settings.missing)
        codes, levels = classes.codes, classes.names
        modelled = {each.name: index for index, each in enumerate(saved.classes)}

        def mixture_of(level: str) -> int:
            try:
                return modelled.get(find_class(level, dict.fromkeys(saved.class_names, 0)), _NO_MIXTURE)
            except InputError:
                return _NO_MIXTURE

        by_level = [*map(mixture_of, levels)]
        mixtures: Integers = np.array([*by_level, _NO_CLASS], np.int16)[codes]
        if count := int((mixtures == _NO_MIXTURE).sum()):
            names = [level for level, index in zip(levels, by_level, strict=True) if index == _NO_MIXTURE]
            self._note(
                Message(
                    "The analysis has no mixture for {classes:class|classes} {names}, so {count:,} "
                    "{count:row gets|rows get} no cluster. Only a class that is reduced has one.",
                    classes=len(names),
                    names=quoted(names),
                    count=count,
                )
            )
        return mixtures

    def _missing(self, variable: Feature, rows: Integers | slice) -> Flags:
        self._pulse()
        numbers = self._table.column(variable.column or "").numbers
        return np.zeros(self._table.row_count, bool)[rows] if numbers is None else ~np.isfinite(numbers[rows])

    def _matrix(self, rows: Integers, lenders: tuple[SavedClass, ...]) -> Floats:
        """Where too few of the rows have a column to fill it from, draws from `lenders` join them."""
        matrix, was_filled = feature_matrix(self._table, self._features, rows, self._checkpoint)
        if not was_filled:
            return matrix
        missing = np.array([self._missing(variable, rows) for variable in self._features.variables]).T
        self._gaps += (gaps := missing.sum(axis=0))
        if not lenders or len(rows) - gaps.max() >= _FEWEST_DONORS:
            return matrix
        matrix[missing] = np.nan
        random = np.random.default_rng(0)
        matrix = np.vstack([matrix, *(each.mixture.draw(_DRAWN_DONORS, random)[0] for each in lenders)])
        fill_gaps(matrix, self._pulse)
        return matrix[: len(rows)]

    def _assign(self, index: int, rows: Integers, matrix: Floats) -> None:
        mixture = self._saved.classes[index].mixture
        self._mixture[rows] = index
        self._component[rows], self._posterior[rows] = assign(mixture, matrix, self._checkpoint)
        self._density[rows] = log_density(mixture, matrix, self._checkpoint)

    def _assign_unlabelled(self, rows: Integers) -> None:
        classes = self._saved.classes
        matrix = self._matrix(rows, classes)
        if len(classes) == 1:
            self._assign(0, rows, matrix)
            self._note(
                Message(
                    "{count:,} {count:row has|rows have} no class, so the mixture of class “{name}” "
                    "was used.",
                    count=len(rows),
                    name=classes[0].name,
                )
            )
            return
        odds = [
            np.log(each.sizes.sum()) + log_density(each.mixture, matrix, self._checkpoint) for each in classes
        ]
        likeliest = np.argmax(odds, axis=0)
        for index in np.flatnonzero(counts := np.bincount(likeliest, minlength=len(classes))).tolist():
            self._assign(index, rows[likeliest == index], matrix[likeliest == index])
        self._note(
            Message(
                "{count:,} {count:row has|rows have} no class, so the mixture of each row's likeliest class "
                "was used: {counts}.",
                count=len(rows),
                counts=", ".join(
                    f"“{each.name}” {n:,}" for each, n in zip(classes, counts, strict=True) if n
                ),
            )
        )

    def _compare(self, index: int) -> ThenAndNow:
        saved, each = self._saved, self._saved.classes[index]
        rows, baseline, components = (
            np.flatnonzero(self._mixture == index),
            saved.baseline(each),
            len(each.sizes),
        )
        shared = [at for at, trait in enumerate(baseline.traits) if closest(trait.column, self._table.names)]
        now = np.full((2, 1, len(baseline.traits)), np.nan)
        now[:, :, shared] = moments(self._table, [baseline.traits[at] for at in shared], rows, self._pulse)
        misfits = rows[~(self._density[rows] >= baseline.least_log_density)]
        return ThenAndNow(
            each.name,
            names_among(saved.settings, [other.name for other in saved.classes], each.name, components),
            each.sizes,
            np.bincount(self._component[rows], minlength=components),
            baseline,
            now[0, 0],
            now[1, 0],
            misfits[np.argsort(self._density[misfits], kind="stable")],
        )
