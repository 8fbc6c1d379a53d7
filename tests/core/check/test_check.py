import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics

from core.analysis import leaning
from core.analysis.pipeline import Pipeline
from core.analysis.scores import Check, Classifier, Training, check_from_record, check_to_record
from core.analysis.verdicts import compared
from core.check import trials
from core.check.classifiers import Inputs, train
from core.check.cross_validation import run_check
from core.check.scoring import Prediction, score_fold
from core.sampling.correction import Correction
from core.settings.declarations import Settings
from core.support.errors import Cancelled, InputError
from core.support.messages import Message

QUICK = Settings(components=(1, 2), ratio=1.0, folds=4)
INFORMATIVE = replace(QUICK, method="informative")


def prepared_table(labels, signal=0.0, settings=QUICK):
    """Three numbers with gaps and a category; `signal` shifts the first number with the class."""
    random = np.random.default_rng(5)
    numbers = random.normal(size=(len(labels), 3))
    numbers[:, 0] += signal * np.unique(labels, return_inverse=True)[1]
    cells = np.where(random.random(numbers.shape) < [0, 0.1, 0.1], "", numbers.round(4).astype(str))
    colours = random.choice(["red", "green", "blue"], len(labels))
    lines = [
        "\t".join([*row, colour, label]) for row, colour, label in zip(cells, colours, labels, strict=True)
    ]
    return Pipeline("\n".join(["a\tb\tc\tcolour\tclass", *lines])).prepare(settings)


def shuffled(**counts):
    return np.random.default_rng(1).permutation(np.repeat(list(counts), list(counts.values())))


@pytest.mark.parametrize("settings", [QUICK, INFORMATIVE])
def test_labels_of_pure_noise_score_like_guessing(settings):
    check = run_check(prepared_table(shuffled(no=2700, yes=300)), settings)
    for scores in check.scores.values():
        assert scores.mean("roc_auc") == pytest.approx(0.5, abs=0.06)
        assert scores.mean("average_precision") == pytest.approx(0.1, abs=0.035)
        assert (scores.calibration.sum(axis=2)[:, [0, 2]] == [750, 75]).all()
    # Scoring a balanced table would give about 0.5.
    assert check.scores[Classifier.BOOSTING, Training.SAMPLE].mean("precision") == pytest.approx(
        0.1, abs=0.04
    )


def test_no_test_row_reaches_the_pilot_the_mixture_or_a_classifier(monkeypatch):
    settings = Settings(components=(1, 1), keep=100, folds=3, holdout=Fraction(1, 10), method="informative")
    prepared = prepared_table(shuffled(no=450, yes=50), 3, settings)
    first_column = prepared.table.column("a").numbers
    modelled, piloted, trained, tested = [], [], [], []

    def watch(owner, name, note):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, **named: (note(*given), real(*given, **named))[1])

    watch(trials, "Reducer", lambda fold: modelled.append(set(np.concatenate([*fold.class_rows.values()]))))
    watch(leaning, "run_pilot", lambda _, class_rows, *rest: piloted.append(set(np.concatenate(class_rows))))
    watch(trials, "train", lambda _, inputs, *rest: trained.append(set(inputs.values[:, 0])))
    watch(trials.Trial, "predictions", lambda trial, *rest: tested.append(set(trial.testing)))
    run_check(prepared, settings)
    assert tested[0] == set(prepared.test_rows)
    assert sorted(row for rows in tested for row in rows) == list(range(500))
    assert piloted == modelled[-4:] == [set(range(500)) - tested[0] - rows for rows in tested]
    for index, rows in enumerate(piloted):
        assert set.union(*trained[10 * index : 10 * index + 10]) == set(first_column[list(rows)])
    assert sorted(map(len, trained[-10:])) == pytest.approx([97] * 6 + [300] * 4, abs=3)


