from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics

from core.analysis.pipeline import Pipeline
from core.analysis.scores import Check, Classifier, Training, clear_sign
from core.check import cross_validation as checking
from core.check.classifiers import Inputs, train
from core.check.cross_validation import corrected, run_check, score_fold
from core.settings.declarations import Settings
from core.support.errors import Cancelled, InputError

QUICK = Settings(components=(1, 2), ratio=1.0, folds=4)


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


def test_labels_of_pure_noise_score_like_guessing():
    check = run_check(prepared_table(shuffled(no=2700, yes=300)), QUICK)
    for scores in check.scores.values():
        assert scores.mean("roc_auc") == pytest.approx(0.5, abs=0.06)
        assert scores.mean("average_precision") == pytest.approx(0.1, abs=0.035)
        assert (scores.calibration.sum(axis=2)[:, [0, 2]] == [750, 75]).all()
    # Scoring a balanced table would give about 0.5.
    assert check.scores[Classifier.BOOSTING, Training.SAMPLE].mean("precision") == pytest.approx(
        0.1, abs=0.03
    )


def test_no_test_row_reaches_the_mixture_or_a_classifier(monkeypatch):
    settings = Settings(components=(1, 1), keep=100, folds=3, holdout=Fraction(1, 10))
    prepared = prepared_table(shuffled(no=450, yes=50), settings=settings)
    folds, trained = [], []

    def watched_reducer(fold, real=checking.Reducer):
        folds.append((set(fold.test_rows), [set(np.concatenate(list(fold.class_rows.values())))]))
        return real(fold)

    def watched_train(classifier, inputs, rows, *rest):
        trained.append(set(rows))
        return train(classifier, inputs, rows, *rest)

    monkeypatch.setattr(checking, "Reducer", watched_reducer)
    monkeypatch.setattr(checking, "train", watched_train)
    run_check(prepared, settings)
    assert set.union(*(tested for tested, _ in folds)) == set(range(500))
    for index, (tested, learnt_from) in enumerate(folds):
        learnt_from += trained[6 * index : 6 * index + 6]
        assert tested >= set(prepared.test_rows)
        assert not any(tested & rows for rows in learnt_from)
        assert sorted(map(len, learnt_from)) == pytest.approx([97] * 4 + [300] * 3, abs=1)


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


def test_the_correction_is_the_published_formula():
    q, beta = np.array([0.1, 0.5, 0.9]), 0.2
    repaired = corrected(np.column_stack([1 - q, q]), np.array([beta, 1]))[:, 1]
    assert repaired == pytest.approx(beta * q / (beta * q - q + 1))


def test_scores_match_scikit_learn():
    random = np.random.default_rng(0)
    truth, predicted = random.integers(3, size=200), random.dirichlet([1, 1, 1], 200)
    scores, guessed = score_fold(truth, predicted, np.ones(3), 0.0), predicted.argmax(axis=1)
    assert scores.mean("recall") == pytest.approx(metrics.recall_score(truth == 2, guessed == 2))
    assert scores.mean("precision") == pytest.approx(metrics.precision_score(truth == 2, guessed == 2))
    assert scores.mean("balanced_accuracy") == pytest.approx(metrics.balanced_accuracy_score(truth, guessed))
    assert scores.mean("brier") == pytest.approx(metrics.brier_score_loss(truth == 2, predicted[:, 2]))
    assert scores.precisions.mean() == pytest.approx(scores.mean("average_precision"), abs=0.02)


def test_only_a_steady_difference_counts():
    assert clear_sign(np.array([0.03, -0.02, 0.04, -0.01, 0.02]), 5) == 0
    assert clear_sign(np.array([-0.05, -0.04, -0.06, -0.05, -0.05]), 5) == -1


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
        train(classifier, Inputs(values, np.zeros(2, bool)), np.arange(200), (values[:, 0] > 0) * 1, 0, pulse)


def test_boosting_learns_from_a_balanced_sample_of_thirty_rows():
    check = run_check(prepared_table(shuffled(no=400, yes=20), signal=8), QUICK)
    assert check.scores[Classifier.BOOSTING, Training.SAMPLE].mean("roc_auc") > 0.95


def test_huge_placeholder_values_do_not_stop_the_check():
    check = run_check(prepared_table(shuffled(no=80, yes=20), signal=1e300), QUICK)
    assert check.scores[Classifier.LOGISTIC, Training.ALL].mean("roc_auc") == 1
