"""`Mixture` beside scikit-learn's `GaussianMixture`."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

from gaussieve import Mixture

X = make_blobs(600, 3, centers=4, random_state=4)[0]


@parametrize_with_checks([Mixture(), Mixture(2, covariance="diagonal")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_a_frames_column_names_are_checked():
    check_dataframe_column_names_consistency("Mixture", Mixture())


@pytest.mark.parametrize("ours, theirs", [("full", "full"), ("diagonal", "diag"), ("shared-full", "tied")])
def test_it_chooses_k_and_agrees_with_gaussian_mixture_in_every_method_and_attribute(ours, theirs):
    mixture = Mixture(covariance=ours).fit(X)
    peer = GaussianMixture(4, covariance_type=theirs, means_init=mixture.means_, reg_covar=0, tol=1e-12)
    peer.set_params(weights_init=mixture.weights_, precisions_init=mixture.precisions_).fit(X)
    assert mixture.n_components_ == 4
    assert {name for name in vars(peer) if name.endswith("_")} <= set(vars(mixture))
    assert {name for name in dir(peer) if name[0] != "_" and callable(getattr(peer, name))} <= set(
        dir(mixture)
    )
    for name in ("weights_", "means_", "covariances_", "precisions_", "precisions_cholesky_", "lower_bound_"):
        np.testing.assert_allclose(getattr(mixture, name), getattr(peer, name), atol=0.01, strict=True)
    for name in ("predict", "predict_proba", "score_samples", "score", "bic", "aic"):
        np.testing.assert_allclose(getattr(mixture, name)(X), getattr(peer, name)(X), atol=0.02)
    rows, components = mixture.sample(4000)
    assert (peer.predict(rows) == components).mean() > 0.97


def test_k_may_be_given_in_any_usual_way():
    for components in ((2, 3), [2, 3], range(2, 4), "2-3"):
        assert [each.components for each in Mixture(components).fit(X).candidates_] == [2, 3]
    assert Mixture(np.int64(5), random_state=np.random.RandomState(0)).fit(X).n_components_ == 5


@pytest.mark.parametrize(
    "parameters, words",
    [
        ({"components": 0}, "Components cannot be “0”"),
        ({"covariance": "diag"}, "one of: full, diagonal"),
        ({"random_state": -1}, "Seed cannot be"),
    ],
)
def test_bad_parameters_get_a_plain_value_error(parameters, words):
    with pytest.raises(ValueError, match=words):
        Mixture(**parameters).fit(X)


def test_text_and_gaps_are_named():
    with pytest.raises(ValueError, match="X holds text"):
        Mixture().fit([[1.0, "north"], [2.0, "south"]])
    with pytest.raises(ValueError, match=r"X\[1, 0\] is NaN"):
        Mixture().fit([[1.0, 2.0], [np.nan, 3.0]])


def test_a_fit_that_was_cut_short_says_so():
    with pytest.warns(ConvergenceWarning):
        mixture = Mixture(7, max_iterations=1, tolerance=1e-12).fit(X)
    assert not mixture.converged_
    assert "did not converge" in " ".join(mixture.notes_)
