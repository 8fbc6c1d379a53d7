"""The informative method beside other samplers: what four learners make of their rows, and their speed.

Every class is cut to the size of the smallest. The sets are put in order of imbalance; the first, third and
so on are for tuning the method, and the others are held back and reported apart.
"""

import argparse
import json
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from imblearn.under_sampling import ClusterCentroids, InstanceHardnessThreshold, NearMiss, RandomUnderSampler
from scipy.stats import rankdata
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from core.analysis.outcomes import row_outcomes
from core.analysis.pipeline import Pipeline
from core.analysis.preparation import put_aside
from core.analysis.reducer import Audience, Reducer
from core.check.classifiers import boosting_options, inputs_of
from core.check.cross_validation import run_check
from core.settings.choices import Method
from core.settings.declarations import Settings
from core.support.progress import unwatched
from tests.benchmarks.harness import print_header, print_row, timed
from tests.benchmarks.shapes import FOLDER, ROOT, clustered, run_python

FOLDS = 4
MOST_ROWS, UNCUT_CLASS_ROWS = 10_000, 100
BALANCED = Settings(ratio=1.0)
LEARNERS = {
    "Logistic": lambda classes: LogisticRegression(max_iter=300),
    "Boosting": lambda classes: HistGradientBoostingClassifier(random_state=0, **boosting_options(classes)),
    "Forest": lambda classes: RandomForestClassifier(50, random_state=0),
    "Network": lambda classes: MLPClassifier((32,), learning_rate_init=0.01, max_iter=100, random_state=0),
}


@dataclass
class Fold:
    reducer: Reducer
    points: np.ndarray
    classes: np.ndarray
    training: np.ndarray
    testing: np.ndarray
    seed: int


def halves(folder):
    """The sets whose smallest class is smaller than their largest, and fills every fold."""
    sets = {}
    for path in sorted(folder.glob("*.csv")):
        prepared = Pipeline(path).prepare(BALANCED)
        sizes = list(prepared.class_sizes.values())
        if FOLDS <= sizes[-1] < sizes[0]:
            sets[sizes[-1] / sizes[0], path.stem] = prepared
    ordered = [(name, sets[balance, name]) for balance, name in sorted(sets)]
    return {"tuning": dict(ordered[::2]), "held-back": dict(ordered[1::2])}


def folds(prepared):
    """Of a table cut to about `MOST_ROWS`. A small minority makes a noisy score, so it is tried thrice."""
    share = min(1, MOST_ROWS / prepared.table.row_count)
    random = np.random.default_rng(0)
    classes = np.full(prepared.table.row_count, -1)
    for index, rows in enumerate(prepared.class_rows.values()):
        classes[random.permutation(rows)[: max(UNCUT_CLASS_ROWS, int(share * len(rows)))]] = index
    used = np.flatnonzero(classes >= 0)
    inputs = inputs_of(prepared.table, prepared.features.columns)
    repeats = 3 if min(prepared.class_sizes.values()) < UNCUT_CLASS_ROWS else 1
    splitter = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=repeats, random_state=0)
    for seed, (training, testing) in enumerate(splitter.split(used, classes[used])):
        encoder = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ~inputs.is_category),
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), inputs.is_category),
        ).fit(inputs.values[used[training]])
        within = Reducer(put_aside(prepared, np.setdiff1d(np.arange(len(classes)), used[training]), BALANCED))
        yield Fold(within, encoder.transform(inputs.values), classes, used[training], used[testing], seed)


def ours(method, weighted=False):
    def training_set(fold):
        settings = replace(BALANCED, method=Method(method), seed=fold.seed)
        analysis = fold.reducer.analyse(settings, unwatched, Audience(comparisons=False))
        rows = analysis.kept_rows
        weights = row_outcomes(analysis).training_weight[rows] if weighted else None
        return fold.points[rows], fold.classes[rows], weights

    return training_set


def peer(make):
    def training_set(fold):
        classes = fold.classes[fold.training]
        return *make(fold.seed, np.bincount(classes)).fit_resample(fold.points[fold.training], classes), None

    return training_set


def three_times(seed, sizes):
    return RandomUnderSampler(
        sampling_strategy=dict(enumerate(np.minimum(sizes, 3 * sizes.min()))), random_state=seed
    )


PEERS = {
    "RandomUnderSampler": peer(lambda seed, _: RandomUnderSampler(random_state=seed)),
    "NearMiss": peer(lambda seed, _: NearMiss()),
    "ClusterCentroids": peer(lambda seed, _: ClusterCentroids(random_state=seed)),
    "InstanceHardnessThreshold": peer(lambda seed, _: InstanceHardnessThreshold(random_state=seed)),
}
SAMPLERS = {
    "All rows": lambda fold: (fold.points[fold.training], fold.classes[fold.training], None),
    "Random, 3:1": peer(three_times),
    **PEERS,
    "matched": ours("matched"),
    "informative": ours("informative"),
    "informative, training_weight": ours("informative", weighted=True),
}


def precisions(fold, points, classes, weights):
    """Each learner's average precision for the smallest class."""
    is_minority = fold.classes[fold.testing] == fold.classes.max()
    models = (make(classes).fit(points, classes, sample_weight=weights) for make in LEARNERS.values())
    test_points = fold.points[fold.testing]
    return [average_precision_score(is_minority, each.predict_proba(test_points)[:, -1]) for each in models]


