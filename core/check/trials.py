"""A trial is one split of a table: rows to sample and train on, and untouched rows to score on."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from threadpoolctl import get_cached_controller

from core.analysis.outcomes import row_outcomes
from core.analysis.preparation import put_aside
from core.analysis.reducer import Audience, Reducer
from core.analysis.scores import Classifier
from core.analysis.splits import folds, units_of
from core.analysis.targets import scaled_amounts
from core.analysis.values import Analysis, Prepared
from core.check.classifiers import Inputs, inputs_of, train
from core.check.scoring import Prediction
from core.sampling.correction import Correction
from core.settings.declarations import Settings
from core.support.arrays import Floats, Integers
from core.support.errors import InputError
from core.support.limits import require_memory
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint, Progress
from core.support.threads import parallel_map

_FEW_CELLS = 250_000
"""Boosting a smaller table is mostly Python, so models trained side by side only fight over its lock."""


@dataclass(frozen=True, eq=False)
class TrainingSet:
    inputs: Inputs
    classes: Integers
    weights: Floats | None
    correction: Correction | None


class Trial:
    def __init__(self, prepared: Prepared, testing: Integers, classes: Integers, share: float = 1) -> None:
        """`prepared` has put `testing` aside, and has `share` of the table's training rows left."""
        if not prepared.features.columns:
            raise InputError("The classifier check needs at least one column of numbers or categories.")
        self.prepared, self.testing, self._classes, self._share = prepared, testing, classes, share
        self._reducer = Reducer(prepared)
        self._sizes = np.array(list(prepared.class_sizes.values()))

    def analyse(self, settings: Settings, checkpoint: Checkpoint) -> Analysis:
        """Everything that learns from data is repeated here, the pilot too."""
        in_trial = scaled_amounts(settings, self._share)
        return self._reducer.analyse(in_trial, checkpoint, Audience(comparisons=False))

    @cached_property
    def all_rows(self) -> TrainingSet:
        return self._training_set(np.sort(np.concatenate([*self.prepared.class_rows.values()])))

    def with_class_weights(self) -> TrainingSet:
        every = self.all_rows
        weights = self._sizes.sum() / np.count_nonzero(self._sizes) / np.maximum(self._sizes, 1)
        return replace(every, weights=weights[every.classes], correction=Correction.of_shares(weights))

    def at_random(self, analysis: Analysis, *stream: int) -> TrainingSet:
        """As many rows of each class as that analysis keeps."""
        random, sizes = np.random.default_rng([analysis.settings.seed, *stream]), analysis.kept_sizes
        chosen = [
            random.choice(rows, sizes[name], replace=False) for name, rows in self.prepared.class_rows.items()
        ]
        return self._training_set(np.sort(np.concatenate(chosen)))

    def real_rows(self, analysis: Analysis) -> TrainingSet:
        rows = analysis.kept_rows[self._classes[analysis.kept_rows] >= 0]
        plain = self._training_set(rows)
        if analysis.correction is None:
            return plain
        weights = row_outcomes(analysis).training_weight[rows]
        return replace(plain, weights=weights, correction=analysis.correction)

    def sample(self, analysis: Analysis) -> TrainingSet:
        """With any made rows, which weigh 1."""
        real = self.real_rows(analysis)
        if not (made := analysis.made):
            return real
        classes = np.empty(made.table.row_count, real.classes.dtype)
        for index, name in enumerate(self.prepared.class_rows):
            classes[made.class_rows.get(str(name), [])] = index
        values = inputs_of(made.table, self.prepared.features.columns).values
        before = np.bincount(real.classes, real.weights, len(self._sizes))
        after = before + np.bincount(classes, minlength=len(before))
        return TrainingSet(
            replace(real.inputs, values=np.concatenate([real.inputs.values, values])),
            np.concatenate([real.classes, classes]),
            None if real.weights is None else np.append(real.weights, np.ones(len(classes))),
            real.correction and real.correction.enlarged(np.maximum(after, 1) / np.maximum(before, 1)),
        )

    def predictions(
        self, models: Sequence[tuple[Classifier, TrainingSet]], seed: int, checkpoint: Checkpoint
    ) -> list[Prediction]:
        test_values = inputs_of(self.prepared.table, self.prepared.features.columns, self.testing).values

        def pulse() -> None:
            checkpoint(Progress(Message("Training…")))

        def evaluate(model: tuple[Classifier, TrainingSet]) -> Prediction:
            classifier, rows = model
            # One model a core is quicker than one model on all cores, and makes the thread's own clock fair.
            with get_cached_controller().limit(limits=1, user_api="openmp"):
                start = time.thread_time()
                fitted = train(classifier, rows.inputs, rows.classes, rows.weights, seed, pulse)
                seconds = time.thread_time() - start
                predicted = np.zeros((len(test_values), len(self._sizes)))
                predicted[:, fitted.classes_] = fitted.predict_proba(test_values)
            return Prediction(self._classes[self.testing], predicted, seconds)

        is_large = max(rows.inputs.values.size for _, rows in models) > _FEW_CELLS
        return list((parallel_map if is_large else map)(evaluate, models))

    def _training_set(self, rows: Integers) -> TrainingSet:
        classes = self._classes[rows]
        kept = np.bincount(classes, minlength=len(self._sizes))
        correction = Correction.of_shares(np.maximum(kept, 1) / np.maximum(self._sizes, 1))
        inputs = inputs_of(self.prepared.table, self.prepared.features.columns, rows)
        return TrainingSet(inputs, classes, None, correction)


