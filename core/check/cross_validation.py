"""Cross-validation that repeats the whole analysis inside each training fold."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from core.analysis.scores import Check, Classifier, Scores, ScoresByModel, Training
from core.analysis.values import Analysis, Prepared
from core.check.scoring import Prediction, score_fold
from core.check.trials import TrainingSet, Trial, Trials
from core.sampling.correction import Correction, fit_correction
from core.settings.declarations import Settings
from core.support.conditions import job_conditions
from core.support.messages import Message, Note
from core.support.progress import Checkpoint, Progress, portion, unwatched

_UNEVEN = Message(
    "Rows are kept at different rates within a class, so the correction holds only on average. "
    "Training with the column weight needs no correction."
)


@dataclass(frozen=True, eq=False)
class _Outcome:
    scores: ScoresByModel
    informative: dict[Classifier, Prediction]
    """The sample's predictions, if it is an informative one."""


def run_check(
    prepared: Prepared,
    settings: Settings,
    checkpoint: Checkpoint = unwatched,
    analysis: Analysis | None = None,
) -> Check:
    """`analysis` is the whole table's under these settings, if it is at hand."""
    with job_conditions(checkpoint):
        trials = Trials(prepared, settings)
        count = len(trials.folds)
        check, tested = _on_the_whole(trials, settings, analysis, portion(checkpoint, 0, 0.1))
        checkpoint = portion(checkpoint, 0.1, 1)

        def sampled(index: int, step: Checkpoint) -> tuple[Trial, Analysis]:
            trial = trials.fold(index)
            return trial, trial.analyse(settings, step)

        outcomes = []
        fold = sampled(0, _within_fold(checkpoint, 0, count, 0, 0.5))
        # The kernels need no Python lock, so the next fold is sampled while this one's models train.
        with ThreadPoolExecutor(1, thread_name_prefix="next-fold") as sampler:
            for index in range(count):
                step = _within_fold(checkpoint, index, count, 0.5, 0.5)
                upcoming = sampler.submit(sampled, index + 1, step) if index + 1 < count else None
                outcomes.append(_score_trial(*fold, index, step))
                scores = outcomes[-1].scores
                if check.scores:
                    scores = {key: earlier.followed_by(scores[key]) for key, earlier in check.scores.items()}
                check = replace(check, scores=scores)
                if index + 1 == count:
                    check = _with_fitted_corrections(check, outcomes, tested)
                checkpoint(Progress(_activity(index, count), (index + 0.5) / count, check))
                fold = upcoming.result() if upcoming else fold
    return check


def _on_the_whole(
    trials: Trials, settings: Settings, analysis: Analysis | None, checkpoint: Checkpoint
) -> tuple[Check, _Outcome]:
    """All but the folds' scores, and the outcome on the test set."""
    whole = trials.whole()
    analysis = analysis or whole.analyse(settings, lambda step: checkpoint(replace(step, partial=None)))
    correction, made = whole.sample(analysis).correction, analysis.made.sizes if analysis.made else {}
    assert correction
    is_uneven = analysis.correction is None and any(group.is_uneven for group in analysis.groups)
    kept, sizes = analysis.kept_sizes, trials.sizes
    tested = (
        _score_trial(whole, analysis, settings.folds, checkpoint) if len(whole.testing) else _Outcome({}, {})
    )
    check = Check(
        minority=trials.minority,
        minority_share=sizes[trials.minority] / sum(sizes.values()),
        kept_shares={name: (kept[name] + made.get(name, 0)) / size for name, size in sizes.items()},
        folds=len(trials.folds),
        scores={},
        corrections=dict.fromkeys(Classifier, correction),
        negligible=float(settings.enough),
        test_scores=tested.scores,
        notes=(*trials.notes(), *[Note(_UNEVEN)] * is_uneven),
    )
    return check, tested


def _with_fitted_corrections(check: Check, folds: list[_Outcome], tested: _Outcome) -> Check:
    """An informative sample's correction depends on the classifier. No fold is scored with its own."""
    corrections, scores, test_scores = dict(check.corrections), dict(check.scores), dict(check.test_scores)
    for classifier in folds[0].informative:
        key, predictions = (classifier, Training.SAMPLE), [fold.informative[classifier] for fold in folds]
        by_fold = [
            score_fold(own, _fitted([each for each in predictions if each is not own])) for own in predictions
        ]
        scores[key], corrections[classifier] = reduce(Scores.followed_by, by_fold), _fitted(predictions)
        if tested.informative:
            test_scores[key] = score_fold(tested.informative[classifier], corrections[classifier])
    return replace(check, corrections=corrections, scores=scores, test_scores=test_scores)


def _fitted(predictions: list[Prediction]) -> Correction:
    probabilities = np.concatenate([each.probabilities for each in predictions])
    return fit_correction(probabilities, np.concatenate([each.truth for each in predictions]))


def _activity(index: int, folds: int) -> Message:
    return Message("Checking fold {fold} of {folds}…", fold=index + 1, folds=folds)


def _within_fold(checkpoint: Checkpoint, index: int, folds: int, start: float, stop: float) -> Checkpoint:
    activity = _activity(index, folds)

    def captioned(progress: Progress) -> None:
        checkpoint(Progress(activity, progress.fraction))

    return portion(captioned, (index + start) / folds, (index + stop) / folds)


def _score_trial(trial: Trial, analysis: Analysis, stream: int, checkpoint: Checkpoint) -> _Outcome:
    sample = trial.sample(analysis)
    sets: dict[Training, TrainingSet] = {
        Training.ALL: trial.all_rows,
        Training.CLASS_WEIGHTS: trial.with_class_weights(),
        Training.RANDOM: trial.at_random(analysis, stream),
        Training.SAMPLE: sample,
    }
    if sample.weights is not None:
        sets[Training.UNWEIGHTED] = replace(sample, weights=None, correction=None)
    if analysis.settings.grow:
        sets[Training.NOT_ENLARGED] = trial.real_rows(analysis)
    slowest_first = [(classifier, each) for classifier in reversed(Classifier) for each in sets]
    models = [(classifier, sets[each]) for classifier, each in slowest_first]
    found = dict(
        zip(slowest_first, trial.predictions(models, analysis.settings.seed, checkpoint), strict=True)
    )
    return _Outcome(
        {
            (classifier, each): score_fold(found[classifier, each], rows.correction)
            for classifier in Classifier
            for each, rows in sets.items()
        },
        {classifier: found[classifier, Training.SAMPLE] for classifier in Classifier if analysis.correction},
    )
