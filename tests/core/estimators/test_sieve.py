"""`GaussianSieve` beside the command line, and among scikit-learn's tools."""

import _thread
import pickle
import threading

import numpy as np
import polars as pl
import pytest
from imblearn.pipeline import make_pipeline
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV

from app.launch import main
from core.settings.declarations import Stage, names_of, option_name
from gaussieve import GaussianSieve

X, y = make_classification(900, 5, n_redundant=0, weights=[0.9], flip_y=0, random_state=0)


def test_no_setting_that_chooses_rows_is_missing():
    settings = set(names_of([Stage.PREPARE, Stage.FIT, Stage.SAMPLE])) - {"seed"}
    assert settings | {"random_state"} <= set(GaussianSieve().get_params())


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"ratio": 2, "method": "classic", "components": 3, "covariance": "diagonal"},
        {"where": "age>=25", "always_keep": "job=cook", "keep": "50%", "random_state": 7},
        {"within": "region", "columns": "income,score,job", "ratio": 3},
        {"holdout": 0.2, "time": "opened", "group": "none"},
        {"holdout": 0.2, "group": "patient", "whole_subjects": True},
        {"method": "informative", "ratio": 2},
        {"grow": "late=100"},
    ],
    ids=str,
)
def test_it_keeps_the_command_lines_rows_with_their_weights(loans, tmp_path, parameters):
    source, output = tmp_path / "loans.csv", tmp_path / "fewer.csv"
    loans.to_csv(source, index=False)
    options = [
        option_name(name.replace("random_state", "seed")) + ("" if value is True else f"={value}")
        for name, value in parameters.items()
    ]
    assert main(["sample", str(source), "-o", str(output), "--label=status", "--annotate", *options]) == 0
    expected = pl.read_csv(output)

    sieve = GaussianSieve(**parameters)
    rows, classes = sieve.fit_resample(loans.drop(columns="status"), loans["status"])
    assert (sieve.sample_indices_ + 1000).tolist() == expected["id"].drop_nulls().to_list()
    assert rows["score"].tolist() == expected["score"].to_list()
    assert classes.tolist() == expected["status"].to_list()
    np.testing.assert_allclose(sieve.sample_weight_, expected["weight"], rtol=1e-4)
    np.testing.assert_allclose(
        sieve.training_weight_, expected.get_column("training_weight", default=1), 1e-4
    )
    if "training_weight" in expected:
        np.testing.assert_allclose(sieve.training_weight_**3, sieve.sample_weight_)
    assert not np.isin(sieve.test_indices_, sieve.sample_indices_).any()
    assert bool(len(sieve.test_indices_)) == ("holdout" in parameters)

    from_polars = GaussianSieve(label="status", **parameters).fit(pl.from_pandas(loans))
    assert np.array_equal(from_polars.sample_indices_, sieve.sample_indices_)


def test_the_fitted_attributes_describe_the_sample():
    sieve = GaussianSieve(ratio=2)
    rows, classes = sieve.fit_resample(X, y)
    assert np.bincount(classes).tolist() == [2 * y.sum(), y.sum()]
    assert np.array_equal(rows, X[sieve.sample_indices_])
    assert np.bincount(classes, sieve.sample_weight_) == pytest.approx(np.bincount(y))
    assert list(sieve.mixtures_) == [0]
    mixture = sieve.mixtures_[0]
    assert mixture.weights_ @ mixture.means_ == pytest.approx(X[y == 0].mean(axis=0), abs=0.01)
    assert mixture.score(X[y == 0]) == pytest.approx(mixture.lower_bound_)


def test_without_y_no_column_is_taken_for_the_class(loans):
    sieve = GaussianSieve()
    rows, classes = sieve.fit_resample(loans)
    assert (len(rows), classes, list(sieve.mixtures_)) == (200, None, [None])
    assert (rows["status"] == "late").sum() == pytest.approx(20, abs=3)
    assert "“id”" in " ".join(sieve.notes_)


def test_every_column_of_an_array_is_used_unless_some_are_named():
    counted = np.column_stack([np.arange(900), X])
    assert GaussianSieve().fit(counted, y).mixtures_[0].means_.shape[1] == 6
    sieve = GaussianSieve(columns=[2, "x4"], classes=[0], keep=100, where="x0<450").fit(counted, y)
    assert sieve.mixtures_[0].feature_names_in_.tolist() == ["x2", "x4"]
    assert len(sieve.sample_indices_) == 100 + y[:450].sum()


def test_it_survives_cloning_and_pickling():
    sieve = GaussianSieve(targets={0: 200}, bands=np.array([0.5])).fit(X, y)
    assert np.array_equal(clone(sieve).fit(X, y).sample_indices_, sieve.sample_indices_)
    restored = pickle.loads(pickle.dumps(sieve))
    assert np.array_equal(restored.mixtures_[0].predict(X), sieve.mixtures_[0].predict(X))


def test_a_parallel_grid_search_over_a_pipeline_scores_as_a_serial_one():
    pipeline = make_pipeline(GaussianSieve(), LogisticRegression())
    grid = {"gaussiansieve__ratio": [1, 4]}
    serial, parallel = (
        GridSearchCV(pipeline, grid, scoring="neg_log_loss", cv=2, n_jobs=jobs, error_score="raise")
        .fit(X, y)
        .cv_results_["mean_test_score"]
        for jobs in (1, 2)
    )
    assert parallel == pytest.approx(serial)
    assert serial[0] < serial[1]  # The less the classes are rebalanced, the truer the probabilities.


@pytest.mark.parametrize(
    "parameters, inputs, words",
    [
        ({"method": "best"}, (X, y), "Method cannot be “best”"),
        ({"keep": 0}, (X, y), "Keep cannot be “0”"),
        ({"keep": 0.5, "ratio": 2}, (X, y), "not both"),
        ({"ratio": 2}, (X,), "needs a class"),
        ({"classes": [7]}, (X, y), "no class “7”"),
        ({"columns": [9]}, (X, y), "no column “9”"),
        ({"label": 0}, (X, y), "either as y"),
        ({}, (X, y[1:]), "one class for each of the 900 rows"),
        ({}, (X, X[:, 0]), "measurements, not classes"),
        ({}, (X[:0],), "must have rows and columns"),
        ({}, (X[:, 0],), "must have rows and columns"),
        ({}, (X + 1j,), "Complex"),
        ({}, ([[1, 2], [3]],), "same length"),
        ({}, (csr_array(X),), "toarray"),
        ({}, ("loans.csv",), "not str"),
    ],
)
def test_bad_input_gets_a_plain_value_error(parameters, inputs, words):
    with pytest.raises(ValueError, match=words):
        GaussianSieve(**parameters).fit_resample(*inputs)


def test_ctrl_c_stops_an_endless_fit_and_the_next_one_is_unharmed():
    before = GaussianSieve().fit(X, y).sample_indices_
    endless = GaussianSieve(components=9, tolerance=0, restarts=1000, max_iterations=1_000_000)
    keyboard = threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        keyboard.start()
        endless.fit(X, y)
    assert np.array_equal(GaussianSieve().fit(X, y).sample_indices_, before)
