"""The plot widget that every picture is built on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, repeat
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetricsF,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget

# isort: split
# pyqtgraph takes whichever Qt binding is already loaded.
import pyqtgraph as pg

from app.widgets.language import tr
from app.widgets.plotting.axes import Axis
from app.widgets.plotting.keys import Key, keys_height, paint_keys, paint_text
from app.widgets.plotting.pens import exported
from app.widgets.plotting.picture import Wording
from app.widgets.plotting.saving import add_saving_actions, copy_picture
from app.widgets.theme import Colours, colours, page_colours

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
_MARGIN = 6


def _reworded(texts: Sequence[str], typed: Sequence[str | None]) -> list[str]:
    return [old if new is None else new for old, new in zip(texts, chain(typed, repeat(None)), strict=False)]


class Chart(pg.PlotWidget):
    """Its title, axis labels and legend are painted as plain text, outside the data."""

    restyled = Signal()
    """The theme changed: draw the data again in the new colours."""

    _ready = False

    def __init__(self, title: str = "", x_label: str = "", y_label: str = "") -> None:
        super().__init__(
            axisItems={side: Axis(side) for side in ("left", "bottom")},
            viewBox=pg.ViewBox(enableMenu=False),
            enableMenu=False,
        )
        self.box = self.plotItem.getViewBox()
        self.can_save = True
        self.exporting = False
        self._title, self._subtitle = title, ""
        self._labels: Sequence[str] = (x_label, y_label)
        self._wording = Wording()
        self._keys: Sequence[Key] = ()
        self._home: tuple[Sequence[float] | None, Sequence[float] | None] = (None, None)
        self._colours = colours()
        self._ready = True
        self.plotItem.hideButtons()
        self.plotItem.showGrid(x=True, y=True, alpha=1.0)
        self.setAntialiasing(True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)
        self.setAccessibleDescription(tr("Arrow keys move the view, + and − zoom, and Home resets it."))
        self.set_title(title)
        self._restyle()

    def set_title(self, title: str, subtitle: str = "") -> None:
        self._title, self._subtitle = title, subtitle
        self.setAccessibleName(f"{title} {subtitle}".strip())
        self._make_room()

    def subtitle(self) -> str:
        return self._subtitle

    def set_labels(self, x_label: str, y_label: str) -> None:
        self._labels = (x_label, y_label)
        self._make_room()

    def axis_names(self) -> Sequence[str]:
        return self._labels

    def wording(self) -> Wording:
        return Wording((self._title,), tuple(self.axis_names()))

    def set_legend(self, keys: Sequence[Key]) -> None:
        self._keys = keys
        self._make_room()

    def set_home(self, x: Sequence[float] | None = None, y: Sequence[float] | None = None) -> None:
        """Go to these ranges, now and on every reset. An axis without one fits its data."""
        self._home = (x, y)
        self.reset_view()

    def reset_view(self) -> None:
        x, y = self._home
        if x is not None or y is not None:
            self.box.setRange(xRange=x, yRange=y, padding=0)
        self.box.enableAutoRange(x=x is None, y=y is None)

    def picture_name(self) -> str:
        return self._title

    def picture_size(self) -> QSize:
        return QSize(self.size())

    def paint_picture(self, painter: QPainter) -> None:
        self.exporting = True
        try:
            with exported(self.scene().items(), painter):
                self.render(painter, QRectF(self.rect()), self.rect())
        finally:
            self.exporting = False

    @contextmanager
    def posed(self, size: QSize, wording: Wording, colours: Colours) -> Iterator[None]:
        geometry, limits, view = self.geometry(), (self.minimumSize(), self.maximumSize()), self.viewRange()

        def pose(size: QSize, wording: Wording) -> None:
            self._wording = wording
            # A tab may draw all its charts again when one of them changes its colours.
            for chart in {self, *filter(QWidget.isVisible, self.window().findChildren(Chart))}:
                chart.follow_theme()
            self.setFixedSize(size)
            for widget in (self, self.viewport()):  # A hidden widget would hear of it only when shown.
                QApplication.sendEvent(widget, QResizeEvent(widget.size(), widget.size()))
            if self.viewRange() != view:
                self.box.setRange(xRange=view[0], yRange=view[1], padding=0)
            self.settle()

        try:
            with page_colours(colours):
                pose(size, wording)
                yield
        finally:
            pose(geometry.size(), Wording())
            self.setMinimumSize(limits[0])
            self.setMaximumSize(limits[1])

    def follow_theme(self) -> None:
        if colours() is not self._colours:
            self._restyle()
            self.restyled.emit()

    def build_menu(self) -> QMenu:
        menu = QMenu(self)
        add_saving_actions(menu, self)
        menu.addSeparator()
        menu.addAction(tr("Reset view") + "\tHome", self.reset_view)
        return menu

    def close(self) -> bool:
        """pyqtgraph's own would take the plot apart while events still arrive."""
        return QWidget.close(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.build_menu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        # With the focus on a plot, Copy means this plot and not the window's whole picture.
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy):
            event.accept()
            return True
        if self._ready and event.type() == QEvent.Type.PaletteChange:
            self.follow_theme()
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (left, right), (bottom, top) = self.box.viewRange()
        free_x, free_y = self.box.mouseEnabled()
        if event.key() in ARROWS:
            across, up = ARROWS[event.key()]
            self.box.translateBy((free_x * across * (right - left) / 10, free_y * up * (top - bottom) / 10))
        elif event.key() in _ZOOMS:
            self.box.scaleBy([_ZOOMS[event.key()] if free else 1 for free in (free_x, free_y)])
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_0):
            self.reset_view()
        elif event.matches(QKeySequence.StandardKey.Copy):
            copy_picture(self)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: Any) -> None:
        self.reset_view()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self._ready:
            self._make_room()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        area, line, chosen = self.box.sceneBoundingRect(), self._line_height(), self._colours
        painter.save()
        focused = self.hasFocus() and not self.exporting
        if focused or self.plotItem.getAxis("left").isVisible():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(QColor(chosen.accent if focused else chosen.border), 1))
            painter.drawRect(area.adjusted(-1, 0, -1, 0))
        self._paint_title(painter, QRectF(area.left(), _MARGIN - 2, area.width(), line))
        width = self.width() - 2 * _MARGIN
        keys_top = self.height() - _MARGIN - keys_height(self._keys, self.font(), width)
        paint_keys(painter, self._keys, QPointF(_MARGIN, keys_top), width)
        x_label, y_label = self._side_labels()
        paint_text(painter, QRectF(area.left(), keys_top - line, area.width(), line), x_label, chosen.text)
        painter.translate(_MARGIN - 2, area.bottom())
        painter.rotate(-90)
        paint_text(painter, QRectF(0, 0, area.height(), line), y_label, chosen.text)
        painter.restore()

    def _shown_axis_names(self) -> list[str]:
        return _reworded(self.axis_names(), self._wording.axes)

    def _side_labels(self) -> Sequence[str]:
        return self._shown_axis_names()

    def _heading(self) -> tuple[str, str]:
        return _reworded([self._title], self._wording.titles)[0], self.subtitle() * self._wording.subtitles

    def _paint_title(self, painter: QPainter, area: QRectF) -> None:
        bold, (title, subtitle) = QFont(self.font()), self._heading()
        bold.setBold(True)
        painter.setFont(bold)
        paint_text(painter, area, title, self._colours.text, Qt.AlignmentFlag.AlignLeft)
        rest = area.adjusted(painter.fontMetrics().horizontalAdvance(title) + 10 * bool(title), 0, 0, 0)
        painter.setFont(self.font())
        paint_text(painter, rest, subtitle, self._colours.muted, Qt.AlignmentFlag.AlignLeft)

    def settle(self) -> None:
        """An axis learns how wide its numbers are by painting them."""
        scrap = QImage(1, 1, QImage.Format.Format_RGB32)
        for _ in range(2):
            self.plotItem.layout.activate()
            with QPainter(scrap) as painter:
                for side in ("left", "bottom"):
                    self.getAxis(side).paint(painter, None, None)
        self.plotItem.layout.activate()

    def _line_height(self) -> float:
        return round(QFontMetricsF(self.font()).height()) + 4

    def _make_room(self) -> None:
        line = self._line_height()
        x_label, y_label = (line * bool(label) for label in self._side_labels())
        below = x_label + keys_height(self._keys, self.font(), self.width() - 2 * _MARGIN)
        top = line * any(self._heading())
        self.plotItem.layout.setContentsMargins(_MARGIN + y_label, _MARGIN + top, 16, _MARGIN + round(below))
        self.viewport().update()

    def _restyle(self) -> None:
        chosen = self._colours = colours()
        self.setBackground(chosen.background)
        small = QFont(self.font())
        small.setPointSizeF(max(7.5, small.pointSizeF() - 1))
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(QPen(Qt.PenStyle.NoPen))  # The frame stands in for it.
            axis.setTickPen(chosen.grid)
            axis.setTextPen(chosen.muted)
            axis.setTickFont(small)
            axis.setZValue(self.box.zValue() - 1)  # The grid goes under the data.
