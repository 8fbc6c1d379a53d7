"""Answers the pointer in the cluster plots: describes the row under it, and finds the rows in a box."""

import html
from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPoint, QPointF, QRectF, QTimer, Signal
from PySide6.QtWidgets import QToolTip

from app.plots.pair import PlotPair
from app.plots.scene_chart import SceneChart
from app.widgets.language import translated
from app.widgets.theme import colours
from app.widgets.worker import Worker
from core.pictures.layer import Layer
from core.pictures.picking import describe_row, nearest_row, rows_in_box
from core.support.arrays import Floats, Integers
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

_REST_MILLISECONDS = 50
_REACH = 9

_Found = tuple[Floats, list[Message], list[tuple[str, str]]]


class Pointer(QObject):
    selected = Signal(object)

    def __init__(self, pair: PlotPair) -> None:
        super().__init__(pair)
        self.workers = self._hovering, self._selecting = Worker("hover", self), Worker("select", self)
        self._place: tuple[SceneChart, QPointF] | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._look_up)
        for chart in pair.charts:
            chart.pointed.connect(partial(self._on_pointed, chart))
            chart.boxed.connect(partial(self._on_boxed, chart))

    def cancel(self) -> None:
        self._rest.stop()
        for worker in self.workers:
            worker.cancel()

    def _on_pointed(self, chart: SceneChart, pixel: QPointF | None) -> None:
        self._hovering.cancel()
        self._place = None if pixel is None else (chart, pixel)
        if pixel is None:
            self._show(chart, None)
        else:
            self._rest.start()

    def _look_up(self) -> None:
        if self._place is None:
            return
        chart, pixel = self._place
        scene, panel, affine = chart.shown, chart.panel, chart.affine()
        if scene is None or panel is None:
            return
        if scene.dimensions == 1:
            affine[1, 3] = pixel.y()  # A row of a histogram has no height of its own.

        def find(checkpoint: Checkpoint) -> _Found | None:
            pointer = np.array([pixel.x(), pixel.y()])
            found = nearest_row(panel.layers, scene.look.hidden, affine, pointer, _REACH)
            return None if found is None else (found[1], *describe_row(scene, found[0]))

        self._hovering.run(find, partial(self._show, chart))

    def _show(self, chart: SceneChart, found: _Found | None) -> None:
        if found is None and chart.ring is None:
            return
        chart.ring = None if found is None else QPointF(*found[0])
        chart.viewport().update()
        if found is None or chart.ring is None:
            QToolTip.hideText()
        else:
            place = chart.mapToGlobal(chart.area().topLeft() + chart.ring.toPoint() + QPoint(10, 0))
            QToolTip.showText(place, _tooltip(*found[1:]), chart, chart.area(), 60_000)

    def _on_boxed(self, chart: SceneChart, box: QRectF | None) -> None:
        scene, panel, affine = chart.shown, chart.panel, chart.affine()
        if box is None or scene is None or panel is None:
            self._selecting.cancel()
            self.selected.emit(np.empty(0, np.int64))
            return
        heights = (-np.inf, np.inf) if scene.dimensions == 1 else (box.top(), box.bottom())
        limits = np.array([(box.left(), box.right()), heights])

        def layers(checkpoint: Checkpoint) -> Iterator[Layer]:
            for layer in scene.every_row(panel):
                checkpoint(Progress(Message("Selecting rows…")))
                yield layer

        def find(checkpoint: Checkpoint) -> Integers:
            from core.support.conditions import job_conditions

            with job_conditions():
                return rows_in_box(layers(checkpoint), scene.look.hidden, affine, limits)

        self._selecting.run(find, self.selected.emit)


def _tooltip(facts: list[Message], values: list[tuple[str, str]]) -> str:
    heading, *rest = (html.escape(translated(fact)) for fact in facts)
    cells = "".join(
        f'<tr><td style="color: {colours().muted}; white-space: pre">{html.escape(name)}  </td>'
        f'<td style="white-space: pre">{html.escape(value)}</td></tr>'
        for name, value in values
    )
    lines = "<br>".join([f"<b>{heading}</b>", *rest])
    return f'<div style="white-space: pre; margin-bottom: 4px">{lines}</div><table>{cells}</table>'
