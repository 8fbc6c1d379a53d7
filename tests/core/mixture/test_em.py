"""EM and posteriors against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture

from core.mixture.em import Goal, Run, Start
from core.mixture.families import FAMILIES
from core.mixture.model import MixtureModel
from core.mixture.passes import Observations
from core.mixture.posteriors import assign, log_density, posteriors
from core.settings.choices import Criterion, Family

PEER_NAMES = {Family.FULL: "full", Family.DIAGONAL: "diag", Family.SHARED_FULL: "tied"}


def problem(family, columns, rows=1501, apart=2.0):
    """Three clusters, and a mixture that is somewhat off them."""
    random = np.random.default_rng(columns)
    means = apart * random.normal(size=(3, columns))
    matrix = random.normal(size=(rows, columns)) + means[random.integers(3, size=rows)]
    tilts = random.normal(size=(3, columns, columns)) / columns
    covariances = tilts @ tilts.transpose(0, 2, 1) + np.eye(columns)
    if "diagonal" in family:
        covariances = np.array([np.diag(matrix) for matrix in covariances])
    if "shared" in family:
        covariances[:] = covariances[0]
    return matrix, MixtureModel(family, np.array([0.2, 0.5, 0.3]), means + 0.3, covariances)


def run_from(matrix, mixture):
    family = FAMILIES[mixture.family]
    start = Start(family, family.pack(mixture), np.zeros(mixture.means.shape), np.zeros(3, bool))
    return Run(Observations(matrix, lambda: None), start, np.zeros(matrix.shape[1]))


def peer_from(matrix, mixture, iterations, tolerance=0.0):
    precisions = np.linalg.inv([mixture.covariance(k) for k in range(3)])
    by_name = {"full": precisions, "tied": precisions[0], "diag": precisions.diagonal(axis1=1, axis2=2)}
    name = PEER_NAMES[mixture.family]
    peer = GaussianMixture(3, covariance_type=name, reg_covar=0, tol=tolerance, max_iter=iterations)
    peer.set_params(weights_init=mixture.weights, means_init=mixture.means, precisions_init=by_name[name])
    return peer.set_params(init_params="random", random_state=0).fit(matrix)


def joint_logs(matrix, mixture):
    parts = zip(mixture.weights, mixture.means, map(mixture.covariance, range(3)), strict=True)
    return np.transpose(
        [np.log(weight) + multivariate_normal(*shape).logpdf(matrix) for weight, *shape in parts]
    )


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("family", PEER_NAMES)
@pytest.mark.parametrize("columns", [1, 2, 3, 4, 7, 10, 33])
def test_plain_iterations_match_scikit_learn(family, columns):
    matrix, start = problem(family, columns)
    run, peer = run_from(matrix, start), peer_from(matrix, start, 8)
    for _ in range(8):
        run.restart(run.next_start())
    assert run.log_likelihood / len(matrix) == pytest.approx(peer.score(matrix), abs=1e-8)
    assert run.family.unpack(run.parameters).means == pytest.approx(peer.means_, abs=1e-7)
    assert run.score(Criterion.BIC) == pytest.approx(peer.bic(matrix), abs=1e-4)
    assert run.score(Criterion.AIC) == pytest.approx(peer.aic(matrix), abs=1e-4)


@pytest.mark.parametrize("family", PEER_NAMES)
def test_momentum_reaches_the_same_optimum_sooner_and_never_loses_ground(family):
    matrix, start = problem(family, 2, apart=1.5)
    run, peer = run_from(matrix, start), peer_from(matrix, start, 20_000, 1e-12)
    run.converge(Goal(1e-12, 20_000))
    assert run.trace[-1] == pytest.approx(peer.score(matrix), abs=1e-8)
    assert run.iterations < peer.n_iter_
    assert np.diff(run.trace).min() > -1e-12


def test_a_shared_diagonal_step_pools_the_variances():
    matrix, start = problem(Family.SHARED_DIAGONAL, 5)
    logs = joint_logs(matrix, start)
    shares = np.exp(logs - logsumexp(logs, axis=1, keepdims=True)).T
    pooled = sum(share.mean() * np.cov(matrix.T, aweights=share, ddof=0).diagonal() for share in shares)
    stepped = FAMILIES[start.family].unpack(run_from(matrix, start).next_start().parameters)
    assert stepped.covariances == pytest.approx(np.array([pooled] * 3), abs=1e-9)


def test_icl_adds_the_doubt_about_each_rows_cluster():
    matrix, mixture = problem(Family.FULL, 2, apart=1.0)
    logs, run = joint_logs(matrix, mixture), run_from(matrix, mixture)
    doubt = (logsumexp(logs, axis=1) - logs.max(axis=1)).sum()
    assert run.score(Criterion.ICL) == pytest.approx(run.score(Criterion.BIC) + 2 * doubt)


@pytest.mark.parametrize("family", Family)
@pytest.mark.parametrize("rows", [2, 33, 120_001])
@pytest.mark.parametrize(
    "layout", [np.ascontiguousarray, np.asfortranarray, lambda matrix: matrix[::-1, ::-1]]
)
def test_posteriors_follow_bayes_rule(family, rows, layout):
    matrix, mixture = problem(family, 6, rows)
    matrix = layout(matrix)
    logs = joint_logs(matrix, mixture)
    expected = np.exp(logs - logsumexp(logs, axis=1, keepdims=True))
    component, posterior = assign(mixture, matrix)
    np.testing.assert_allclose(posteriors(mixture, matrix), expected, atol=1e-11)
    np.testing.assert_allclose(posterior, expected.max(axis=1), atol=1e-11)
    np.testing.assert_allclose(log_density(mixture, matrix), logsumexp(logs, axis=1), atol=1e-10)
    assert component.dtype == np.int16
    assert np.array_equal(component, expected.argmax(axis=1))


def test_rows_beyond_all_reason_still_get_posteriors():
    _, mixture = problem(Family.FULL, 2)
    assert posteriors(mixture, np.array([[1e308, -1e308], [1e20, 0.0]])).sum(axis=1) == pytest.approx(1)
    assert posteriors(mixture, np.empty((0, 2))).shape == (0, 3)