class Trials:
    """The folds that can be scored, and the test set. Rows without a class take no part."""

    def __init__(self, prepared: Prepared, settings: Settings) -> None:
        self._prepared, self._settings = prepared, settings
        self.sizes = _checkable_sizes(prepared, settings.folds)
        self.minority = list(self.sizes)[-1]
        require_memory(sum(self.sizes.values()) * len(prepared.features.columns) * 64)
        assert prepared.classes
        order = {name: index for index, name in enumerate(self.sizes)}
        # The last entry is for the code -1.
        indices = np.array([*(order.get(name, -1) for name in prepared.classes.names), -1], np.int16)
        self._classes = indices[prepared.classes.codes]
        self._rows = np.sort(np.concatenate([*prepared.class_rows.values()]))
        self.folds = [fold for fold in folds(prepared, settings) if all(map(self._can_score, fold))]
        if len(self.folds) < 2:
            raise InputError(
                "Class “{name}” falls in too few subjects or periods to be both learnt and tested.",
                name=self.minority,
            )

    def fold(self, index: int) -> Trial:
        training, testing = self.folds[index]
        others = np.setdiff1d(self._rows, training, assume_unique=True)
        prepared = put_aside(self._prepared, others, self._settings)
        return Trial(prepared, testing, self._classes, len(training) / len(self._rows))

    def whole(self) -> Trial:
        """Its `testing` is empty unless there is a test set that can be scored."""
        rows = self._prepared.test_rows
        rows = rows[self._classes[rows] >= 0]
        return Trial(self._prepared, rows if self._can_score(rows) else rows[:0], self._classes)

    def notes(self) -> tuple[Note, ...]:
        messages = []
        if skipped := self._settings.folds - len(self.folds):
            messages.append(
                Message(
                    "{count} {count:fold is|folds are} left out, for want of both “{name}” and other rows.",
                    count=skipped,
                    name=self.minority,
                )
            )
        if len(self._prepared.test_rows) and not len(self.whole().testing):
            messages.append(
                Message(
                    "The test set is not scored, for want of both “{name}” and other rows.",
                    name=self.minority,
                )
            )
        if self._settings.time is not None:
            return Note(Message("Each fold learns from earlier rows and is tested on later ones.")), *map(
                Note, messages
            )
        return *units_of(self._prepared, self._rows).notes, *map(Note, messages)

    def _can_score(self, rows: Integers) -> bool:
        return bool(0 < np.count_nonzero(self._classes[rows] == len(self.sizes) - 1) < len(rows))


def _checkable_sizes(prepared: Prepared, folds: int) -> dict[str, int]:
    sizes = {name: size for name, size in prepared.class_sizes.items() if name is not None}
    if len(sizes) < 2:
        raise InputError("The classifier check needs a class column with at least two classes.")
    if small := [name for name, size in sizes.items() if size < folds]:
        raise InputError(
            "{count:Class|Classes} {names} {count:is|are} too small to split into {folds} folds: "
            "each class needs a row in every fold, and the smallest has {rows}.",
            count=len(small),
            names=quoted(small),
            folds=folds,
            rows=min(sizes.values()),
        )
    return sizes
