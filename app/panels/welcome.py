"""What the window shows before a table is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

from app.widgets.basics import button, label, row
from app.widgets.language import tr, translated
from core.analysis.examples import EXAMPLES
from core.analysis.values import Origin

SHOWN_RECENT = 3


class Welcome(QWidget):
    def __init__(
        self, choose_file: Callable[[], None], open_origin: Callable[[Origin], None], recent: list[Path]
    ) -> None:
        super().__init__()
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(88, 88))
        title = label("Gaussieve", bold=True, wrap=False)
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 2.4)
        title.setFont(font)
        self.open_button = button(tr("Open a table…"), tr("Choose a file to analyse."), choose_file)
        self.open_button.setProperty("primary", True)
        self.open_button.setMinimumSize(220, 40)
        self.examples = [
            button(translated(each.title), tr("Open this example."), partial(open_origin, each))
            for each in EXAMPLES
        ]

        lines: list[tuple[int, list[QWidget]]] = [
            (0, [icon]),
            (0, [title]),
            (0, [label(tr("Fewer real rows, with the same shape."), wrap=False)]),
            (22, [self.open_button]),
            (4, [label(tr("or drop a file here, or paste cells from a spreadsheet"), wrap=False)]),
            (
                0,
                [
                    label(
                        tr("CSV, Excel, MATLAB, SPSS, Stata, SAS, R, Parquet and more"),
                        muted=True,
                        wrap=False,
                    )
                ],
            ),
            (26, [label(tr("Try an example"), bold=True, wrap=False)]),
            (0, [*self.examples]),
        ]
        if recent:
            files = [
                button(path.name[:36], str(path), partial(open_origin, path))
                for path in recent[:SHOWN_RECENT]
            ]
            lines += [(14, [label(tr("Recent files"), bold=True, wrap=False)]), (0, [*files])]
        layout = QVBoxLayout(self)
        layout.addStretch(4)
        for gap, widgets in lines:
            layout.addSpacing(gap)
            layout.addLayout(row(None, *widgets, None))
        layout.addStretch(5)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The dashed outline of a place to drop things."""
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self.palette().mid(), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(self.palette().base())
        painter.drawRoundedRect(self.rect().adjusted(24, 18, -24, -12), 12, 12)
