"""Drawing a million rows in the real window, beside a plain pyqtgraph ScatterPlotItem of the same size.

    python -m tests.benchmarks.drawing [three] [ten]

The window draws both of its plots, with contours, in every frame. The peer draws one, of the original only.
"""

import statistics
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

# isort: split
import pyqtgraph as pg

from app.widgets.theme import cluster_colour
from app.window.main_window import MainWindow
from app.window.preferences import Preferences
from core.settings.choices import Method
from core.settings.declarations import Settings
from tests.benchmarks.harness import arguments, print_header, print_row, timed

ROWS = 1_000_000
SHARES = (0.4, 0.25, 0.15, 0.12, 0.07, 0.01)
PARTS = {"three": 3, "ten": 10}


def write_table(path, columns):
    random = np.random.default_rng(columns)
    cluster = random.choice(len(SHARES), ROWS, p=SHARES)
    matrix = random.normal(size=(ROWS, columns)) + random.normal(0, 3, (len(SHARES), columns))[cluster]
    pl.DataFrame(matrix.round(4)).write_csv(path)


def paint():
    """Until nothing is left to repaint."""
    for _ in range(3):
        QApplication.processEvents()


def wait_while(condition):
    while condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    paint()


def frame_seconds(move, frames):
    def frame():
        move()
        paint()

    return statistics.median(timed(frame)[0] for _ in range(frames))


def measure_window(window):
    tab, session = window.workspace.clusters, window.session
    box = tab.pair.before.box

    def first_draw():
        tab.show_result(session.result, session.shown_group)
        wait_while(lambda: tab.busy)

    firsts = []
    for _ in range(5):
        tab.clear()
        for in_3d in (True, False):  # Chosen, or three columns would open in 3-D.
            tab.controls.three_d.setChecked(in_3d)
        paint()
        firsts.append(timed(first_draw)[0])
    scene = tab.pair.scene
    seconds = {
        "First draw, with choosing the axes": statistics.median(firsts),
        "Pan": frame_seconds(lambda: box.translateBy((0.01, 0.005)), 30),
        "Zoom": frame_seconds(lambda: box.scaleBy((0.97, 0.97)), 30),
    }
    tab.controls.three_d.setChecked(True)
    wait_while(lambda: tab.busy)
    seconds["3-D rotation"] = frame_seconds(lambda: tab.pair.turn(tab.pair.before.camera.turned(3, 0.5)), 30)
    return seconds, scene


def measure_peer(scene, size):
    """At its best: one brush object per cluster, no outline, a fixed view and one paint a frame."""
    plot = pg.PlotWidget()
    plot.resize(size)
    plot.setRange(xRange=scene.home[0], yRange=scene.home[1], padding=0)
    plot.show()
    paint()
    layer = scene.before.layers[0]
    brushes = np.array([pg.mkBrush(cluster_colour(index)) for index in range(len(scene.entries))])

    def first_draw():
        x, y = layer.points
        plot.addItem(pg.ScatterPlotItem(x=x, y=y, brush=brushes[layer.codes], pen=None, size=2))
        paint()

    def move():
        plot.getViewBox().translateBy((0.01, 0.005))
        plot.getViewBox().updateMatrix()  # Or pyqtgraph would paint each frame twice.

    first, _ = timed(first_draw)
    pan = frame_seconds(move, 7)
    plot.hide()
    return first, pan


def run(columns, folder):
    write_table(folder / "rows.csv", columns)
    window = MainWindow(Preferences(folder / "preferences.ini"))
    window.resize(1366, 768)
    window.show()
    # Drawing does not depend on how the rows were fitted or chosen, so take the quickest way.
    settings = Settings(components=(len(SHARES), len(SHARES)), method=Method.RANDOM)
    window.session.open(folder / "rows.csv", settings, window.session.fail)
    wait_while(lambda: window.session.analysing.busy or window.workspace.clusters.busy)
    ours, scene = measure_window(window)
    first, pan = measure_peer(scene, window.workspace.clusters.pair.before.size())
    window.close()
    print_header(f"{ROWS:,} × {columns}", "Gaussieve (ms)", "ScatterPlotItem (ms)", "Times faster")
    for index, (measure, seconds) in enumerate(ours.items()):
        peer = pan if index else first
        print_row(
            measure, round(1000 * seconds), f"{1000 * peer:.0f}{' (pan)' * (index > 1)}", peer / seconds
        )


if __name__ == "__main__":
    application = QApplication([])
    for part in arguments(__doc__, PARTS).parts:
        with tempfile.TemporaryDirectory() as temporary:
            run(PARTS[part], Path(temporary))
