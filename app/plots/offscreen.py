"""Light-themed pictures made without a window, for the report. Call these on the GUI thread."""

from collections.abc import Callable, Generator

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from app.plots.pair import PlotPair
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.rendering import picture_image
from app.widgets.theme import page_colours
from core.pictures.scene import Scene

type Drawing = Generator[None, None, QImage]
"""It yields between its steps, so that the window can answer its user."""


def chart_drawing(fill: Callable[[Chart], object], size: tuple[int, int]) -> Drawing:
    return _drawing(Chart, fill, size)


def clusters_drawing(scene: Scene, size: tuple[int, int]) -> Drawing:
    """The scene comes from `core.pictures.scene.final_scene`, which any thread can run."""
    return _drawing(PlotPair, lambda pair: pair.show_scene(scene), size)


def _drawing[Widget: (Chart, PlotPair)](
    make: Callable[[], Widget], fill: Callable[[Widget], object], size: tuple[int, int]
) -> Drawing:
    with page_colours():
        widget = make()
        widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        widget.setUpdatesEnabled(False)
        widget.resize(*size)
        widget.show()
    try:
        yield
        with page_colours():
            fill(widget)
        yield
        with page_colours():
            for chart in widget.charts if isinstance(widget, PlotPair) else [widget]:
                chart.settle()
            return picture_image(widget, scale=2)
    finally:
        widget.hide()
        widget.deleteLater()
