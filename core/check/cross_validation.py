"""Cross-validation that repeats the whole analysis inside each training fold."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from core.analysis.scores import Check, Classifier, ScoresByModel, Training
from core.analysis.values import Analysis, Prepared
from core.check.trials import TrainingSet, Trial, Trials
from core.settings.declarations import Settings
from core.support.conditions import job_conditions
from core.support.messages import Message, Note
from core.support.progress import Checkpoint, Progress, portion, unwatched

_UNEVEN = Message(
    "Rows are kept at different rates within a class, so the correction holds only on average. "
    "Training with the column weight needs no correction."
)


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
        check = _on_the_whole(trials, settings, analysis, portion(checkpoint, 0, 0.1))
        checkpoint = portion(checkpoint, 0.1, 1)

        def sampled(index: int, step: Checkpoint) -> tuple[Trial, Analysis]:
            trial = trials.fold(index)
            return trial, trial.analyse(settings, step)

        fold = sampled(0, _within_fold(checkpoint, 0, count, 0, 0.5))
        # The kernels need no Python lock, so the next fold is sampled while this one's models train.
        with ThreadPoolExecutor(1, thread_name_prefix="next-fold") as sampler:
            for index in range(count):
                step = _within_fold(checkpoint, index, count, 0.5, 0.5)
                upcoming = sampler.submit(sampled, index + 1, step) if index + 1 < count else None
                scores = _score_trial(*fold, index, step)
                if check.scores:
                    scores = {key: earlier.followed_by(scores[key]) for key, earlier in check.scores.items()}
                check = replace(check, scores=scores)
                checkpoint(Progress(_activity(index, count), (index + 0.5) / count, check))
                fold = upcoming.result() if upcoming else fold
    return check


def _on_the_whole(
    trials: Trials, settings: Settings, analysis: Analysis | None, checkpoint: Checkpoint
) -> Check:
    """All but the folds' scores."""
    whole = trials.whole()
    analysis = analysis or whole.analyse(settings, lambda step: checkpoint(replace(step, partial=None)))
    correction, made = whole.sample(analysis).correction, analysis.made.sizes if analysis.made else {}
    assert correction
    is_uneven = analysis.correction is None and any(group.is_uneven for group in analysis.groups)
    kept, sizes = analysis.kept_sizes, trials.sizes
    return Check(
        minority=trials.minority,
        minority_share=sizes[trials.minority] / sum(sizes.values()),
        kept_shares={name: (kept[name] + made.get(name, 0)) / size for name, size in sizes.items()},
        folds=len(trials.folds),
        scores={},
        repair=correction,
        negligible=float(settings.enough),
        test_scores=_score_trial(whole, analysis, settings.folds, checkpoint) if len(whole.testing) else {},
        notes=(*trials.notes(), *[Note(_UNEVEN)] * is_uneven),
    )


def _activity(index: int, folds: int) -> Message:
    return Message("Checking fold {fold} of {folds}…", fold=index + 1, folds=folds)


def _within_fold(checkpoint: Checkpoint, index: int, folds: int, start: float, stop: float) -> Checkpoint:
    activity = _activity(index, folds)

    def captioned(progress: Progress) -> None:
        checkpoint(Progress(activity, progress.fraction))

    return portion(captioned, (index + start) / folds, (index + stop) / folds)


def _score_trial(trial: Trial, analysis: Analysis, stream: int, checkpoint: Checkpoint) -> ScoresByModel:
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
    found = dict(zip(slowest_first, trial.scores(models, analysis.settings.seed, checkpoint), strict=True))
    return {(classifier, each): found[classifier, each] for classifier in Classifier for each in sets}
