"""The plots of before and after, on the same axes, with their legend."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.plots.cube import Camera
from app.plots.dots import Dots
from app.plots.histogram import count_bars, tallest
from app.plots.inks import page_keys
from app.plots.legend import Legend
from app.plots.scene_chart import SceneChart
from app.widgets.language import tr
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import paint_footer, with_footer, without_footer
from app.widgets.plotting.picture import Wording
from app.widgets.theme import Colours
from core.pictures.scene import Scene

_REST_MILLISECONDS = 250


class PlotPair(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = self.charts = SceneChart(tr("Before")), SceneChart(tr("After"))
        self.dots: tuple[Dots, ...] = ()
        self.legend = Legend()
        self.scene: Scene | None = None
        self.can_save = False
        self._following = False
        self._coming_to_rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._coming_to_rest.timeout.connect(self._on_rest)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for column, chart in enumerate(self.charts):
            layout.addWidget(chart, 0, column)
            layout.setColumnStretch(column, 1)
            chart.box.sigRangeChanged.connect(partial(self._follow, chart))
            chart.turned.connect(self.turn)
        layout.addWidget(self.legend, 1, 0, 1, 2)
        self.show_scene(None)

    def show_scene(self, scene: Scene | None) -> None:
        previous, self.scene = self.scene, scene
        self.dots = ()
        if scene:
            panels = [panel for panel in (scene.before, scene.after) if panel]
            self.dots = (
                Dots(scene, [each.layers for each in panels]),
                Dots(scene, [each.selected for each in panels]),
            )
        self.before.show_panel(scene, scene.before if scene else None, self.dots)
        self.after.show_panel(scene, scene.after if scene else None, self.dots)
        self.legend.show_scene(scene)
        self.show_state(outdated=False)
        if scene is None:
            return
        is_new_frame = previous is None or scene.frame is not previous.frame
        if is_new_frame:
            self._limit_zoom(scene)
            self.before.reset_view()
        elif previous and np.array_equal(self.before.box.viewRange()[: scene.dimensions], previous.home):
            self.before.reset_view()  # Other classes may have come or gone.
        self._follow(self.before)
        if is_new_frame:
            for chart in self.charts:
                chart.settle()  # Or the rows would be drawn again each time an axis finds its width.

    def show_state(self, outdated: bool) -> None:
        """Anything short of the finished, current result is marked as such and cannot be saved."""
        subject = self.scene.subject if self.scene else None
        badges, faded = ("", ""), False
        if subject and not subject.sampled:
            fitting = tr("Unfinished fit: {count} {count:cluster|clusters}", count=subject.mixture.components)
            badges = fitting, tr("Waiting for the fit to finish")
        elif subject and not subject.analysis:
            badges, faded = ("", tr("Preview")), True
        elif subject and outdated:
            badges, faded = (tr("Out of date"), tr("Out of date")), True
        self.can_save = bool(subject and subject.analysis and not outdated)
        # The left plot does not fade, or it would flash at every touch of the slider.
        self.before.mark(badges[0], faded=False, can_save=self.can_save)
        self.after.mark(badges[1], faded, self.can_save)

    def turn(self, camera: Camera) -> None:
        self._on_move()
        for chart in self.charts:
            chart.camera, chart.ring = camera, None
            chart.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # An odd width would make one plot a pixel wider, and then they could not share their work.
        self.setContentsMargins(0, 0, self.width() % 2, 0)

    def picture_name(self) -> str:
        return tr("Before and after")

    def wording(self) -> Wording:
        return replace(self.before.wording(), titles=tuple(each.picture_name() for each in self.charts))

    @contextmanager
    def posed(self, size: QSize, wording: Wording, colours: Colours) -> Iterator[None]:
        plots = without_footer(size, page_keys(self.scene), self.font())
        half = QSize(plots.width() // 2, plots.height())
        with ExitStack() as poses:
            for index, chart in enumerate(self.charts):
                poses.enter_context(
                    Chart.posed(chart, half, replace(wording, titles=wording.titles[index:]), colours)
                )
            yield

    def picture_size(self) -> QSize:
        return with_footer(self._plots_size(), page_keys(self.scene), self.font())

    def paint_picture(self, painter: QPainter) -> None:
        paint_footer(painter, self._plots_size(), page_keys(self.scene), self.font())
        for left, chart in zip((0, self.before.width()), self.charts, strict=True):
            painter.save()
            painter.translate(left, 0)
            Chart.paint_picture(chart, painter)  # Without a legend of its own.
            painter.restore()

    def _plots_size(self) -> QSize:
        return QSize(self.before.width() + self.after.width(), self.after.height())

    def _on_move(self) -> None:
        for dots in self.dots:
            dots.moving = True
        self._coming_to_rest.start()

    def _on_rest(self) -> None:
        if any(dots.stride > 1 for dots in self.dots):
            for chart in self.charts:
                chart.viewport().update()
        for dots in self.dots:
            dots.moving = False

    def _limit_zoom(self, scene: Scene) -> None:
        """Short of where floating point runs out."""
        finest = np.maximum(1e-7 * np.diff(scene.home)[:, 0], 1e-13 * np.abs(scene.home).max(axis=1))
        x, y = {1: (finest[0], None), 2: (finest[0], finest[-1]), 3: (1e-6, 1e-6)}[scene.dimensions]
        for chart in self.charts:
            chart.box.setLimits(minXRange=x, minYRange=y)

    def _follow(self, leader: SceneChart, *_: object) -> None:
        if self._following or self.scene is None:
            return
        x, y = leader.box.viewRange()
        if self.scene.dimensions == 1:
            bars = count_bars(self.scene, self.scene.before, self.scene.before.layers, *x)
            top = 1.2 * tallest(self.scene, bars) or 1
            y = (-1e-6 * top, top)  # Or rounding would drop the label of 0.
        self._on_move()
        self._following = True
        for chart in self.charts:
            chart.ring = None
            chart.box.setRange(xRange=x, yRange=y, padding=0)
            chart.box.updateMatrix()  # Left until the paint, this would ask for a second one.
        self._following = False
