"""A fitted mixture: its views, its draws, its record and its size."""

import json
import tracemalloc

import numpy as np
import pytest

from core.mixture.model import MixtureModel
from core.mixture.options import MixtureOptions
from core.mixture.posteriors import assign
from core.mixture.saved import from_record, to_record
from core.mixture.search import refit, search
from core.settings.choices import Family
from core.support.errors import InputError

WEIGHTS, MEANS = np.array([0.75, 0.25]), np.array([[0.0, 1e6], [5.0, -1e6]])
FULL = MixtureModel(Family.FULL, WEIGHTS, MEANS, np.array([[[1, 8e4], [8e4, 1e10]], [[4, -1], [-1, 1.0]]]))
DIAGONAL = MixtureModel(Family.DIAGONAL, WEIGHTS, MEANS, np.array([[1, 1e10], [4, 1.0]]))


def test_diagonal_covariances_project_like_their_matrices():
    axes = np.array([[1.0, 2e-5], [0.5, -1e-5], [0.0, 1.0]])
    expected = [axes @ np.diag(variances) @ axes.T for variances in DIAGONAL.variances]
    np.testing.assert_allclose(DIAGONAL.covariances_along(axes), expected)


@pytest.mark.parametrize("mixture", [FULL, DIAGONAL])
def test_drawn_rows_have_the_mixtures_moments(mixture):
    rows, component = mixture.draw(40_000, np.random.default_rng(0))
    assert np.bincount(component) / len(rows) == pytest.approx(WEIGHTS, abs=0.01)
    for k in range(2):
        white = np.linalg.solve(
            np.linalg.cholesky(mixture.covariance(k)), (rows[component == k] - MEANS[k]).T
        )
        assert white @ white.T / white.shape[1] == pytest.approx(np.eye(2), abs=0.05)


@pytest.mark.parametrize("mixture", [FULL, DIAGONAL])
def test_a_record_gives_back_the_mixture_also_from_format_1(mixture):
    entry = json.loads(json.dumps(to_record(mixture)))
    format_1 = entry | {"covariances": [mixture.covariance(k).tolist() for k in range(2)]}
    for read in (from_record(entry), from_record(format_1)):
        assert read.family is mixture.family
        for name in ("weights", "means", "covariances"):
            assert np.array_equal(getattr(read, name), getattr(mixture, name))


@pytest.mark.parametrize(
    "damage",
    [
        {"covariance": "round"},
        {"weights": [1.0]},
        {"weights": [1.5, -0.5]},
        {"means": [[0, None], [1, 2]]},
        {"means": [[0], [1, 2]]},
        {"means": None},
        {"covariances": [[1, 0], [1, 1]]},
        {"covariances": [[1, 1, 1], [1, 1, 1]]},
    ],
)
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        from_record(to_record(DIAGONAL) | damage)


def test_a_wide_table_never_needs_a_square_of_its_columns():
    matrix = np.random.default_rng(0).normal(size=(60, 4000))
    matrix[:30] += 3
    options = MixtureOptions(components=(1, 3))
    search(matrix[:, :2], options)
    tracemalloc.start()
    mixture = search(matrix, options).best.mixture
    assign(refit(mixture, matrix[::2], options), matrix)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert mixture.covariances.shape == (2, 4000)
    assert peak < 8 * 4000**2 / 3
