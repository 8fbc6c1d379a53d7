import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from core.sampling import matched as matching
from core.sampling.distances import add_potentials, fill_distances, nearest, tiled
from core.sampling.effort import Effort
from core.sampling.quotas import find_cells, proportional_quotas
from core.support import threads
from core.support.errors import Cancelled
from core.support.progress import unwatched


@pytest.fixture(params=["one region", "regions", "slabs"])
def layout(request, monkeypatch):
    """Makes a few thousand rows take the path of a large table too."""
    if request.param != "one region":
        monkeypatch.setattr(matching, "plan_effort", lambda rows, axes: Effort(800, 192, 64, 3, 12))
    if request.param == "slabs":
        monkeypatch.setattr(matching, "CHUNK_ROWS", 1500)


def gaussian(size, axes):
    return np.random.default_rng(0).standard_normal((size, axes), np.float32)


def matched(points, rows, checkpoint=unwatched):
    stratum = (points[:, 0] > 0.5).astype(np.int16)
    cells = find_cells(np.zeros(len(points), int), stratum, 2)
    quotas = proportional_quotas(cells.sizes, cells.part, np.array([rows]), np.random.default_rng(0))
    kept = matching.match(points, cells, quotas, 0, checkpoint)
    assert np.bincount(stratum[kept], minlength=len(quotas)).tolist() == quotas.tolist()
    return kept


def closeness(points, kept):
    energy = 2 * cdist(points, points[kept]).mean() - cdist(points[kept], points[kept]).mean()
    mean_distance = pdist(points).mean()
    energy -= mean_distance * (1 - 1 / len(points))
    return mean_distance * (1 / kept.sum() - 1 / len(points)) / energy


def test_distances_agree_with_scipy():
    points = gaussian(1500, 7)
    targets, sources = np.arange(601), np.arange(601, 1500)
    charges, sums = np.random.default_rng(1).standard_normal(899), np.zeros(601)
    expected, distances = cdist(points[sources], points[targets]), np.zeros((900, 608), np.float32)
    add_potentials(points, sources, charges, tiled(points, targets), sums)
    fill_distances(points, sources, tiled(points, targets), distances)
    assert sums == pytest.approx(charges @ expected, abs=1e-3)
    assert np.allclose(distances[:899, :601], expected, atol=1e-5)
    assert (nearest(points, targets, points[sources]) == expected.argmin(axis=0)).all()


@pytest.mark.parametrize(
    ("axes", "rows", "least"), [(2, 1000, 25), (2, 30, 4), (10, 1000, 3.5), (10, 2850, 2.7)]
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


def test_the_quick_pass_of_a_large_table_does_not_shrink_it(monkeypatch):
    monkeypatch.setattr(matching, "plan_effort", lambda rows, axes: Effort(1000, 192, 64, 1, 6))
    monkeypatch.setattr(matching, "CHUNK_ROWS", 20_000)
    points = gaussian(200_000, 30)
    kept = matched(points, 20_000)
    # Regions left to themselves lose over 1% of the variance.
    assert points[kept].var(dtype=float) == pytest.approx(points.var(dtype=float), rel=0.005)