def test_the_prior_correction_repairs_calibration_and_folds_arrive_one_by_one():
    seen = []
    check = run_check(prepared_table(shuffled(no=1800, yes=200), signal=1.5), QUICK, seen.append)
    assert [each.partial.folds_done for each in seen if isinstance(each.partial, Check)] == [1, 2, 3, 4]
    assert check.beta == pytest.approx(1 / 9)
    sample = check.scores[Classifier.LOGISTIC, Training.SAMPLE]
    # Two unit normals 1.5 apart have an AUC of Φ(1.5 / √2).
    assert sample.mean("roc_auc") == pytest.approx(0.856, abs=0.04)
    assert sample.calibration[:, 1].sum() / 2000 > 0.25
    assert sample.corrected_calibration[:, 1].sum() / 2000 == pytest.approx(0.1, abs=0.02)


def test_the_informative_samples_correction_repairs_calibration():
    check = run_check(prepared_table(shuffled(no=3800, yes=200), signal=2.5), INFORMATIVE)
    best = check.scores[Classifier.LOGISTIC, Training.ALL].mean("brier")
    for classifier in Classifier:
        sample = check.scores[classifier, Training.SAMPLE]
        assert sample.calibration[:, 1].sum() / 4000 > 0.07
        assert sample.corrected_calibration[:, 1].sum() / 4000 == pytest.approx(0.05, abs=0.005)
        assert sample.mean("brier_corrected") < min(1.25 * best, sample.mean("brier"))
    assert check.scores[Classifier.LOGISTIC, Training.UNWEIGHTED].summary("brier_corrected") == "–"
    assert "training_weight" in str(check.correction())


def test_class_weights_trade_precision_for_recall_and_the_test_set_is_scored_and_saved():
    settings = replace(QUICK, holdout=Fraction(1, 4), folds=2)
    check = run_check(prepared_table(shuffled(no=1080, yes=120), 1.5, settings), settings)
    plain, weighted = (check.test_scores[Classifier.LOGISTIC, each] for each in list(Training)[:2])
    assert weighted.mean("recall") > 0.6 > 0.45 > plain.mean("recall")
    assert weighted.confusion(50).sum(axis=1).tolist() == [30, 270]
    reopened = check_from_record(json.loads(json.dumps(check_to_record(check), default=np.ndarray.tolist)))
    assert "On the test set" in str(check.verdict(Classifier.LOGISTIC))
    assert reopened.verdict(Classifier.LOGISTIC) == check.verdict(Classifier.LOGISTIC)
    assert (
        reopened.test_scores[Classifier.LOGISTIC, Training.ALL].confusion(20) == plain.confusion(20)
    ).all()


def test_made_rows_are_trained_on_and_never_tested():
    settings = Settings(components=(1, 1), folds=2, grow=(("yes", 400),))
    check = run_check(prepared_table(shuffled(no=400, yes=40), 1.5, settings), settings)
    grown, real = (
        check.scores[Classifier.LOGISTIC, each] for each in (Training.SAMPLE, Training.NOT_ENLARGED)
    )
    assert grown.confusion(50).sum(axis=1).tolist() == [40, 400]
    assert grown.mean("recall") > real.mean("recall") + 0.2
    assert grown.corrected_calibration[:, 1].sum() == pytest.approx(40, abs=12)
    assert "Enlarged, it is" in str(check.verdict(Classifier.LOGISTIC))


def test_folds_in_time_cope_with_classes_that_come_late():
    random = np.random.default_rng(0)
    labels = [random.choice(["a", "a", "a", "b", "b", "c"][: 3 if day < 100 else 6]) for day in range(500)]
    labels = ["a" if label == "b" and day < 300 else label for day, label in enumerate(labels)]
    labels = ["a" if label == "c" and day % 2 else label for day, label in enumerate(labels)]
    lines = [
        f"{day}\t{random.normal() + 6 * (label == 'c'):.4f}\t{label}" for day, label in enumerate(labels)
    ]
    settings = replace(INFORMATIVE, time="day", label="class", columns=("x",))
    check = run_check(Pipeline("\n".join(["day\tx\tclass", *lines])).prepare(settings), settings)
    assert (check.minority, check.folds, check.folds_done) == ("c", 3, 3)
    assert any("1 fold is left out" in str(note) for note in check.notes)
    assert check.scores[Classifier.LOGISTIC, Training.SAMPLE].mean("roc_auc") > 0.95


