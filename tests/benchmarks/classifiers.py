"""Samplers by what they do to a classifier, and the classifier check beside a plain version of it."""

import warnings
from dataclasses import replace

import numpy as np
from imblearn.under_sampling import ClusterCentroids, NearMiss, RandomUnderSampler
from scipy.stats import rankdata
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from core.analysis.pipeline import Pipeline
from core.analysis.preparation import put_aside
from core.analysis.reducer import Audience, Reducer
from core.check.classifiers import boosting_options, inputs_of
from core.check.cross_validation import run_check
from core.settings.choices import Method
from core.settings.declarations import Settings
from core.support.progress import unwatched
from core.support.threads import THREADS, parallel_map
from tests.benchmarks.harness import arguments, print_header, print_row, timed
from tests.benchmarks.plain_script import undersample

FOLDS = 5
BALANCED = Settings(ratio=1.0)
PEERS = {
    "RandomUnderSampler": lambda seed: RandomUnderSampler(random_state=seed),
    "NearMiss": lambda seed: NearMiss(),
    "ClusterCentroids": lambda seed: ClusterCentroids(random_state=seed),
}
SAMPLERS = ["matched", "classic", *PEERS]
CLASSIFIERS = {
    "Logistic regression": lambda classes: LogisticRegression(max_iter=300),
    "Gradient boosting": lambda classes: HistGradientBoostingClassifier(
        random_state=0, **boosting_options(classes)
    ),
}


def imbalanced_sets(folder):
    """Those whose smallest class is smaller than their largest, and fills every fold."""
    for path in sorted(folder.glob("*.csv")):
        prepared = Pipeline(path).prepare(BALANCED)
        sizes = list(prepared.class_sizes.values())
        if FOLDS <= sizes[-1] < sizes[0]:
            yield path.stem, prepared


def folds(prepared, repeats=1):
    """Each fold's rows and its standardised, one-hot matrix, learnt from its training rows."""
    classes = np.zeros(prepared.table.row_count, int)
    for index, rows in enumerate(prepared.class_rows.values()):
        classes[rows] = index
    inputs = inputs_of(prepared.table, prepared.features.columns)
    for training, testing in RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=repeats, random_state=0).split(
        classes, classes
    ):
        encoder = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ~inputs.is_category),
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), inputs.is_category),
        ).fit(inputs.values[training])
        yield encoder.transform(inputs.values), classes, training, testing


def scores(classifier, training_set, points, classes):
    predicted = classifier(training_set[1]).fit(*training_set).predict_proba(points)[:, -1]
    is_minority = classes == classes.max()
    return average_precision_score(is_minority, predicted), roc_auc_score(is_minority, predicted)


def compare_fold(prepared, seed, points, classes, training, testing):
    """Scores by training set, classifier and metric; and seconds by sampler."""

    def ours(method):
        settings = replace(BALANCED, method=method, seed=seed)
        reducer = Reducer(put_aside(prepared, testing, settings))
        rows = reducer.analyse(settings, unwatched, Audience(comparisons=False)).kept_rows
        return points[rows], classes[rows]

    every = points[training], classes[training]
    drawn = [timed(lambda method=method: ours(method)) for method in (Method.MATCHED, Method.CLASSIC)]
    with threadpool_limits(THREADS):
        drawn += [timed(lambda peer=peer: peer(seed).fit_resample(*every)) for peer in PEERS.values()]

    def score(training_set):
        with threadpool_limits(1, user_api="openmp"):
            return [
                scores(each, training_set, points[testing], classes[testing]) for each in CLASSIFIERS.values()
            ]

    return parallel_map(score, [every, *(each for _, each in drawn)]), [seconds for seconds, _ in drawn]


def samplers(folder):
    results, times = [], []
    print_header("Average precision (logistic / boosting)", "All rows", *SAMPLERS)
    for name, prepared in imbalanced_sets(folder):
        # A few dozen minority rows make a noisy score, and are cheap to try again.
        repeats = 4 if min(prepared.class_sizes.values()) < 100 else 1
        by_fold = [compare_fold(prepared, seed, *fold) for seed, fold in enumerate(folds(prepared, repeats))]
        results.append(np.mean([each for each, _ in by_fold], axis=0))
        times.append(np.mean([seconds for _, seconds in by_fold], axis=0))
        print_row(name, *(f"{logistic:.3f} / {boosting:.3f}" for logistic, boosting in results[-1][:, :, 0]))
    results = np.array(results)
    print_header("Mean over sets", "All rows", *SAMPLERS)
    for index, classifier in enumerate(CLASSIFIERS):
        for metric, title in enumerate(("average precision", "ROC AUC")):
            values = results[:, :, index, metric]
            print_row(f"{classifier}, {title}", *(f"{each:.3f}" for each in values.mean(axis=0)))
            print_row(
                "its rank", "", *(f"{each:.2f}" for each in rankdata(-values[:, 1:], axis=1).mean(axis=0))
            )
        every, *sampled = results[:, :, index, 0].mean(axis=0)
        random = sampled[SAMPLERS.index("RandomUnderSampler")]
        print_row(
            "Share of random's lost precision recovered",
            "",
            *(f"{(each - random) / (every - random):.0%}" for each in sampled),
        )
    print_row("Sampling time, s", "", *np.mean(times, axis=0))


def plain_check(prepared):
    numeric = sum(prepared.table.column(name).numbers is not None for name in prepared.features.columns)
    for points, classes, training, testing in folds(prepared):
        majority, others = training[classes[training] == 0], training[classes[training] > 0]
        sample = majority[undersample(points[majority, : numeric or None], 1 / 3)]
        random = np.random.default_rng(0).choice(majority, len(sample), replace=False)
        for rows in (training, np.concatenate([random, others]), np.concatenate([sample, others])):
            for classifier in CLASSIFIERS.values():
                scores(classifier, (points[rows], classes[rows]), points[testing], classes[testing])


def check_speed(folder):
    print_header("Set", "Plain, s", "Gaussieve, s", "Times faster")
    chosen = ("adult", "credit_default", "mammography", "page_blocks0", "phoneme", "shuttle")
    for name, prepared in imbalanced_sets(folder):
        if name in chosen:
            with threadpool_limits(THREADS):
                plain = timed(lambda prepared=prepared: plain_check(prepared))[0]
            ours = timed(lambda prepared=prepared: run_check(prepared, Settings()))[0]
            print_row(name, plain, ours, plain / ours)


PARTS = {"samplers": samplers, "check": check_speed}

if __name__ == "__main__":
    given = arguments(__doc__, PARTS)
    if not given.data:
        raise SystemExit("This benchmark needs --data FOLDER.")
    warnings.simplefilter("ignore")
    Pipeline(min(given.data.glob("*.csv"))).analyse()  # Loads the kernels.
    for part in given.parts:
        PARTS[part](given.data)
