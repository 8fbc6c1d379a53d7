import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from core.sampling import effort
from core.sampling.distances import distance_matrix, distance_sums, lift
from core.sampling.matched import match
from core.sampling.strata import proportional_quotas
from core.support import threads
from core.support.errors import Cancelled
from core.support.progress import unwatched


@pytest.fixture(params=["one region", "lanes"])
def layout(request, monkeypatch):
    """Makes a few thousand rows take the path of a large table too."""
    if request.param == "lanes":
        monkeypatch.setattr(effort, "_EXACT_DISTANCES", 1)


def gaussian(size, axes):
    return np.random.default_rng(0).standard_normal((size, axes), np.float32)


def matched(points, rows, checkpoint=unwatched):
    stratum = (points[:, 0] > 0.5).astype(np.int16)
    quotas = proportional_quotas(np.bincount(stratum)[:, None], rows).ravel()
    kept = match(points, stratum, quotas, 0, checkpoint)
    assert np.bincount(stratum[kept], minlength=len(quotas)).tolist() == quotas.tolist()
    return kept


def closeness(points, kept):
    energy = 2 * cdist(points, points[kept]).mean() - cdist(points[kept], points[kept]).mean()
    mean_distance = pdist(points).mean()
    energy -= mean_distance * (1 - 1 / len(points))
    return mean_distance * (1 / kept.sum() - 1 / len(points)) / energy


def test_distances_agree_with_scipy():
    points = gaussian(1500, 7)
    charges = np.random.default_rng(1).standard_normal(1200)
    sums = distance_sums(lift(points[:300]), lift(points[300:]), charges)
    assert sums == pytest.approx(cdist(points[:300], points[300:]) @ charges, abs=1e-3)
    assert np.allclose(distance_matrix(lift(points[:99])), cdist(points[:99], points[:99]), atol=1e-4)


@pytest.mark.parametrize(
    ("axes", "rows", "least"), [(2, 1000, 25), (2, 30, 4), (10, 1000, 3.5), (10, 2850, 3)]
)
def test_far_closer_than_random(layout, axes, rows, least):
    points = gaussian(3000, axes)
    assert closeness(points, matched(points, rows)) > least


def test_a_handful_of_many_rows_sit_at_their_quantiles():
    points = np.random.default_rng(0).random((60_000, 1), np.float32)
    kept = np.sort(points[matched(points, 20), 0])
    assert np.abs(kept - (np.arange(20) + 0.5) / 20).max() < 0.01


def test_heavy_tails_keep_their_variance_better_than_at_random(layout):
    random = np.random.default_rng(0)
    points = random.standard_t(4, (3000, 8)).astype(np.float32)

    def error(rows):
        return np.abs(points[rows].var(axis=0) / points.var(axis=0) - 1).mean()

    chance = np.mean([error(random.choice(3000, 1000, replace=False)) for _ in range(20)])
    assert error(matched(points, 1000)) < chance


def test_a_few_kept_rows_are_not_spent_on_extreme_outliers(layout):
    points = gaussian(3000, 3)
    points[:12] *= 300
    assert not matched(points, 30)[:12].any()


def test_repeated_rows_are_kept_in_proportion(layout):
    points = gaussian(3000, 3)
    points[:2850] = 0.25
    assert abs(matched(points, 1000)[:2850].sum() - 950) <= 1


def test_the_same_rows_on_any_number_of_threads(layout, monkeypatch):
    points = gaussian(3000, 5)
    several = matched(points, 1000)
    monkeypatch.setattr(threads, "THREADS", 1)
    assert (matched(points, 1000) == several).all()


def test_progress_fills_the_bar_and_cancel_stops_the_work(layout):
    fractions = []
    matched(gaussian(3000, 2), 1000, lambda progress: fractions.append(progress.fraction))
    assert max(fractions) == pytest.approx(1)
    assert np.diff(sorted([0, *fractions])).max() < 0.15

    def cancel_midway(progress):
        fractions.append(progress.fraction)
        if progress.fraction > 0.3:
            raise Cancelled

    fractions.clear()
    with pytest.raises(Cancelled):
        matched(gaussian(3000, 2), 1000, cancel_midway)
    assert max(fractions) < 0.5
