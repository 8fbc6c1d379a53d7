from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QToolTip

from app.plots import dots
from app.plots.histogram import count_bars
from app.plots.offscreen import clusters_drawing
from app.plots.pair import PlotPair
from app.tabs.clusters import ClustersTab
from app.widgets.plotting.picture import Figure
from app.widgets.plotting.rendering import painted_figure
from app.widgets.plotting.saving import write_picture
from app.widgets.theme import DARK, LIGHT, colours, use_theme
from app.widgets.worker import close_workers
from core.analysis.pipeline import Pipeline
from core.analysis.values import Draft, GroupBeingFitted
from core.mixture.model import SearchSoFar
from core.pictures.layer import to_pixels
from core.pictures.look import ColourBy, View
from core.pictures.scene import final_scene
from core.settings.choices import Method
from core.settings.declarations import Settings

SETTINGS = Settings(
    components=(3, 3), method=Method.RANDOM, label="kind", keep=Fraction(1, 3), classes=("big",)
)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Forty rows of a small class, then clusters of 300, 200 and 100, with one wild value at the end."""
    centres = np.repeat(
        [(6, 6, 0, 0), (0, 0, 0, 0), (12, 0, 5, 0), (0, 12, 0, 5)], [40, 300, 200, 100], axis=0
    )
    matrix = (centres + np.random.default_rng(0).normal(size=centres.shape)).round(3)
    matrix[-1, 1] = 25
    frame = pl.DataFrame(matrix, schema=["<b>a</b>", "b", "c", "d"])
    path = tmp_path_factory.mktemp("clusters") / "table.csv"
    frame.with_columns(kind=pl.Series(["<i>small"] * 40 + ["big"] * 600)).write_csv(path)
    return Pipeline(path), matrix


class Plots:
    def __init__(self, qtbot, pipeline, matrix):
        self.qtbot, self.pipeline, self.matrix = qtbot, pipeline, matrix
        self.tab = ClustersTab()
        self.pair, self.controls = self.tab.pair, self.tab.controls
        self.controls.rare_classes.setChecked(False)
        qtbot.addWidget(self.tab)
        self.tab.resize(1040, 500)
        self.tab.show()
        self.show()

    def show(self, **changes):
        self.analysis = self.pipeline.analyse(replace(SETTINGS, **changes))
        self.sampled = self.analysis.groups[0]
        self.tab.show_result(self.analysis, self.sampled)
        return self.settle()

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.tab.busy, timeout=180_000)
        self.tab.grab()
        return self.pair.scene

    def choose(self, box, value):
        box.setCurrentIndex(box.findData(str(value)))
        return self.settle()

    def pixel(self, *point):
        chart = self.pair.before
        x, y = to_pixels(chart.affine(), np.array(point, float)[:, None])[:, 0]
        return chart.area().topLeft() + QPoint(round(x), round(y))

    def drag(self, start, stop):
        viewport = self.pair.before.viewport()
        self.qtbot.mousePress(viewport, LEFT, pos=start)
        self.qtbot.mouseMove(viewport, stop)
        self.qtbot.mouseRelease(viewport, LEFT, pos=stop)
        return self.settle()


@pytest.fixture
def plots(qtbot, table):
    use_theme("light")
    plots = Plots(qtbot, *table)
    yield plots
    close_workers(plots.tab)


def test_kept_rows_keep_their_place_and_colour(plots):
    scene, positions = plots.pair.scene, plots.sampled.sample.positions
    before, after = scene.before.layers[0], scene.after.layers[0]
    assert sorted(scene.before.counts) == [100, 200, 300]
    assert np.array_equal(after.points, before.points[:, positions])
    assert np.array_equal(after.codes, before.codes[positions])
    assert np.array_equal(after.rows, plots.analysis.kept_rows[40:])
    assert scene.before.contours and len(scene.after.contours) == len(scene.before.contours)


def test_each_cluster_is_painted_in_its_colour_on_both_sides(plots):
    for chart in plots.pair.charts:
        image = chart.grab().toImage()
        for mean, colour in zip(plots.pair.scene.before.mixture.means, LIGHT.clusters, strict=False):
            centre = plots.pixel(*mean)
            near = [image.pixelColor(centre + QPoint(x, y)) for x in range(-8, 9) for y in range(-8, 9)]
            strongest = max(near, key=lambda each: each.saturation())
            assert strongest.hue() == pytest.approx(type(strongest)(colour).hue(), abs=5)


def test_columns_are_in_the_files_units_and_an_outlier_is_a_key_away(plots):
    scene = plots.choose(plots.controls.view, View.COLUMNS)
    assert np.array_equal(scene.before.layers[0].points, plots.matrix[40:, :2].T)
    assert plots.pair.before.subtitle() == "Class “big” · 600 rows · 1 out of view"
    plots.qtbot.keyClick(plots.pair.after, Qt.Key.Key_End)
    plots.settle()
    assert plots.pair.before.subtitle() == "Class “big” · 600 rows"


def test_zoom_is_shared_and_survives_a_new_amount(plots):
    home, frame = plots.pair.before.viewRange(), plots.pair.scene.frame
    plots.qtbot.keyClick(plots.pair.after, Qt.Key.Key_Plus)
    zoomed = plots.pair.after.viewRange()
    scene = plots.show(keep=Fraction(1, 2))
    assert plots.pair.before.viewRange() == plots.pair.after.viewRange() == zoomed != home
    assert scene.frame is frame and scene.after.counts.sum() == 300


def test_only_the_current_finished_result_can_be_saved(plots, tmp_path):
    def state():
        plots.settle()
        return plots.pair.can_save, plots.pair.after.can_save, plots.pair.after.badge

    assert state() == (True, True, "")
    plots.tab.set_outdated(True)
    assert state() == (False, False, "Out of date")
    assert write_picture(plots.tab.picture(), tmp_path / "plot.png", Figure()) is None
    plots.tab.set_outdated(False)
    plots.tab.show_draft(Draft(plots.analysis.prepared, replace(plots.sampled, comparison=None)))
    assert not plots.pair.can_save
    assert state() == (False, False, "Preview")
    plots.show()
    assert state() == (True, True, "")


def test_a_stream_of_iterations_ends_on_the_last_in_a_steady_view(plots):
    frame, mixture = plots.pair.scene.frame, plots.sampled.fitted.search.best.mixture
    for shift in np.linspace(3, 0, 30):
        so_far = SearchSoFar(replace(mixture, means=mixture.means[::-1] + shift), ())
        plots.tab.show_fitting(GroupBeingFitted(plots.analysis.prepared, frame.group, so_far))
    scene = plots.settle()
    assert scene.frame is frame and scene.subject.mixture is so_far.mixture and scene.after is None
    assert (scene.before.layers[0].codes == 2 - plots.sampled.fitted.component).mean() > 0.98
    assert "Waiting" in plots.pair.after.badge and not plots.pair.can_save


@pytest.mark.parametrize(
    ("colour_by", "before", "after"),
    [(ColourBy.KEPT, [200, 400], [200, 0]), (ColourBy.CLASS, [600, 40], [200, 40]),
     (ColourBy.BAND, [0, 0, 600], [0, 0, 200]), (ColourBy.POSTERIOR, [0, 0, 0, 0, 600], [0, 0, 0, 0, 200])],
)  # fmt: skip
def test_other_colourings(plots, colour_by, before, after):
    scene = plots.choose(plots.controls.colour_by, colour_by)
    assert (scene.before.counts.tolist(), scene.after.counts.tolist()) == (before, after)


def test_other_classes_are_overlaid_in_the_same_view(plots):
    plots.controls.other_classes.setChecked(True)
    scene = plots.choose(plots.controls.view, View.COLUMNS)
    assert np.array_equal(scene.before.layers[1].points, plots.matrix[:40, :2].T)
    assert plots.pair.legend.item(3).text() == "Class “<i>small”"


def test_a_box_selects_its_rows_in_both_plots(plots):
    plots.choose(plots.controls.view, View.COLUMNS)
    plots.controls.select.setChecked(True)
    with plots.qtbot.waitSignal(plots.tab.rows_selected) as selected:
        scene = plots.drag(plots.pixel(7, -4), plots.pixel(17, 5))
    assert selected.args[0].tolist() == list(range(340, 540))
    assert np.array_equal(
        scene.after.selected[0].rows, np.intersect1d(plots.analysis.kept_rows, range(340, 540))
    )
    with plots.qtbot.waitSignal(plots.tab.rows_selected) as cleared:
        plots.qtbot.keyClick(plots.pair.before, Qt.Key.Key_Escape)
    assert len(cleared.args[0]) == 0 and not plots.settle().before.selected


def test_hovering_describes_the_row(plots):
    plots.choose(plots.controls.view, View.COLUMNS)
    row = int(plots.matrix[:, 0].argmax())
    plots.qtbot.mouseMove(plots.pair.before.viewport(), plots.pixel(*plots.matrix[row, :2]))
    plots.qtbot.waitUntil(lambda: f"Row {row + 1}<" in QToolTip.text())
    cluster = plots.sampled.fitted.component[row - 40] + 1
    for said in (f"Cluster {cluster}, posterior 1.000", str(plots.matrix[row, 3]), "&lt;b&gt;a&lt;/b&gt;"):
        assert said in QToolTip.text()


def test_the_legend_hides_and_isolates(plots):
    legend, counts = plots.pair.legend, plots.pair.scene.before.counts
    plots.qtbot.mouseClick(legend.viewport(), LEFT, pos=legend.visualItemRect(legend.item(1)).center())
    assert plots.settle().before.components == (0, 2)
    assert f"{counts[1]} hidden" in plots.pair.before.subtitle()
    assert plots.pair.dots[0].rasters[0].in_view == pytest.approx(600 - counts[1], abs=1)
    plots.qtbot.keyClick(legend, Qt.Key.Key_Return)
    assert plots.settle().after.components == (1,)
    plots.qtbot.keyClick(legend, Qt.Key.Key_Return)
    assert plots.settle().before.components == (0, 1, 2)


def test_dragging_rotates_both_plots(plots):
    plots.controls.three_d.setChecked(True)
    assert plots.settle().dimensions == 3
    first = plots.pair.after.grab().toImage()
    plots.drag(QPoint(200, 200), QPoint(260, 220))
    assert plots.pair.after.camera == plots.pair.before.camera
    assert plots.pair.after.camera.elevation == 40 and plots.pair.after.grab().toImage() != first
    plots.controls.reset.click()
    assert plots.pair.after.grab().toImage() == first


def test_one_column_gives_numpys_histogram(plots):
    scene = plots.show(columns=("c",))
    bars = count_bars(scene, scene.before, scene.before.layers, *scene.full[0])
    expected = np.histogram(plots.matrix[40:, 2], bars.edges, density=True)[0]
    assert scene.dimensions == 1 and bars.heights.sum(axis=0) == pytest.approx(expected)
    assert plots.pair.after.viewRange()[1][1] > expected.max()


def test_a_drawing_has_a_shape_for_every_row_and_the_legend(plots):
    drawing = ElementTree.fromstring(painted_figure(plots.tab.picture(), Figure(file_format="svg"))())
    tags = [element.tag.split("}")[1] for element in drawing.iter()]
    in_view = sum(raster.in_view for raster in plots.pair.dots[0].rasters)
    assert tags.count("circle") + tags.count("ellipse") == in_view + 3 and "image" not in tags
    assert "Cluster 1 · 50%" in "".join(drawing.itertext())


def test_the_reports_picture_is_light(plots):
    use_theme("dark")
    drawing = clusters_drawing(final_scene(plots.analysis, plots.sampled), (800, 400))
    with pytest.raises(StopIteration) as finished:
        while next(drawing) is None:
            assert colours() is DARK
            QApplication.processEvents()
    image = finished.value.value
    use_theme("light")
    assert image.width() == 1600 and image.pixelColor(2, 2).name() == LIGHT.background


def test_clearing_drops_a_frame_in_the_making(plots):
    plots.controls.three_d.setChecked(True)
    plots.tab.clear()
    assert plots.settle() is None and plots.pair.legend.count() == 0 and not plots.pair.can_save


def test_one_plot_is_saved_with_the_legend_of_what_it_shows(plots):
    plots.pair.legend.toggle(0)
    plots.settle()
    text = "".join(
        ElementTree.fromstring(painted_figure(plots.pair.after, Figure(file_format="svg"))()).itertext()
    )
    assert "After" in text and "Cluster 2" in text
    assert "Before" not in text and "Cluster 1" not in text


def test_a_long_table_moves_on_part_of_its_rows_and_rests_on_all(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(dots, "_FLUID_ROWS", 2000)
    pl.DataFrame(np.random.default_rng(0).random((8000, 2))).write_csv(tmp_path / "long.csv")
    analysis = Pipeline(tmp_path / "long.csv").analyse(Settings(components=(1, 1), method=Method.RANDOM))
    pair = PlotPair()
    qtbot.addWidget(pair)
    pair.show_scene(final_scene(analysis, analysis.groups[0]))
    pair.grab()
    assert pair.dots[0].rasters[0].in_view < 3000 and pair.before.subtitle() == "8,000 rows"
    pair.show()
    qtbot.waitUntil(lambda: pair.dots[0].rasters[0].in_view == 8000)
