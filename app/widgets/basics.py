"""Small widgets that every panel and tab uses. Their text is always plain, never guessed to be HTML."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QMenu,
    QPushButton,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QToolButton,
    QWidget,
)

from app.widgets.language import as_tooltip, tr

Widget = TypeVar("Widget", bound=QWidget)
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def described[Widget: QWidget](widget: Widget, name: str, tip: str) -> Widget:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(as_tooltip(tip))
    return widget


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", *, bold: bool = False, muted: bool = False, wrap: bool = True) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if bold:
        font = widget.font()
        font.setBold(True)
        widget.setFont(font)
    if muted:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


def button(text: str, tip: str, on_click: Callable[[], object]) -> QPushButton:
    widget = described(QPushButton(literal(text)), text, tip)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def flat_button(text: str, name: str, tip: str) -> QToolButton:
    widget = described(QToolButton(autoRaise=True), name, tip)
    widget.setText(text)
    return widget


def row(*items: QWidget | None, stretch: QWidget | None = None) -> QHBoxLayout:
    """Widgets side by side; `None` is a gap that takes the spare room."""
    layout = QHBoxLayout()
    for item in items:
        if item is None:
            layout.addStretch()
        else:
            layout.addWidget(item, int(item is stretch))
    return layout


class ElidedLabel(QLabel):
    """One line that gives way instead of widening its panel."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.width())
        QPainter(self).drawText(self.rect(), LEFT, text)


def style_table(view: QTableView) -> None:
    view.verticalHeader().hide()
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 7)
    view.horizontalHeader().setHighlightSections(False)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setAlternatingRowColors(True)
    view.setTabKeyNavigation(False)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)


def fit_columns(view: QTableView, headings: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
    """Sizes columns from a few lines; Qt's own way asks the model for every cell in sight."""
    for index, texts in enumerate(zip(headings, *lines, strict=True)):
        longest = max(texts[0], max(texts, key=len), key=view.fontMetrics().horizontalAdvance)
        view.setColumnWidth(index, min(max(view.fontMetrics().horizontalAdvance(longest[:60]) + 30, 72), 260))


def copy_lines(lines: Iterable[Sequence[str]]) -> None:
    """As cells that a spreadsheet can paste."""
    from core.tables.formulas import as_text

    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(as_text([*line]) for line in lines)
    QGuiApplication.clipboard().setText(text.getvalue())


class TextTable(QTableWidget):
    """A small read-only table whose first `text_columns` are words and whose others are figures."""

    def __init__(self, name: str, tip: str, text_columns: int = 1) -> None:
        super().__init__()
        self._text_columns = text_columns
        self.widest = 220
        """The most pixels that a column asks for."""
        style_table(described(self, name, tip))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().setResizeContentsPrecision(50)

    def fill(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        lines = list(rows)
        self.setColumnCount(len(headings))
        self.setRowCount(len(lines))
        for column, heading in enumerate(headings):
            self.setHorizontalHeaderItem(column, self._item(heading, column))
        for index, line in enumerate(lines):
            for column, text in enumerate(line):
                self.setItem(index, column, self._item(text, column))
        self._share_width()

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def copy(self) -> None:
        """The whole table. Its selection picks what to look at, not what to copy."""
        columns = range(self.columnCount())
        headings = [self.model().headerData(each, Qt.Orientation.Horizontal) for each in columns]
        lines = [[self.cell(line, each).text() for each in columns] for line in range(self.rowCount())]
        copy_lines([[heading.replace("\n", " ") for heading in headings], *lines])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy table"), self.copy)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy):
            # Accepting the shortcut's override keeps it from the window, which would copy its plot.
            if event.type() == QEvent.Type.KeyPress:
                self.copy()
            event.accept()
            return True
        return super().event(event)

    def show_colours(self, colours: Iterable[str]) -> None:
        """A swatch at the start of each row."""
        for index, colour in enumerate(colours):
            self.cell(index, 0).setData(Qt.ItemDataRole.DecorationRole, QColor(colour))

    def fit_height(self, most_rows: int = 10) -> None:
        lines = min(self.rowCount(), most_rows) * self.verticalHeader().defaultSectionSize()
        bar = self.horizontalScrollBar().sizeHint().height() * (
            self.horizontalHeader().length() > self.width()
        )
        self.setFixedHeight(lines + bar + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        header, columns = self.horizontalHeader(), range(self.columnCount())
        hints = [(self.sizeHintForColumn(each), header.sectionSizeHint(each)) for each in columns]
        roomy, tight = (
            [min(max(cells + padding, heading), self.widest) for cells, heading in hints]
            for padding in (12, 4)
        )
        # Padding gives way only if the whole table then fits.
        widths = tight if sum(tight) <= self.viewport().width() < sum(roomy) else roomy
        spare = self.viewport().width() - sum(widths)
        if spare < 0 and widths:
            # Long names give way before the figures scroll out of sight.
            widths[0] = max(widths[0] + spare, min(widths[0], 90))
        for column in columns:
            header.resizeSection(column, widths[column] + max(0, spare) // len(widths))

    def _item(self, text: str, column: int) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        item.setTextAlignment(LEFT if column < self._text_columns else RIGHT)
        if len(text) > 12:
            item.setToolTip(as_tooltip(text))
        return item
