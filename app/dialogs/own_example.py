"""The user's own example: a small table of clusters, with a live preview."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from app.dialogs.dialog import Dialog
from app.widgets.basics import button, described, flat_button, label, row
from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from app.widgets.theme import cluster_colour, colours
from core.analysis.examples import Example, as_typed, typed_example
from core.support.errors import InputError

_FIRST = (("1000", "1 2", "2 0.5"), ("600", "-3 -2", "1 0.7; 0.7 1"))
_PREVIEWED_ROWS = 2500


class OwnExampleDialog(Dialog):
    def __init__(self, parent: QWidget | None, origin: object = None) -> None:
        """Starts from `origin`, if that is an example of the user's own."""
        super().__init__(parent, tr("Your own example"), tr("Open"))
        self.example: Example
        self.lines: list[list[QLineEdit]] = []
        self._fields = (
            (tr("Rows"), tr("How many rows to draw.")),
            (tr("Mean"), tr("One number for each column, such as 1 2.")),
            (tr("Covariance"), tr("The variances, such as 2 0.5, or the matrix, such as 2 0.3; 0.3 1.")),
        )
        self._area = QScrollArea(widgetResizable=True)
        self.problem = label()
        self.problem.setStyleSheet(f"color: {colours().error}")
        self.preview = described(Chart(), tr("Preview"), tr("Some rows drawn from these clusters."))
        self.add = button(tr("Add a cluster"), tr("Add a line to the table."), self._add)
        hint = tr(
            "Put spaces between numbers. A covariance is one variance for each column, or a whole matrix "
            "with “;” between its rows."
        )
        editing = QVBoxLayout()
        editing.addWidget(label(hint, muted=True))
        editing.addWidget(self._area, 1)
        editing.addWidget(self.problem)
        editing.addLayout(row(self.add, None))
        sides = QHBoxLayout()
        sides.addLayout(editing, 1)
        sides.addWidget(self.preview, 1)
        self.body.addLayout(sides)
        self.resize(980, 460)
        clusters = origin.clusters if isinstance(origin, Example) else ()
        self._lay_out([*map(as_typed, clusters)] or [*_FIRST])

    def remove(self, index: int) -> None:
        self._lay_out([line for at, line in enumerate(self._typed()) if at != index])

    def _typed(self) -> list[tuple[str, str, str]]:
        return [(size.text(), mean.text(), covariance.text()) for size, mean, covariance in self.lines]

    def _add(self) -> None:
        """A round cluster beside the last valid one."""
        last = self.example.clusters[-1]
        mean = (
            np.array(last.mean)
            + 4 * np.sqrt(np.diagonal(last.covariance)) * (1, -1, *[1] * 8)[: len(last.mean)]
        )
        line = str(last.size), " ".join(f"{value:.3g}" for value in mean), " ".join(["1"] * len(mean))
        self._lay_out([*self._typed(), line])
        self.lines[-1][0].setFocus()
        self._area.ensureWidgetVisible(self.lines[-1][0])

    def _lay_out(self, lines: list[tuple[str, str, str]]) -> None:
        sheet = QWidget()
        grid = QGridLayout(sheet)
        for place, (title, _) in enumerate(self._fields, 1):
            grid.addWidget(label(title, bold=True), 0, place)
            grid.setColumnStretch(place, (2, 3, 6)[place - 1])
        self.lines = []
        for index, texts in enumerate(lines):
            number = label(f"● {index + 1}", wrap=False)
            number.setStyleSheet(f"color: {cluster_colour(index)}")
            editors = [
                described(QLineEdit(text), *field) for text, field in zip(texts, self._fields, strict=True)
            ]
            remove = flat_button("✕", tr("Remove"), tr("Remove this cluster."))
            remove.setEnabled(len(lines) > 1)
            remove.clicked.connect(lambda _=False, index=index: self.remove(index))
            for editor in editors:
                editor.textChanged.connect(self._update)
            for place, widget in enumerate((number, *editors, remove)):
                grid.addWidget(widget, index + 1, place)
            self.lines.append(editors)
        grid.setRowStretch(len(lines) + 1, 1)
        # The old sheet may hold the button whose click is being handled.
        if old := self._area.takeWidget():
            old.deleteLater()
        self._area.setWidget(sheet)
        self._update()

    def _update(self) -> None:
        try:
            self.example = typed_example(self._typed())
        except InputError as error:
            self.problem.setText(translated(error.message))
        else:
            self.problem.clear()
            self._draw()
        self.accept_button.setEnabled(not self.problem.text())
        self.preview.setEnabled(not self.problem.text())

    def _draw(self) -> None:
        clusters, random = self.example.clusters, np.random.RandomState(1)
        total, columns = sum(cluster.size for cluster in clusters), len(clusters[0].mean)
        self.preview.clear()
        self.preview.set_title(
            tr("Preview"),
            tr("{rows:,} rows, {columns} {columns:column|columns}", rows=total, columns=columns),
        )
        self.preview.set_labels("x1", "x2" if columns > 1 else tr("Cluster"))
        for index, cluster in enumerate(clusters):
            points = cluster.draw(random, min(cluster.size, -(-cluster.size * _PREVIEWED_ROWS // total)))
            y = points[:, 1] if columns > 1 else index + 1 + random.uniform(-0.3, 0.3, len(points))
            self.preview.addItem(
                pg.ScatterPlotItem(points[:, 0], y, size=4, pen=None, brush=cluster_colour(index))
            )
        self.preview.reset_view()
