"""Cross-validation that repeats the whole analysis inside each training fold."""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import ThreadpoolController

from core.analysis.pipeline import Audience, Reducer
from core.analysis.preparation import put_aside
from core.analysis.scores import CALIBRATION_BINS, RECALLS, Check, Classifier, Scores, Training
from core.analysis.targets import class_targets
from core.analysis.values import Prepared
from core.check.classifiers import inputs_of, train
from core.settings.declarations import Settings
from core.support.arrays import Flags, Floats, Integers
from core.support.errors import InputError
from core.support.limits import require_memory
from core.support.messages import Message, quoted
from core.support.progress import Checkpoint, Progress, portion, unwatched
from core.support.threads import parallel_map

_FEW_CELLS = 250_000
"""Boosting a smaller table is mostly Python, so models trained side by side only fight over its lock."""

_thread_pools = ThreadpoolController()


@dataclass(frozen=True, eq=False)
class _Fold:
    prepared: Prepared
    training: Mapping[Training, Integers]
    testing: Integers


def run_check(prepared: Prepared, settings: Settings, checkpoint: Checkpoint = unwatched) -> Check:
    """Rows without a class, and a held-out test set, take no part."""
    sizes = _checkable_sizes(prepared, settings.folds)
    require_memory(prepared.table.row_count * len(prepared.features.columns) * 64)
    classes = np.full(prepared.table.row_count, -1, np.int16)
    for index, members in enumerate(prepared.class_rows.values()):
        classes[members] = index
    labelled = np.flatnonzero(classes >= 0)

    targets = class_targets(prepared.class_sizes, settings)
    # Row counts become shares, so that each fold is thinned as much as the whole table is.
    shares = {name: Fraction(targets[name].rows, size) for name, size in sizes.items()}
    in_folds = replace(settings, keep=None, classes=None, ratio=None, targets=tuple(shares.items()))
    minority = list(sizes)[-1]
    kept_shares = {name: float(share) for name, share in shares.items()}
    check = Check(minority, sizes[minority] / len(labelled), kept_shares, settings.folds, {})

    splitter = StratifiedKFold(settings.folds, shuffle=True, random_state=settings.seed)
    splits = enumerate(splitter.split(labelled, classes[labelled]))

    def next_fold(step: Checkpoint) -> _Fold:
        index, (training, testing) = next(splits)
        return _sampled_fold(prepared, in_folds, classes, labelled[training], labelled[testing], index, step)

    fold = next_fold(_within_fold(checkpoint, 0, settings.folds, 0, 0.5))
    # The kernels need no Python lock, so the next fold is sampled while this one's models train.
    with ThreadPoolExecutor(1, thread_name_prefix="next-fold") as sampler:
        for index in range(settings.folds):
            step = _within_fold(checkpoint, index, settings.folds, 0.5, 0.5)
            upcoming = sampler.submit(next_fold, step) if index + 1 < settings.folds else None
            scores = _score_classifiers(fold, classes, settings.seed, step)
            if check.scores:
                scores = {key: earlier.followed_by(scores[key]) for key, earlier in check.scores.items()}
            check = replace(check, scores=scores)
            checkpoint(Progress(_activity(index, settings.folds), (index + 0.5) / settings.folds, check))
            fold = upcoming.result() if upcoming else fold
    return check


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


def _activity(index: int, folds: int) -> Message:
    return Message("Checking fold {fold} of {folds}…", fold=index + 1, folds=folds)


def _within_fold(checkpoint: Checkpoint, index: int, folds: int, start: float, stop: float) -> Checkpoint:
    activity = _activity(index, folds)

    def captioned(progress: Progress) -> None:
        checkpoint(Progress(activity, progress.fraction))

    return portion(captioned, (index + start) / folds, (index + stop) / folds)


