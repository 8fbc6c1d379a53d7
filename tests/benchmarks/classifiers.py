"""The classifier check beside a plain version of it."""

import warnings

import numpy as np
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from core.analysis.pipeline import Pipeline
from core.check.classifiers import boosting_options, inputs_of
from core.check.cross_validation import run_check
from core.settings.declarations import Settings
from core.support.threads import THREADS
from tests.benchmarks.harness import arguments, print_header, print_row, timed
from tests.benchmarks.plain_script import undersample

FOLDS = 5
BALANCED = Settings(ratio=1.0)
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


def folds(prepared):
    """Each fold's rows and its standardised, one-hot matrix, learnt from its training rows."""
    classes = np.zeros(prepared.table.row_count, int)
    for index, rows in enumerate(prepared.class_rows.values()):
        classes[rows] = index
    inputs = inputs_of(prepared.table, prepared.features.columns)
    for training, testing in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(classes, classes):
        encoder = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ~inputs.is_category),
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), inputs.is_category),
        ).fit(inputs.values[training])
        yield encoder.transform(inputs.values), classes, training, testing


def scores(classifier, training_set, points, classes):
    predicted = classifier(training_set[1]).fit(*training_set).predict_proba(points)[:, -1]
    is_minority = classes == classes.max()
    return average_precision_score(is_minority, predicted), roc_auc_score(is_minority, predicted)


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


PARTS = {"check": check_speed}

if __name__ == "__main__":
    given = arguments(__doc__, PARTS)
    if not given.data:
        raise SystemExit("This benchmark needs --data FOLDER.")
    warnings.simplefilter("ignore")
    Pipeline(min(given.data.glob("*.csv"))).analyse()  # Loads the kernels.
    for part in given.parts:
        PARTS[part](given.data)