def test_scores_match_scikit_learn():
    random = np.random.default_rng(0)
    truth, predicted = random.integers(3, size=200), random.dirichlet([1, 1, 1], 200)
    scores, guessed = (
        score_fold(Prediction(truth, predicted, 0.0), Correction((1, 1, 1))),
        predicted.argmax(axis=1),
    )
    assert scores.mean("recall") == pytest.approx(metrics.recall_score(truth == 2, guessed == 2))
    assert scores.mean("precision") == pytest.approx(metrics.precision_score(truth == 2, guessed == 2))
    assert scores.mean("balanced_accuracy") == pytest.approx(metrics.balanced_accuracy_score(truth, guessed))
    assert scores.mean("brier") == pytest.approx(metrics.brier_score_loss(truth == 2, predicted[:, 2]))
    assert scores.precisions.mean() == pytest.approx(scores.mean("average_precision"), abs=0.02)
    for step in (10, 50, 83):
        expected = metrics.confusion_matrix(truth == 2, predicted[:, 2] > step / 100, labels=[True, False])
        assert (scores.confusion(step) == expected).all()


@pytest.mark.parametrize(
    ("own", "other", "words"),
    [
        ([0.499] * 5, [0.501] * 5, "about the same as it (0.501)"),
        ([0.56, 0.5, 0.55, 0.51, 0.54], [0.544] * 5, "0.012 worse than it (0.544), which could be chance"),
        ([0.65, 0.64, 0.66, 0.65, 0.65], [0.6] * 5, "0.050 better than it (0.600)"),
    ],
)
def test_the_verdict_weighs_size_first_and_steadiness_second(own, other, words):
    assert str(compared(np.array(own), np.array(other), Message("it"), 0.01)) == words


def test_several_classes():
    check = run_check(prepared_table(shuffled(a=300, b=120, c=30), signal=3), QUICK)
    assert check.minority == "c"
    assert check.kept_shares == pytest.approx({"a": 0.1, "b": 0.25, "c": 1})
    assert check.scores[Classifier.LOGISTIC, Training.SAMPLE].mean("roc_auc") > 0.95
    assert "“c”" in str(check.verdict(Classifier.LOGISTIC))


def test_a_class_too_small_to_split_is_named():
    with pytest.raises(InputError, match="“tiny” is too small to split into 4 folds"):
        run_check(prepared_table(shuffled(big=100, tiny=3)), QUICK)


@pytest.mark.parametrize("classifier", Classifier)
def test_training_can_be_cancelled_part_way(classifier):
    pulses = iter(range(2))

    def pulse():
        if next(pulses, None) is None:
            raise Cancelled

    values = np.random.default_rng(0).normal(size=(200, 2))
    with pytest.raises(Cancelled):
        train(classifier, Inputs(values, np.zeros(2, bool)), (values[:, 0] > 0) * 1, None, 0, pulse)


def test_boosting_learns_from_a_balanced_sample_of_thirty_rows():
    check = run_check(prepared_table(shuffled(no=400, yes=20), signal=8), QUICK)
    assert check.scores[Classifier.BOOSTING, Training.SAMPLE].mean("roc_auc") > 0.95


def test_huge_placeholder_values_do_not_stop_the_check():
    check = run_check(prepared_table(shuffled(no=80, yes=20), signal=1e300), QUICK)
    assert check.scores[Classifier.LOGISTIC, Training.ALL].mean("roc_auc") == 1


@pytest.mark.filterwarnings("error")
def test_a_slow_fit_stops_without_a_warning():
    random = np.random.default_rng(0)
    values = random.normal(size=(400, 60)) * np.geomspace(1, 1e-4, 60) @ random.normal(size=(60, 60))
    inputs, classes = Inputs(values, np.zeros(60, bool)), random.integers(2, size=400)
    model = train(Classifier.LOGISTIC, inputs, classes, np.full(400, 1e6), 0, lambda: None)
    assert model[-1].n_iter_[0] == 300


def test_importing_the_check_sets_no_warning_filter():
    script = (
        "import warnings, core.check.cross_validation\n"
        "assert not [each for each in warnings.filters if each[2].__name__ == 'ConvergenceWarning']"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
