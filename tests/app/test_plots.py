import subprocess
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QMessageBox

from app.plots.cube import Camera
from app.widgets import files
from app.widgets.plotting.axes import tick_text
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.plotting.picture import Figure
from app.widgets.plotting.rendering import painted_figure, picture_image
from app.widgets.plotting.saving import copy_picture, save_picture, write_picture
from app.widgets.theme import DARK, LIGHT, cluster_colour, use_theme
from app.widgets.worker import Worker

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def linear(colour):
    channels = np.array(QColor(colour).getRgbF()[:3])
    return np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)


def lab(colour, vision):
    x, y, z = np.cbrt(TO_XYZ @ (vision @ linear(colour)).clip(0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.fixture
def chart(qtbot):
    use_theme("light")
    chart = Chart("<b>Title</b>", "a & <i>b", "y")
    qtbot.addWidget(chart)
    chart.resize(400, 300)
    chart.plot([0, 10], [5, 5], pen={"color": "#ff0000", "width": 4})
    chart.set_legend([Key("<script>", "#00ff00")])
    chart.set_home((0, 10), (0, 10))
    chart.show()
    yield chart
    use_theme("light")


@pytest.mark.parametrize("theme", [LIGHT, DARK])
@pytest.mark.parametrize("vision", VISIONS.values(), ids=VISIONS)
def test_colours_stay_apart_for_colour_blind_users(theme, vision):
    for palette in (theme.clusters, theme.ramp):
        seen = [lab(colour, np.array(vision)) for colour in (*palette, theme.background)]
        assert min(np.linalg.norm(first - second) for first, second in combinations(seen, 2)) > 14


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    surfaces = theme.window, theme.background, theme.note_tint, theme.warning_tint, theme.error_tint
    pairs = [(text, surface) for text in (theme.text, theme.muted) for surface in surfaces]
    for pair in (*pairs, (theme.on_accent, theme.accent), (theme.warning, theme.warning_tint)):
        darker, lighter = sorted(TO_XYZ[1] @ linear(colour) + 0.05 for colour in pair)
        assert lighter / darker >= 4.5


def test_a_hundred_clusters_have_a_hundred_colours():
    assert len({cluster_colour(index) for index in range(100)}) == 100


@pytest.mark.parametrize(
    ("value", "step", "text"),
    [(0.1 * 3, 0.1, "0.3"), (-1e-17, 0.5, "0"), (-250000, 5e4, "−250,000"), (2.5e9, 5e8, "2.5e9"),
     (2010, 5, "2010"), (1e6 + 0.2, 0.2, "1,000,000.2"), (3e-7, 1e-7, "3e−7")],
)  # fmt: skip
def test_tick_text(value, step, text):
    assert tick_text(value, step) == text


def test_dates_are_written_as_dates():
    assert tick_text(18262, 10, is_date=True) == "2020-01-01"
    assert tick_text(18262.5, 0.5, is_date=True) == "2020-01-01 12:00"


def test_the_camera_from_above_shows_x_and_y():
    assert Camera(0, 80).turned(0, 30).rotation() == pytest.approx(np.eye(3))


def test_a_chart_follows_the_theme(chart, qtbot):
    with qtbot.waitSignal(chart.restyled):
        use_theme("dark")
    assert chart.grab().toImage().pixelColor(1, 1).name() == DARK.background


def test_the_keyboard_moves_zooms_and_resets(chart, qtbot):
    qtbot.keyClick(chart, Qt.Key.Key_Right)
    assert chart.viewRange()[0] == pytest.approx([1, 11])
    qtbot.keyClick(chart, Qt.Key.Key_Plus)
    assert chart.viewRange()[1] == pytest.approx([1, 9])
    qtbot.keyClick(chart, Qt.Key.Key_Home)
    assert chart.viewRange() == [[0, 10], [0, 10]]


def test_users_text_stays_text_in_svg(chart):
    drawing = ElementTree.fromstring(painted_figure(chart, Figure(file_format="svg"))())
    texts = {element.text for element in drawing.iter("{http://www.w3.org/2000/svg}text")}
    assert {"<b>Title</b>", "a & <i>b", "<script>"} <= texts


def test_lines_keep_their_weight_in_a_fine_image(chart):
    def thickness(image):
        return sum(image.pixelColor(image.width() // 2, y).name() == "#ff0000" for y in range(image.height()))

    assert thickness(picture_image(chart, 3)) in (11, 12)
    assert thickness(chart.grab().toImage()) in (3, 4)


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")])
def test_saving(chart, qtbot, tmp_path, monkeypatch, suffix, start):
    path = tmp_path / f"plot.{suffix}"
    monkeypatch.setattr(files, "choose_new", lambda parent, title, stem, types: (path, types[0]))
    save_picture(chart).accept()
    qtbot.waitUntil(lambda: not chart.findChildren(Worker))
    assert path.read_bytes().startswith(start)


@pytest.mark.parametrize(("name", "said"), [("gone/plot.png", "does not exist"), ("data.csv", "must end in")])
def test_a_failure_to_save_is_told(chart, qtbot, tmp_path, name, said):
    write_picture(chart, tmp_path / name, Figure())
    qtbot.waitUntil(lambda: chart.findChild(QMessageBox) is not None)
    assert said in chart.findChild(QMessageBox).text()
    assert not list(tmp_path.iterdir())


def test_copying(chart):
    copy_picture(chart)
    assert QGuiApplication.clipboard().image().size() == chart.size() * 3
    QGuiApplication.clipboard().clear()


def test_importing_the_plots_loads_no_numba():
    script = "import sys, app.tabs.clusters, app.plots.offscreen; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 0
