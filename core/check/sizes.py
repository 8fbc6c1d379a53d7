"""How few rows are enough: samples of growing size, each beside a random one."""

from dataclasses import replace
from itertools import count, takewhile

import numpy as np

from core.analysis.plans import make_plans
from core.analysis.reducer import Audience, Reducer
from core.analysis.scores import Classifier
from core.analysis.size_curve import Size, SizeCurve
from core.analysis.values import Prepared
from core.fidelity.columns import compare_column
from core.settings.choices import Method
from core.settings.declarations import Settings, overridden
from core.support import scratch
from core.support.arrays import Floats, Integers
from core.support.conditions import job_conditions
from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress, unwatched
from core.support.threads import parallel_map

_LARGEST_SHARE = 0.9
_AMPLE_TEST_ROWS, _AMPLE_MINORITY_ROWS = 100_000, 2_000
_SLOW_SIZE = 100_000
_RANDOM_DRAWS, _LUCKY_ROWS = 3, 1_000


def find_sizes(prepared: Prepared, settings: Settings, checkpoint: Checkpoint = unwatched) -> SizeCurve:
    """Reports the curve so far as `Progress.partial` after each size."""
    curve = _empty_curve(prepared, settings)
    amounts = _amounts(prepared, curve)
    progress = Progress(Message("Training on all rows…"), 0.0)

    def pulse(_: Progress) -> None:
        checkpoint(progress)

    with job_conditions(checkpoint), scratch.bounded(settings.memory):
        judge: _ByClassifier | _ByColumns = _ByColumns(prepared)
        if len(prepared.class_rows) > 1:
            judge = _ByClassifier(prepared, settings, pulse)
            curve = replace(
                curve, minority=judge.minority, classifier=judge.classifier, all_rows_quality=judge.all_rows
            )
        for index, (rows, keep) in enumerate(amounts.items()):
            progress = Progress(Message("Trying {rows:,} rows…", rows=rows), index / len(amounts))
            size = Size(keep, rows, *judge.qualities(overridden(settings, curve.changes(keep)), pulse))
            curve = replace(curve, sizes=(*curve.sizes, size))
            checkpoint(replace(progress, partial=curve))
            if rows >= _SLOW_SIZE and _is_settled(curve):
                break
    return replace(curve, finished=True)


def _is_settled(curve: SizeCurve) -> bool:
    """Both kinds of sample have been well within the tolerance twice running."""
    losses = [curve.loss(quality) for size in curve.sizes[-2:] for quality in (size.own, size.random)]
    return max(losses) <= curve.settings.enough / 2


def _empty_curve(prepared: Prepared, settings: Settings) -> SizeCurve:
    sizes = prepared.class_sizes

    def reduced_by(each: Settings) -> list[str | None]:
        return [name for name, kept in make_plans(prepared, each).sizes.items() if kept < sizes[name]]

    reduced = reduced_by(settings) or [next(iter(sizes))]
    names = tuple(name for name in reduced if name is not None)
    by_default = reduced_by(overridden(settings, {"keep": 1, "classes": None}))
    return SizeCurve(
        settings, names, bool(names) and reduced != by_default, sum(map(sizes.__getitem__, reduced))
    )


def _amounts(prepared: Prepared, curve: SizeCurve) -> dict[int, int]:
    """Round amounts to keep, by the rows that each leaves."""
    settings, names = curve.settings, curve.reduced or (None,)
    largest = max(prepared.class_sizes[name] for name in names)
    # Classic rounds every stratum down, so it needs more rows than there are strata.
    strata = settings.components[1] * (len(settings.bands) + 1) * (settings.method is Method.CLASSIC)
    least = max(2 * strata, min(prepared.class_sizes.values()) // 100 if len(prepared.class_rows) > 1 else 0)
    ladder = (step * 10**power for power in count(1) for step in (1, 2, 5))
    amounts: dict[int, int] = {}
    for keep in takewhile(lambda keep: keep <= _LARGEST_SHARE * largest, ladder):
        kept = make_plans(prepared, overridden(settings, curve.changes(keep))).sizes
        if keep >= least:
            amounts.setdefault(sum(kept[name] for name in names), keep)
    if not amounts:
        raise InputError("There are too few rows, {rows:,}, to try smaller sizes.", rows=largest)
    return amounts


class _ByClassifier:
    """Mean average precision over the check's folds, with the classifier that does best on all rows."""

    def __init__(self, prepared: Prepared, settings: Settings, checkpoint: Checkpoint) -> None:
        from core.check.trials import Trials  # A table without classes need not wait for scikit-learn.

        trials = Trials(prepared, settings)
        self.minority = trials.minority
        # A large table's first folds hold enough test rows.
        needed = min(
            _AMPLE_TEST_ROWS / sum(trials.sizes.values()), _AMPLE_MINORITY_ROWS / trials.sizes[self.minority]
        )
        last_first = range(len(trials.folds))[::-1]
        self._trials = [trials.fold(index) for index in last_first[: int(needed * settings.folds) + 1]]
        by_fold = [
            trial.predictions([(each, trial.all_rows) for each in Classifier], settings.seed, checkpoint)
            for trial in self._trials
        ]
        means = np.mean([[each.average_precision for each in fold] for fold in by_fold], axis=0)
        self.classifier, self.all_rows = list(Classifier)[means.argmax()], float(means.max())

    def qualities(self, settings: Settings, checkpoint: Checkpoint) -> list[float]:
        own, random = [], []
        for index, trial in enumerate(self._trials):
            analysis = trial.analyse(settings, checkpoint)
            # A small random sample's score is mostly luck.
            draws = _RANDOM_DRAWS if len(analysis.kept_rows) < _LUCKY_ROWS else 1
            sets = trial.sample(analysis), *(trial.at_random(analysis, index, draw) for draw in range(draws))
            found = trial.predictions([(self.classifier, each) for each in sets], settings.seed, checkpoint)
            own.append(found[0].average_precision)
            random.append(np.mean([each.average_precision for each in found[1:]]))
        return [float(np.mean(own)), float(np.mean(random))]


class _ByColumns:
    """The error of the worst column, as Fidelity ranks them."""

    def __init__(self, prepared: Prepared) -> None:
        self._prepared, self._reducer = prepared, Reducer(prepared)

    def qualities(self, settings: Settings, checkpoint: Checkpoint) -> list[float]:
        (group,) = self._reducer.analyse(settings, checkpoint, Audience(comparisons=False)).groups
        rows, sample = group.fitted.group.rows, group.sample

        def worst(positions: Integers, weights: Floats | None = None) -> float:
            def error(name: str) -> float:
                checkpoint(Progress(Message("Comparing…")))
                compared = compare_column(self._prepared.table.column(name), rows, positions, weights)
                return compared.departure if compared else 0.0

            return max(parallel_map(error, self._prepared.features.columns), default=0.0)

        random = np.random.default_rng([settings.seed, len(sample.positions)])
        draws = (random.choice(len(rows), len(sample.positions), replace=False) for _ in range(_RANDOM_DRAWS))
        own = worst(sample.positions, sample.weights if group.is_uneven else None)
        return [own, float(np.mean([worst(np.sort(positions)) for positions in draws]))]