def measure(name, prepared, samplers, cache):
    """Mean average precision by sampler and learner. What `cache` holds is not measured again."""
    results, every_fold = {}, None
    for sampler in samplers:
        path = cache and cache / f"{name} {sampler.replace(':', ' to ')}.json"
        if path and path.exists():
            by_fold = json.loads(path.read_text())
        else:
            every_fold = every_fold or list(folds(prepared))
            by_fold = [precisions(fold, *SAMPLERS[sampler](fold)) for fold in every_fold]
            if path:
                path.write_text(json.dumps(by_fold))
        results[sampler] = np.mean(by_fold, axis=0)
    return results


def report(half, by_set):
    print_header(f"Mean over learners, {half} sets", *SAMPLERS)
    for name, results in by_set.items():
        print_row(name, *(f"{each.mean():.3f}" for each in results.values()))
    table = {sampler: np.array([each[sampler] for each in by_set.values()]) for sampler in SAMPLERS}
    print_header(f"Mean over {half} sets", *LEARNERS, "Mean")

    def with_mean(values):
        return np.append(values.mean(axis=0), values.mean())

    for sampler, values in table.items():
        print_row(sampler, *(f"{each:.3f}" for each in with_mean(values)))
    random = table["RandomUnderSampler"]
    for sampler in list(SAMPLERS)[-3:]:
        recovered = with_mean(table[sampler] - random) / with_mean(table["All rows"] - random)
        print_row(f"Loss recovered: {sampler}", *(f"{each:.0%}" for each in recovered))
    for sampler in list(SAMPLERS)[-2:]:
        ranks = rankdata(-np.array([table[each] for each in (sampler, *PEERS)]), axis=0)
        print_row(f"Rank of five: {sampler}", *(f"{each:.2f}" for each in with_mean(ranks[0])))
        print_row("… of the best peer", *(f"{each:.2f}" for each in np.min([*map(with_mean, ranks[1:])], 0)))
    lead = table["informative, training_weight"] - random
    lead = np.column_stack([lead, lead.mean(axis=1)])
    names = list(by_set)
    print_row("Worst set beside random", *(f"{each.min():+.3f} {names[each.argmin()]}" for each in lead.T))


def quality(given):
    for half, sets in halves(given.data).items():
        if half in given.halves:
            with threadpool_limits(1):
                report(
                    half, {name: measure(name, each, SAMPLERS, given.cache) for name, each in sets.items()}
                )


def labelled_table(rows, shares):
    """Ten columns, and classes of those shares that follow two of them through noise."""
    random = np.random.default_rng(11)
    frame = clustered(rows, 10, random)
    signal = (frame["x1"] + frame["x2"].abs()).to_numpy() + random.normal(size=rows)
    classes = np.quantile(signal, np.cumsum(shares)[:-1]).searchsorted(signal)
    FOLDER.mkdir(exist_ok=True)
    path = FOLDER / f"{rows}-in-{len(shares)}-classes.csv"
    frame.with_columns(pl.Series("class", classes).cast(str).str.pad_start(3, "c")).write_csv(path)
    return path, frame.to_numpy(), classes


def beside_instance_hardness(given):
    """Ours reads a file and fits the mixture as well. The peer is given arrays, and every core."""
    path, points, classes = labelled_table(given.rows // 10, [0.95, 0.05])
    settings = replace(BALANCED, method=Method.INFORMATIVE)
    own = timed(lambda: Pipeline(path).analyse(settings, audience=Audience(comparisons=False)), 3)[0]
    other = timed(lambda: InstanceHardnessThreshold(random_state=0, n_jobs=-1).fit_resample(points, classes))[
        0
    ]
    print_header("Rows", "InstanceHardnessThreshold, s", "informative, s", "Times faster")
    print_row(f"{len(points):,}", other, own, other / own)


def beside_matched(given):
    path = labelled_table(given.rows, [0.95, 0.05])[0]
    print_header(f"File to file, {given.rows:,} rows", "matched, s", "informative, s", "Ratio")
    for title, amount in (("1:1", ["--ratio", "1"]), ("A third", [])):
        command = ROOT / "main.py", "sample", path, "-o", FOLDER / "out.csv", *amount, "--method"
        matched, informative = (
            min(run_python(*command, method)[0] for _ in range(3)) for method in ("matched", "informative")
        )
        print_row(title, matched, informative, informative / matched)


def many_classes(given):
    sizes = np.geomspace(8, 1, 30)
    prepared = Pipeline(labelled_table(given.rows // 100, sizes / sizes.sum())[0]).prepare()
    print_header("The check", "Seconds")
    print_row(
        f"{prepared.table.row_count:,} rows, 30 classes", timed(lambda: run_check(prepared, Settings()))[0]
    )


PARTS = {
    "quality": quality,
    "hardness": beside_instance_hardness,
    "job": beside_matched,
    "check": many_classes,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, help="a folder of CSV files with the class column last")
    parser.add_argument("--halves", nargs="+", default=["tuning", "held-back"])
    parser.add_argument("--cache", type=Path, help="a folder that keeps scores, so that a run can resume")
    parser.add_argument("--rows", type=int, default=1_000_000, help="of the largest table that is timed")
    given = parser.parse_args()
    if "quality" in given.parts and not given.data:
        raise SystemExit("The quality benchmark needs --data FOLDER.")
    warnings.simplefilter("ignore")
    for part in given.parts:
        PARTS[part](given)
