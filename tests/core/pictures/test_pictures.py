import numpy as np
import pytest
from scipy.stats import multivariate_normal

from core.mixture.model import MixtureModel
from core.pictures.contours import contours, ellipse
from core.pictures.layer import Layer
from core.pictures.picking import nearest_row, rows_in_box
from core.pictures.raster import Canvas, counts, rasterise
from core.settings.choices import Family

RED_AND_BLUE = np.array([[1.0, 0, 0, 1], [0, 0, 1, 1]])
IDENTITY = np.eye(2, 4)


def layer_of(points, codes=0):
    points = np.ascontiguousarray(points, float)
    return Layer(points, np.full(points.shape[1], codes, np.uint8), np.arange(points.shape[1]))


def image_of(layer, inks=RED_AND_BLUE, affine=IDENTITY, scale=1):
    return rasterise([[layer]], Canvas(inks, affine, 200, 200), scale, dark=False)[0]


def random_mixture(seed):
    """With components up to a thousand times longer than wide, and rows drawn from it."""
    random = np.random.default_rng(seed)
    count = 1 + seed % 9
    factors = random.normal(size=(count, 2, 2)) * 10 ** random.uniform(-2.5, 0.5, (count, 1, 2))
    weights, means = random.dirichlet(np.ones(count)), 3 * random.normal(size=(count, 2))
    cluster = random.choice(count, 2000, p=weights)
    points = means[cluster] + np.einsum("nij,nj->ni", factors[cluster], random.normal(size=(2000, 2)))
    return MixtureModel(Family.FULL, weights, means, factors @ factors.mT), points.T


@pytest.mark.parametrize("seed", range(18))
def test_contours_are_closed_level_and_enclose_their_shares(seed, enclosed):
    mixture, points = random_mixture(seed)
    parts = list(zip(mixture.weights, mixture.means, mixture.covariances, strict=True))
    found = contours(mixture, points)
    assert [contour.share for contour in found[:4]] == [0.5, 0.8, 0.95, 0.99]
    for contour in found:
        assert all(np.array_equal(line[:, 0], line[:, -1]) for line in contour.lines)
        vertices = np.hstack(contour.lines).T
        density = sum(weight * multivariate_normal(*shape).pdf(vertices) for weight, *shape in parts)
        assert density == pytest.approx(density[0], rel=1e-4)
        assert enclosed(contour.lines, points).mean() == pytest.approx(contour.share, abs=0.005)


def test_a_small_wide_component_gets_a_contour(enclosed):
    random = np.random.default_rng(0)
    means, covariances = np.array([[0.0, 0], [40, 0]]), np.array([np.eye(2), 16 * np.eye(2)])
    points = np.vstack([random.normal(size=(9960, 2)), random.normal((40, 0), 4, (40, 2))]).T
    found = contours(MixtureModel(Family.FULL, np.array([0.996, 0.004]), means, covariances), points)
    assert enclosed(found[-1].lines, means.T).all()


def test_shares_that_fall_on_the_same_repeated_rows_get_one_line():
    points = np.repeat([[0.1, 1, 2], [0, 0, 0]], [60, 10, 30], axis=1)
    found = contours(MixtureModel(Family.FULL, np.ones(1), np.zeros((1, 2)), np.eye(2)[None]), points)
    assert [contour.share for contour in found] == [0.5, 0.99]


def test_an_ellipse_holds_95_percent(enclosed):
    mixture, points = random_mixture(0)
    outline = ellipse(mixture.means[0], mixture.covariances[0])
    assert enclosed([outline], points).mean() == pytest.approx(0.95, abs=0.015)


def test_every_row_is_counted_where_numpy_counts_it():
    points = np.random.default_rng(0).normal(20, 15, (2, 900_001))
    (cells,) = Canvas(RED_AND_BLUE, IDENTITY, 50, 30).tally([layer_of(points)])
    expected = np.histogram2d(points[1], points[0], (30, 50), ((0, 30), (0, 50)))[0]
    assert np.array_equal(counts(cells), expected)


def test_the_order_of_rows_cannot_hide_a_group():
    points = np.random.default_rng(0).normal(100, 10, (2, 5000))
    twice, codes = np.hstack([points, points]), np.repeat([0, 1], 5000)
    pixels = image_of(layer_of(twice, codes)).pixels
    assert np.array_equal(pixels, image_of(layer_of(twice, codes[::-1])).pixels)
    assert pixels[100, 100] >> 16 & 255 == pixels[100, 100] & 255 > 50


def test_many_rows_give_a_density_and_zooming_in_gives_dots():
    layer = layer_of(np.random.default_rng(0).uniform(0, 200, (2, 100_000)))
    assert image_of(layer).radius < 1
    close = image_of(layer, affine=30 * IDENTITY, scale=2)
    assert close.radius > 1.5
    assert close.in_view == (layer.points < 200 / 30).all(axis=0).sum()
    assert close.pixels.shape == (400, 400)


def test_a_lone_row_shows_beside_a_million():
    points = np.random.default_rng(0).uniform(0, 150, (2, 1_000_000))
    points[:, 0] = 190.5, 180.5
    raster = image_of(layer_of(points))
    assert raster.radius < 1 and raster.pixels[180, 190] >> 24 > 100


def test_a_much_repeated_row_is_still_a_smooth_dot():
    alpha = image_of(layer_of(np.full((2, 50_000), 100.5))).pixels >> 24
    assert alpha[100, 100] == 255 and 0 < alpha[102, 103] < 128


def test_an_entry_without_a_say_is_hidden():
    raster = image_of(layer_of([[50, 150], [50, 150]], [0, 1]), RED_AND_BLUE * [[1], [0]])
    assert raster.in_view == 1 and raster.pixels[50, 50] and not raster.pixels[150, 150]


def test_picking_skips_hidden_rows():
    layers = [layer_of([[10, 12, 50, 11], [10, 10, 50, 11]], [0, 0, 0, 1])]
    box, pointer = np.array([[0, 20], [0, 20]]), np.array([11.2, 11])
    assert rows_in_box(layers, frozenset(), IDENTITY, box).tolist() == [0, 1, 3]
    assert rows_in_box(layers, frozenset({1}), IDENTITY, box).tolist() == [0, 1]
    assert nearest_row(layers, frozenset(), IDENTITY, pointer, 5)[0] == 3
    assert nearest_row(layers, frozenset({1}), IDENTITY, pointer, 5)[0] == 1
    assert nearest_row(layers, frozenset(), IDENTITY, pointer + 20, 5) is None