def _sampled_fold(
    whole: Prepared,
    settings: Settings,
    classes: Integers,
    training: Integers,
    testing: Integers,
    index: int,
    checkpoint: Checkpoint,
) -> _Fold:
    prepared = put_aside(whole, testing, settings)
    if not prepared.features.columns:
        raise InputError("The classifier check needs at least one column of numbers or categories.")
    analysis = Reducer(prepared).analyse(settings, checkpoint, Audience(comparisons=False))
    random = np.random.default_rng([settings.seed, index])
    at_random = [
        random.choice(members, analysis.kept_sizes[name], replace=False)
        for name, members in prepared.class_rows.items()
    ]
    rows = {
        Training.ALL: training,
        Training.RANDOM: np.sort(np.concatenate(at_random)),
        Training.SAMPLE: analysis.kept_rows[classes[analysis.kept_rows] >= 0],
    }
    return _Fold(prepared, rows, testing)


def _score_classifiers(
    fold: _Fold, classes: Integers, seed: int, checkpoint: Checkpoint
) -> dict[tuple[Classifier, Training], Scores]:
    inputs = inputs_of(fold.prepared.table, fold.prepared.features.columns)
    test_values = inputs.values[fold.testing]

    def pulse() -> None:
        checkpoint(Progress(Message("Training…")))

    def evaluate(key: tuple[Classifier, Training]) -> Scores:
        classifier, chosen = key[0], fold.training[key[1]]
        # One model a core is quicker than one model on all cores, and makes the thread's own clock fair.
        with _thread_pools.limit(limits=1, user_api="openmp"):
            start = time.thread_time()
            model = train(classifier, inputs, chosen, classes, seed, pulse)
            seconds = time.thread_time() - start
            predicted = model.predict_proba(test_values)
        kept_shares = np.bincount(classes[chosen]) / np.bincount(classes[fold.training[Training.ALL]])
        return score_fold(classes[fold.testing], predicted, kept_shares, seconds)

    keys = [(classifier, each) for classifier in Classifier for each in Training]
    slowest_first = sorted(keys, key=lambda key: key[0] is not Classifier.BOOSTING)
    each_of = parallel_map if inputs.values.size > _FEW_CELLS else map
    results = dict(zip(slowest_first, each_of(evaluate, slowest_first), strict=True))
    return {key: results[key] for key in keys}


def corrected(predicted: Floats, kept_shares: Floats) -> Floats:
    """Undoes the shift in class priors. For two classes this is p = βq / (βq − q + 1)."""
    scaled = predicted / kept_shares
    return np.asarray(scaled / scaled.sum(axis=1, keepdims=True))


def score_fold(truth: Integers, predicted: Floats, kept_shares: Floats, seconds: float) -> Scores:
    """The last class is the minority. A row's predicted class is its most probable one."""
    is_minority = truth == predicted.shape[1] - 1
    probability, repaired = predicted[:, -1], corrected(predicted, kept_shares)[:, -1]
    confusion = metrics.confusion_matrix(truth, predicted.argmax(axis=1), labels=range(predicted.shape[1]))
    recalls = confusion.diagonal() / confusion.sum(axis=1)
    values: Mapping[str, float] = {
        "average_precision": metrics.average_precision_score(is_minority, probability),
        "roc_auc": metrics.roc_auc_score(is_minority, probability),
        "recall": recalls[-1],
        "precision": confusion[-1, -1] / max(1, confusion[:, -1].sum()),
        "balanced_accuracy": recalls.mean(),
        "brier": np.mean((probability - is_minority) ** 2),
        "brier_corrected": np.mean((repaired - is_minority) ** 2),
        "training_seconds": seconds,
    }
    precision, recall, _ = metrics.precision_recall_curve(is_minority, probability)
    # Leaves out the curve's closing point (recall 0, precision 1), which no threshold gives.
    first_reaching = np.searchsorted(recall[-2::-1], np.maximum(RECALLS - 1e-12, 1e-12))
    return Scores(
        {name: np.array([value]) for name, value in values.items()},
        precision[-2::-1][first_reaching][None],
        _calibration(probability, is_minority)[None],
        _calibration(repaired, is_minority)[None],
    )


def _calibration(probability: Floats, is_minority: Flags) -> Floats:
    bins = np.minimum((probability * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return np.array([np.bincount(bins, each, CALIBRATION_BINS) for each in (None, probability, is_minority)])
