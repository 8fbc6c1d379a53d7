import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from core.mixture.model import MixtureModel
from core.pictures.projection import bulk_limits, column_view, full_limits, principal_view, separating_view
from core.settings.choices import Family


def hidden_clusters(rows=3000):
    """Three clusters in the last two columns, behind eight correlated columns of noise."""
    random = np.random.default_rng(0)
    cluster = random.integers(0, 3, rows)
    noise = random.normal(size=(rows, 2)) @ random.normal(size=(2, 8)) + 0.3 * random.normal(size=(rows, 8))
    signal = np.array([(0, 0), (10, 0), (0, 10)])[cluster] + random.normal(size=(rows, 2))
    return np.hstack([noise, signal]), cluster


def nearest_centre_accuracy(points, cluster):
    centres = np.array([points[:, cluster == each].mean(axis=1) for each in np.unique(cluster)])
    return (np.linalg.norm(points.T[:, None] - centres, axis=2).argmin(axis=1) == cluster).mean()


def test_columns_keep_their_values_and_names():
    matrix = np.array([[1.7e12 + 0.25, 2.0, 3.0], [1.7e12, 5.0, 6.0]])
    view = column_view(["a", "b", "c"], [2, 0])
    assert view.labels == ("c", "a")
    assert np.array_equal(view.apply(matrix), matrix[:, [2, 0]].T)


def test_principal_components_are_scikit_learns():
    matrix = hidden_clusters()[0] * np.logspace(-4, 5, 10)
    expected = PCA(3).fit(StandardScaler().fit_transform(matrix))
    view = principal_view(matrix, 3)
    scores = expected.transform(StandardScaler().fit_transform(matrix)).T
    assert np.abs(view.apply(matrix)) == pytest.approx(np.abs(scores), abs=1e-8)
    assert [label.values["share"] for label in view.labels] == pytest.approx(
        expected.explained_variance_ratio_
    )


@pytest.mark.parametrize("dimensions", [2, 3])
def test_the_separating_view_finds_clusters_that_principal_components_miss(dimensions):
    matrix, cluster = hidden_clusters()
    points = separating_view(matrix, cluster, dimensions).apply(matrix)
    assert len(points) == dimensions
    assert nearest_centre_accuracy(points[:2], cluster) > 0.99
    assert nearest_centre_accuracy(principal_view(matrix, 2).apply(matrix), cluster) < 0.7


def test_the_separating_view_ignores_units_constant_columns_and_outliers():
    matrix, cluster = hidden_clusters()
    matrix = np.column_stack([matrix * np.logspace(-6, 6, 10), np.full(len(matrix), 0.1)])
    matrix[:3, -2] *= 1e4
    points = separating_view(matrix, cluster, 2).apply(matrix)
    assert nearest_centre_accuracy(points[:, 3:], cluster[3:]) > 0.99


def test_two_clusters_still_get_two_different_axes():
    matrix, cluster = hidden_clusters()
    points = separating_view(matrix, cluster > 0, 2).apply(matrix)
    assert abs(np.corrcoef(points)[0, 1]) < 0.3


def test_an_axis_without_variation_is_flat():
    matrix = np.array([[1.5, 2.5, 1.2], [2.0, 7.0, 9.0]])
    assert not principal_view(matrix, 2).apply(matrix)[1].any()


def test_the_marginal_has_the_moments_of_the_projected_rows():
    matrix, _ = hidden_clusters()
    mixture = MixtureModel(Family.FULL, np.ones(1), matrix.mean(axis=0)[None], np.cov(matrix.T)[None])
    view = principal_view(matrix[:500], 2)
    points, marginal = view.apply(matrix), view.marginal(mixture)
    assert marginal.means[0] == pytest.approx(points.mean(axis=1))
    assert marginal.covariances[0] == pytest.approx(np.cov(points))


@pytest.mark.parametrize("rows", [20, 5000, 100_000])
def test_outliers_do_not_squash_the_view(rows):
    points = np.random.default_rng(1).normal(size=(1, rows))
    points[0, ::100] = 1e6
    ((low, high),) = bulk_limits(points)
    assert -6 < low < points.min()
    assert np.quantile(points, 0.85) < high < 6
    assert full_limits(points)[0, 1] > 1e6


def test_a_small_cluster_nearby_stays_in_view():
    points = np.random.default_rng(2).normal(size=(1, 5000))
    points[0, :75] += 12
    assert bulk_limits(points)[0, 1] > points.max()


@pytest.mark.parametrize("values", [[3.0], [0.0] * 999 + [1.0], [1e300] * 20])
def test_limits_are_never_empty(values):
    ((low, high),) = bulk_limits(np.array([values]))
    assert low < min(values) and max(values) < high
