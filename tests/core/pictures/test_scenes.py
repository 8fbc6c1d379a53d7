import tracemalloc
from dataclasses import replace
from fractions import Fraction

import numpy as np
import polars as pl
import pytest

from core.analysis.pipeline import Pipeline
from core.pictures import layer
from core.pictures.colouring import by_weight
from core.pictures.contours import curves
from core.pictures.look import ColourBy, Look, View
from core.pictures.picking import rows_in_box
from core.pictures.projection import principal_view, separating_view
from core.pictures.scene import final_scene
from core.settings.choices import Method
from core.settings.declarations import Settings

SETTINGS = Settings(
    components=(3, 3), method=Method.RANDOM, label="kind", keep=Fraction(1, 4), classes=("common",)
)
COLUMNS = Look(view=View.COLUMNS)


@pytest.fixture(scope="module")
def bills(tmp_path_factory):
    """Skewed amounts of 4,000 common rows, then 3,900 usual ones and 200 rare ones."""
    random = np.random.default_rng(0)
    amounts = np.exp(1.5 * random.normal(size=(8100, 3)) + 5).round(2)
    frame = pl.DataFrame(amounts, schema=["a", "b", "c"]).with_columns(
        site=pl.Series(random.choice(["north", "south", ""], 8100, p=[0.6, 0.3, 0.1])),
        kind=pl.Series(["common"] * 4000 + ["usual"] * 3900 + ["rare"] * 200),
    )
    path = tmp_path_factory.mktemp("scenes") / "bills.csv"
    frame.write_csv(path, quote_style="never")
    return frame, Pipeline(path)


def scene_of(bills, look, **changes):
    analysis = bills[1].analyse(replace(SETTINGS, **changes))
    return final_scene(analysis, analysis.groups[0], look)


def fullest_cells(scene):
    """The share of the rows in the fullest twentieth of the plot."""
    cells = np.histogram2d(*scene.frame.points, 20, scene.frame.bulk)[0]
    return np.sort(cells.ravel())[-20:].sum() / 4000


@pytest.mark.parametrize("view", View)
def test_skewed_rows_are_spread_out_unasked_inside_true_contours(bills, view, enclosed):
    scene, linear = scene_of(bills, Look(view)), scene_of(bills, Look(view, logarithmic=(False,) * 3))
    assert fullest_cells(linear) > 0.75 and fullest_cells(scene) < 0.45
    for panel in (scene.before, scene.after):
        assert len(panel.contours) >= 4
        for contour in panel.contours:
            share = enclosed(contour.lines, panel.layers[0].points).mean()
            assert share == pytest.approx(contour.share, abs=0.01)


def test_a_curve_on_a_logarithmic_axis_is_still_a_density(bills):
    scene = scene_of(bills, Look(), columns=("a",))
    places, densities = curves(scene.before.mixture, scene.frame.scales[0], -30, 30)
    assert scene.frame.scales[0] and np.trapezoid(densities.sum(axis=0), places) == pytest.approx(1, abs=0.02)


def test_an_axis_is_its_stated_sum_of_standardised_columns():
    matrix = np.random.default_rng(0).normal(size=(2000, 4)) * [1, 1e3, 1e-3, 5]
    cluster = np.arange(2000) % 2
    matrix[:, 1] += 8e3 * cluster
    view = separating_view(matrix, cluster, 2)
    standardised = (matrix - matrix.mean(axis=0)) / matrix.std(axis=0)
    assert view.loadings(0)[0][0] == 1
    for axis, points in enumerate(view.apply(matrix)):
        stated = sum(weight * standardised[:, column] for column, weight in view.loadings(axis))
        assert np.corrcoef(stated, points)[0, 1] == pytest.approx(1)


def test_only_the_rare_class_is_shown_unasked(bills):
    assert scene_of(bills, Look()).before.layers[1].rows.tolist() == list(range(7900, 8100))
    assert scene_of(bills, Look(other_classes=True)).before.counts[3:].tolist() == [200, 3900]


def test_colours_by_a_category(bills):
    scene = scene_of(bills, Look(colour_by=ColourBy.COLUMN, colour_column="site", rare_classes=False))
    labels = [str(scene.entries[code].label) for code in scene.before.layers[0].codes]
    assert labels == [site or "Missing" for site in bills[0]["site"][:4000]]


def test_colours_by_a_number_are_true_to_their_labels(bills):
    scene = scene_of(bills, Look(colour_by=ColourBy.COLUMN, colour_column="b", rare_classes=False))
    values, codes = bills[0]["b"].to_numpy()[:4000], scene.before.layers[0].codes
    for code, entry in enumerate(scene.entries):
        low, high = (float(entry.label.values.get(*end)) for end in (("low", "-inf"), ("high", "inf")))
        assert np.array_equal(codes == code, (values >= low) & (values < high))
    assert scene.before.counts == pytest.approx([800] * 5, abs=30)


def test_colours_by_the_share_kept():
    found = by_weight(np.array([1, 2, 4, 5]), np.array([1.0, 30.2, 1.1, 34]), 7)
    labels = [str(found.entries[code].label) for code in found.codes(slice(None))]
    dense, thin = "Kept 1 in 1", "Kept 1 in 30–34"
    assert labels == ["Removed", dense, thin, "Removed", dense, thin, "Removed"]


def test_a_long_table_is_drawn_from_a_part_but_selected_in_full(bills, monkeypatch):
    monkeypatch.setattr(layer, "MOST_DRAWN", 400)
    scene = scene_of(bills, replace(COLUMNS, logarithmic=(False,) * 3))
    values, kept = bills[0].select("a", "b").to_numpy(), scene.subject.analysis.kept_rows
    sizes = [(len(each.rows), each.total) for panel in (scene.before, scene.after) for each in panel.layers]
    assert sizes == [(400, 4000), (100, 200), (100, 1000), (100, 200)]
    inside = np.flatnonzero((values <= 200).all(axis=1) & (bills[0]["kind"] != "usual").to_numpy())
    for panel, expected in ((scene.before, inside), (scene.after, np.intersect1d(inside, kept))):
        assert np.array_equal(panel.layers[0].points.T, values[panel.layers[0].rows])
        found = rows_in_box(scene.every_row(panel), frozenset(), np.eye(2, 4), np.array([[0, 200]] * 2))
        assert np.array_equal(found, expected)


def test_a_wide_table_needs_no_matrix_of_columns_by_columns():
    random = np.random.default_rng(0)
    factor = random.normal(size=100)
    matrix = random.normal(size=(100, 4000)) + np.outer(factor, random.normal(size=4000))
    tracemalloc.start()
    view = principal_view(matrix, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000**2 * 8 / 4
    assert abs(np.corrcoef(view.apply(matrix)[0], factor)[0, 1]) > 0.999
