"""Made rows beside SMOTE's and RandomOverSampler's.

Protocol. Every set of the folder whose smallest class has at least 40 rows and at most half as many as the
largest, cut at random to `--rows` rows (the smallest class keeps at least 100), in stratified folds. In each
fold the smallest class is enlarged to the size of the largest, from the training rows alone, with each
method's defaults. SMOTE is SMOTENC where there are categories, and a set without numbers is passed over.

Closeness is the energy distance from made rows to the fold's held-out minority rows, on standardised, one-hot
columns. "Real" is the same distance from the training minority rows, which are fresh to the held-out
ones. Each method is scored on as many made rows as there are of those, averaged over 20 draws. A set meets
the target when made rows are twice as close as SMOTE's, or within 10% of the real rows' distance.

That draw adds sampling noise to the made rows and none to the real ones, so a second table scores every made
row, up to 3,000, by the same rule. It was added after the first had been run.

Average precision is the mean over folds, then over sets.
"""

import argparse
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from imblearn.over_sampling import SMOTE, SMOTENC, RandomOverSampler
from scipy.spatial.distance import cdist
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from core.analysis.growth.making import make_rows
from core.analysis.pipeline import Pipeline
from core.settings.declarations import Settings
from tests.benchmarks.classifiers import CLASSIFIERS
from tests.benchmarks.harness import print_header, print_row

METHODS = ("Gaussieve", "SMOTE", "RandomOverSampler")
MOST_DRAWN, MOST_COMPARED = 500, 3000


def energy_distance(first, second):
    return 2 * cdist(first, second).mean() - cdist(first, first).mean() - cdist(second, second).mean()


def values_of(table, names):
    return np.column_stack(table.values(names)).astype(float)


def made_by_each(prepared, training, classes, values, is_category, seed):
    """The new minority rows, with the table's own columns."""
    names, minority = list(prepared.class_rows), classes.max()
    class_rows = {name: training[classes[training] == index] for index, name in enumerate(names)}
    wanted = len(class_rows[names[0]])
    settings = Settings(grow=((names[-1], wanted),), seed=seed)
    made = make_rows(replace(prepared, class_rows=class_rows), settings)
    yield values_of(made.table, prepared.features.columns)

    # SMOTE needs numbers without gaps, and on one scale.
    scaler = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())
    scaled = values[training]
    scaled[:, ~is_category] = scaler.fit_transform(scaled[:, ~is_category])
    options = {"sampling_strategy": {minority: wanted}, "random_state": seed}
    smote = (
        SMOTENC(np.flatnonzero(is_category).tolist(), **options) if is_category.any() else SMOTE(**options)
    )
    rows = smote.fit_resample(scaled, classes[training])[0][len(training) :]
    rows[:, ~is_category] = scaler[-1].inverse_transform(rows[:, ~is_category])
    yield rows

    repeater = RandomOverSampler(**options)
    repeater.fit_resample(scaled, classes[training])
    yield values[training[repeater.sample_indices_[len(training) :]]]


def compare_fold(prepared, classes, training, testing, seed):
    """Distances for the real rows and each method; precisions for no enlarging and each method."""
    names, minority = prepared.features.columns, classes.max()
    values = values_of(prepared.table, names)
    is_category = np.array([prepared.table.column(name).numbers is None for name in names])
    encode = (
        make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ~is_category),
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), is_category),
        )
        .fit(values[training])
        .transform
    )
    points, held_out = encode(values[training]), encode(values[testing])
    made = [encode(rows) for rows in made_by_each(prepared, training, classes, values, is_category, seed)]
    real, fresh = points[classes[training] == minority], held_out[classes[testing] == minority]
    random = np.random.default_rng(seed)
    size = min(len(real), len(made[0]), MOST_DRAWN)
    whole = [energy_distance(rows[:MOST_COMPARED], fresh) for rows in (real, *made)]
    distances = [
        np.mean([energy_distance(random.choice(rows, size, replace=False), fresh) for _ in range(20)])
        for rows in (real, *made)
    ]

    def precision(classifier, more):
        labels = np.concatenate([classes[training], np.full(len(more), minority)])
        model = classifier(labels).fit(np.vstack([points, more]), labels)
        return average_precision_score(classes[testing] == minority, model.predict_proba(held_out)[:, -1])

    return (
        distances,
        whole,
        [[precision(each, more) for more in (real[:0], *made)] for each in CLASSIFIERS.values()],
    )


def compare_set(prepared, most_rows, folds):
    random, classes = np.random.default_rng(0), np.full(prepared.table.row_count, -1)
    share = most_rows / prepared.table.row_count
    for index, rows in enumerate(prepared.class_rows.values()):
        classes[random.permutation(rows)[: max(100, round(len(rows) * share))]] = index
    rows = np.flatnonzero(classes >= 0)
    splits = StratifiedKFold(folds, shuffle=True, random_state=0).split(rows, classes[rows])
    results = [
        compare_fold(prepared, classes, rows[training], rows[testing], seed)
        for seed, (training, testing) in enumerate(splits)
    ]
    return [np.mean(part, axis=0) for part in zip(*results, strict=True)]


def judged(distances):
    real, ours, smote, _ = distances
    return *distances.tolist(), "yes" if ours <= smote / 2 or ours <= 1.1 * real else "no"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of CSV files")
    parser.add_argument("--rows", type=int, default=2000)
    parser.add_argument("--folds", type=int, default=3)
    parser.add_argument("--sets", nargs="*", help="only these files, without .csv")
    given = parser.parse_args()
    print_header(
        "Set", "Distance: real", *METHODS, "Target met", "Precision (logistic / boosting): none", *METHODS
    )
    precisions, wholes = [], {}
    for path in sorted(given.data.glob("*.csv")):
        if given.sets and path.stem not in given.sets:
            continue
        prepared = Pipeline(path).prepare()
        sizes = list(prepared.class_sizes.values())
        has_numbers = any(
            prepared.table.column(name).numbers is not None for name in prepared.features.columns
        )
        if has_numbers and 40 <= sizes[-1] <= sizes[0] / 2:
            distances, wholes[path.stem], precision = compare_set(prepared, given.rows, given.folds)
            pairs = [f"{logistic:.3f} / {boosting:.3f}" for logistic, boosting in precision.T]
            print_row(path.stem, *judged(distances), *pairs)
            precisions.append(precision)
    print_header("Every made row", "Distance: real", *METHODS, "Target met")
    for name, distances in wholes.items():
        print_row(name, *judged(distances))
    print_header("Mean average precision", "None", *METHODS)
    for name, means in zip(CLASSIFIERS, np.mean(precisions, axis=0), strict=True):
        print_row(name, *(f"{mean:.3f}" for mean in means))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        main()
