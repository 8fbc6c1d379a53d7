"""Light-themed pictures made without a window, for the report. Call these on the GUI thread."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from app.plots.pair import PlotPair
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.rendering import picture_bytes
from app.widgets.theme import page_colours
from core.pictures.scene import Scene


def chart_bytes(
    fill: Callable[[Chart], object], file_format: str = "svg", size: tuple[int, int] = (520, 340)
) -> bytes:
    with page_colours():
        chart = Chart()
        chart.resize(*size)
        fill(chart)
        return _drawn(chart, file_format, size)


def clusters_bytes(scene: Scene, file_format: str = "png", size: tuple[int, int] = (1040, 480)) -> bytes:
    """The scene comes from `core.pictures.scene.final_scene`, which any thread can run."""
    with page_colours():
        pair = PlotPair()
        pair.show_scene(scene)
        return _drawn(pair, file_format, size)


def _drawn(picture: Chart | PlotPair, file_format: str, size: tuple[int, int]) -> bytes:
    widget: QWidget = picture
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    widget.resize(*size)
    widget.show()
    # An axis learns how wide its numbers are by painting them.
    for _ in range(2):
        widget.grab()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    drawn = picture_bytes(picture, file_format, scale=2)
    widget.hide()
    widget.deleteLater()
    return drawn
