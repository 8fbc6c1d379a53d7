import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from app.widgets import files
from app.widgets.plotting.axes import log_ticks
from app.widgets.plotting.picture import Figure, Wording
from app.widgets.plotting.rendering import figure_image, painted_figure
from app.widgets.plotting.saving import save_picture
from app.widgets.theme import GREY
from app.widgets.worker import Worker
from core.analysis.examples import EXAMPLES_BY_NAME
from core.pictures.picking import describe_row
from core.pictures.scales import LogScale

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def pair(app):
    app.open(EXAMPLES_BY_NAME["imbalanced"])
    return app.workspace.clusters.pair


def colourfulness(image):
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3]
    return np.ptp(channels, axis=1).max()


def test_the_dialog_saves_a_grey_figure_of_the_stated_size_and_leaves_the_window_alone(app, pair):
    on_screen, path = pair.grab().toImage(), app.folder / "figure.png"
    app.answer_with(path)
    dialog = save_picture(pair)
    dialog.figure_width.setValue(127)
    dialog.figure_height.setValue(76)
    dialog.resolution.setValue(200)
    dialog.colouring.setCurrentText("Greyscale")
    app.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull())
    dialog.accept()
    app.qtbot.waitUntil(lambda: not any(each.busy for each in app.window.findChildren(Worker)))
    image = QImage(path)
    assert (image.width(), image.height(), image.dotsPerMeterX()) == (1000, 598, 7874)
    assert colourfulness(image) == 0 < colourfulness(on_screen)
    assert pair.grab().toImage() == on_screen
    assert save_picture(pair).figure.width == 127


def test_a_drawing_has_the_stated_size_font_and_words(pair):
    wording = Wording(("(a) <all>", None), ("Income", ""), subtitles=False)
    drawing = ElementTree.fromstring(painted_figure(pair, Figure(170, 80, 300, 7, GREY, "svg", wording))())
    texts = {each.text: each for each in drawing.iter(f"{SVG}text")}
    assert {"(a) <all>", "After", "Income"} <= set(texts)
    assert not [text for text in texts if re.search("Before|x1|x2|9,000", text)]
    millimetres = float(drawing.get("width").removesuffix("mm"))
    assert millimetres == pytest.approx(170, abs=0.2)
    per_unit = millimetres / float(drawing.get("viewBox").split()[2])
    assert float(texts["Income"].get("font-size")) * per_unit == pytest.approx(7 / 72 * 25.4, rel=0.02)


def test_a_pdf_has_the_stated_size(pair):
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", painted_figure(pair, Figure(file_format="pdf"))())
    assert [float(side) / 72 * 25.4 for side in box.groups()] == pytest.approx([180, 95], abs=0.3)


def test_a_plot_out_of_sight_gives_the_same_figure(app, pair):
    in_sight = figure_image(pair, Figure(resolution=100))
    app.show_tab(app.workspace.rows)
    assert figure_image(pair, Figure(resolution=100)) == in_sight


def test_another_tabs_chart_turns_grey_and_back(app, pair):
    chart = app.show_tab(app.workspace.model_choice).picture()
    on_screen = chart.grab().toImage()
    assert colourfulness(figure_image(chart, Figure(colours=GREY, resolution=100))) == 0
    assert colourfulness(chart.grab().toImage()) == colourfulness(on_screen) > 0


def test_three_measurements_open_in_3d_until_the_user_says_otherwise(app, pair):
    assert pair.scene.dimensions == 2 and pair.scene.before.layers[1].total == 600
    app.open(EXAMPLES_BY_NAME["two-clusters-3d"])
    three_d = app.workspace.clusters.controls.three_d
    assert pair.scene.dimensions == 3 and three_d.isChecked()
    three_d.click()
    app.session.change({"seed": 3})
    app.settle()
    assert pair.scene.dimensions == 2 and not three_d.isChecked()
    assert re.fullmatch(r"Separating axis 1: .*0\.\d\d x\d.*", pair.before.axis_names()[0])


def test_made_rows_are_marked_in_the_plot_and_come_last_among_the_rows(app, pair):
    app.session.change({"grow": "rare=700"})
    app.settle()
    assert len(pair.scene.before.layers) == 2 and pair.scene.after.layers[2].rows.tolist() == [
        *range(9600, 9700)
    ]
    assert pair.legend.findItems("Made rows (100)", Qt.MatchFlag.MatchExactly)
    facts, cells = describe_row(pair.scene, 9699)
    model = app.show_tab(app.workspace.rows).model
    assert str(facts[0]) == "Made row 100" and model.rowCount() == 9700
    assert model.line(9699)[1] == "Made" != model.line(9599)[1] and model.line(9699)[6] == dict(cells)["x1"]


def test_a_sample_for_a_classifier_shows_where_it_is_dense_and_says_why(app, pair):
    tab = app.workspace.clusters
    assert not tab.leaning.isVisible()
    app.session.change({"method": "informative", "ratio": 1})
    app.settle()
    assert tab.leaning.isVisible() and tab.controls.colour_by.currentText() == "Share kept"
    kept, rare = pair.scene.after.layers
    distances = np.hypot(*(kept.points.T - rare.points.mean(axis=1)).T)
    assert distances[kept.codes == 0].mean() < distances[kept.codes == kept.codes.max()].mean()


def test_selected_rows_are_excluded_from_the_plot_and_always_kept_from_the_list(app, pair):
    tab = app.workspace.clusters
    tab.set_selection(np.arange(50, 80))
    tab.selection_bar.exclude.click()
    assert app.settle().prepared.excluded_rows.tolist() == [*range(50, 80)] and tab.selection_bar.isHidden()
    rows = app.show_tab(app.workspace.rows)
    assert rows.model.line(50)[1] == "Excluded"
    removed = next(row for row in range(50) if rows.model.line(row)[1] == "No")
    rows.view.selectRow(removed)
    rows.selection_bar.keep.click()
    assert removed in app.settle().kept_rows and rows.model.line(removed)[1] == "Yes"


def test_logarithmic_ticks_are_round_and_where_they_say():
    scale = LogScale(0, 0.05)
    ticks = log_ticks(scale, *scale.place(np.array([0.7, 2e5])), 300, across=False)
    assert list(ticks.values()) == ["1", "10", "100", "1,000", "10,000", "100,000"]
    assert scale.value(np.array(list(ticks))) == pytest.approx(10.0 ** np.arange(6))


def test_each_save_dialog_remembers_its_own_folder(app, monkeypatch, tmp_path):
    (paper := tmp_path / "paper").mkdir()
    opened_in = []

    def choose(dialog):
        opened_in.append(Path(dialog.directory().path()))
        dialog.selectFile(str(paper / "figure.png"))
        return True

    monkeypatch.setattr(QFileDialog, "exec", choose)
    for title in ("Figure", "Figure", "Export"):
        files.choose_new(app.window, title, tmp_path / "name", [files.FileType("PNG", ".png")])
    assert opened_in == [tmp_path, paper, tmp_path]
