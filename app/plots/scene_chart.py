"""One of the two cluster plots: what it paints, and what the mouse and keys do in it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QMenu, QToolTip

from app.plots import cube
from app.plots.axis_names import axis_labels, axis_recipe
from app.plots.dots import Dots
from app.plots.inks import page_keys, percentage
from app.plots.painting import PanelPainting
from app.widgets.language import as_tooltip, tr
from app.widgets.plotting.chart import ARROWS, Chart
from app.widgets.plotting.keys import paint_footer, paint_text, with_footer, without_footer
from app.widgets.plotting.picture import Wording
from app.widgets.theme import Colours, colours
from core.pictures.scene import Panel, Scene, date_axes
from core.support.arrays import Floats

_DEGREES_PER_PIXEL = 0.5
_DEGREES_PER_KEY = 7.5
_CLICK_REACH = 4
_FADED = 0.4


class SceneChart(Chart):
    turned = Signal(object)
    """The camera that the user asks for."""
    boxed = Signal(object)
    """The pixels to select, as a `QRectF` within the data's area, or `None` to select nothing."""
    pointed = Signal(object)
    """The pixel under the pointer, or `None`."""
    menu_opening = Signal(QMenu)

    shown: Scene | None = None
    panel: Panel | None = None
    _outside = 0

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.camera = cube.Camera()
        self.selecting = False
        self.badge, self.faded = "", False
        self.ring: QPointF | None = None
        self._dots: tuple[Dots, ...] = ()
        self._last_drag: QPointF | None = None
        self._band: QRectF | None = None
        self.box.disableAutoRange()
        self.getAxis("left").setStyle(autoReduceTextSpace=False)
        self.setMinimumSize(220, 200)
        self.setAccessibleDescription(
            tr(
                "Arrow keys move or rotate the view, + and − zoom, Home resets it and End shows every row. "
                "Enter selects the rows in view, and Escape clears the selection."
            )
        )

    @property
    def dimensions(self) -> int:
        return self.shown.dimensions if self.shown else 0

    def show_panel(self, scene: Scene | None, panel: Panel | None, dots: tuple[Dots, ...]) -> None:
        """`dots` are for all rows, then for the selected ones."""
        previous, self.shown, self.panel, self.ring = self.shown, scene, panel, None
        self._dots = dots
        if scene is None or previous is None or scene.frame is not previous.frame:
            labels, scales = (scene.frame.projection.labels, scene.frame.scales) if scene else ((), ())
            dates = date_axes(scene.subject, labels) if scene else []
            self.getAxis("left").textWidth = 0
            for side, is_date, scale in zip(
                ("bottom", "left"), [*dates, False, False], [*scales, None, None], strict=False
            ):
                axis = self.getAxis(side)
                axis.dates, axis.log_scale, axis.picture = is_date, scale, None
                self.showAxis(side, self.dimensions in (1, 2))
            self._make_room()
            self.box.setMouseEnabled(x=scene is not None, y=self.dimensions > 1)
        self.viewport().update()

    def mark(self, badge: str, faded: bool, can_save: bool) -> None:
        self.can_save = can_save
        if (badge, faded) != (self.badge, self.faded):
            self.badge, self.faded = badge, faded
            self.viewport().update()

    def axis_names(self) -> Sequence[str]:
        if self.shown is None:
            return "", ""
        room = min(self._size()) / (1.9 if self.dimensions == 3 else 1)
        labels = axis_labels(self.shown, lambda text: self.fontMetrics().horizontalAdvance(text) <= room)
        return [*labels, tr("Density")] if self.dimensions == 1 else labels

    def posed(self, size: QSize, wording: Wording, colours: Colours) -> AbstractContextManager[None]:  # type: ignore[override]
        return super().posed(without_footer(size, page_keys(self.shown), self.font()), wording, colours)

    def picture_size(self) -> QSize:
        return with_footer(self.size(), page_keys(self.shown), self.font())

    def paint_picture(self, painter: QPainter) -> None:
        paint_footer(painter, self.size(), page_keys(self.shown), self.font())
        super().paint_picture(painter)

    def area(self) -> QRect:
        return QRect(self.box.sceneBoundingRect().toRect().adjusted(0, 0, -1, -1))

    def affine(self) -> Floats:
        """Takes a row's (x, y, z, 1) to pixels within `area`."""
        (left, right), (bottom, top) = self.box.viewRange()
        width, height = self._size()
        scales = np.array([[width / (right - left)], [-height / (top - bottom)]])
        view: Floats = np.eye(2, 4)
        if self.shown and self.dimensions == 3:
            view = self.camera.affine(self.shown.home, (width, height))
        view[:, 3] -= (left, top)
        return scales * view

    def reset_view(self) -> None:
        self.turned.emit(cube.Camera())
        if self.shown:
            self._go_to(self.shown.home)

    def show_every_row(self) -> None:
        if self.shown:
            self._go_to(self.shown.full)

    def subtitle(self) -> str:
        if self.panel is None:
            return ""
        own = self.panel.layers[0]
        parts = [tr("{count:,} {count:row|rows}", count=own.total)]
        if self.shown and (name := self.shown.subject.group.name) is not None:
            parts.insert(0, tr("Class “{name}”", name=name[:24]))
        if own.undrawn:  # The other counts would be of the drawn rows alone.
            return " · ".join([*parts, tr("{share} drawn", share=percentage(len(own.rows) / own.total))])
        if self.panel.selected:
            parts.append(tr("{count:,} selected", count=sum(len(each.rows) for each in self.panel.selected)))
        if self._hidden_rows():
            parts.append(tr("{count:,} hidden", count=self._hidden_rows()))
        if self._outside:
            parts.append(tr("{count:,} out of view", count=self._outside))
        return " · ".join(parts)

    def build_menu(self) -> QMenu:
        menu = super().build_menu()
        menu.addAction(tr("Show every row") + "\tEnd", self.show_every_row)
        menu.addAction(tr("Select the rows in view") + "\tEnter", self._select_view)
        clear = menu.addAction(tr("Clear the selection") + "\tEsc", partial(self.boxed.emit, None))
        clear.setEnabled(bool(self.panel and self.panel.selected))
        self.menu_opening.emit(menu)
        return menu

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.dimensions == 3 and event.key() in ARROWS and not self._pans(event):
            across, up = ARROWS[event.key()]
            self.turned.emit(self.camera.turned(-across * _DEGREES_PER_KEY, -up * _DEGREES_PER_KEY))
        elif event.key() == Qt.Key.Key_End:
            self.show_every_row()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._select_view()
        elif event.key() == Qt.Key.Key_Escape and self.panel and self.panel.selected:
            self.boxed.emit(None)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(None)
        left = event.button() == Qt.MouseButton.LeftButton and not self._pans(event)
        if left and (self.selecting or event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            self._band = QRectF(self._pixel(event), self._pixel(event))
        elif left and self.dimensions == 3:
            self._last_drag = event.position()
        elif event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._band is not None:
            self._band.setBottomRight(self._pixel(event))
            self.viewport().update()
        elif self._last_drag is not None:
            moved, self._last_drag = (
                (event.position() - self._last_drag) * _DEGREES_PER_PIXEL,
                event.position(),
            )
            self.turned.emit(self.camera.turned(-moved.x(), moved.y()))
        else:
            super().mouseMoveEvent(event)
            if event.buttons() == Qt.MouseButton.NoButton:
                self.pointed.emit(
                    self._pixel(event) if self.area().contains(event.position().toPoint()) else None
                )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._band is not None:
            box, self._band = self._band.normalized(), None
            if max(box.width(), box.height()) < _CLICK_REACH:
                box.adjust(-_CLICK_REACH, -_CLICK_REACH, _CLICK_REACH, _CLICK_REACH)
            self.boxed.emit(box)
            self.viewport().update()
        elif self._last_drag is not None:
            self._last_drag = None
        else:
            super().mouseReleaseEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.shown and (axes := self._axes_at(event.pos())):
            recipes = filter(None, (axis_recipe(self.shown, axis) for axis in axes))
            QToolTip.showText(
                event.globalPos(), as_tooltip(text) if (text := "\n".join(recipes)) else "", self
            )
        # Qt's own late request for a tooltip would take the row's card away.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
        super().leaveEvent(event)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        area = QRectF(0, 0, *self._size())
        painter.save()
        painter.setFont(self.font())
        painter.translate(self.area().topLeft())
        painter.setClipRect(area)
        if self.shown and self.panel:
            self._paint_panel(painter, self.shown, self.panel)
        if not self.exporting:
            self._paint_guides(painter, area)
        painter.restore()
        super().drawForeground(painter, exposed)

    def _paint_panel(self, painter: QPainter, scene: Scene, panel: Panel) -> None:
        view = self.affine(), self._size(), self.box.viewRange()[0], self.camera, self._shown_axis_names()
        painting = PanelPainting(scene, panel, self._dots, *view, self.exporting)
        in_view = painting.paint(painter, _FADED if self.faded else 1)
        if self.exporting or scene.dimensions == 1 or self._dots[0].stride == 1:
            self._outside = int(panel.counts.sum()) - self._hidden_rows() - in_view

    def _side_labels(self) -> Sequence[str]:
        return ("", "") if self.dimensions == 3 else super()._side_labels()

    def _axes_at(self, place: QPoint) -> Sequence[int]:
        """Those whose names lie there."""
        if self.dimensions == 3:
            return () if self.ring is not None else range(3)
        if place.y() > self.area().bottom():
            return [0]
        return [1] if place.x() < self.area().left() and self.dimensions == 2 else ()

    def _paint_guides(self, painter: QPainter, area: QRectF) -> None:
        """What belongs on the screen but not on a page."""
        chosen = colours()
        if self.ring is not None:
            painter.setPen(QPen(QColor(chosen.text), 1.6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.ring, 6, 6)
        if self._band is not None:
            fill = QColor(chosen.accent)
            painter.setPen(QPen(fill, 1))
            fill.setAlphaF(0.15)
            painter.setBrush(fill)
            painter.drawRect(self._band.normalized())
        if self.badge and self.panel is None:
            paint_text(painter, area, self.badge, chosen.muted)
        elif self.badge:
            width = painter.fontMetrics().horizontalAdvance(self.badge) + 20
            badge = QRectF(area.right() - width - 6, 6, width, painter.fontMetrics().height() + 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(chosen.warning_tint))
            painter.drawRoundedRect(badge, 5, 5)
            paint_text(painter, badge, self.badge, chosen.warning)

    def _hidden_rows(self) -> int:
        assert self.shown and self.panel
        return sum(
            int(rows) for entry, rows in enumerate(self.panel.counts) if entry in self.shown.look.hidden
        )

    def _go_to(self, limits: Floats) -> None:
        assert self.shown
        ranges = limits.tolist()
        if self.dimensions == 3:
            home = self.shown.home
            reach = np.abs(limits - home.mean(axis=1, keepdims=True)).max(axis=1) / (np.diff(home)[:, 0] / 2)
            extent = float(np.linalg.norm(reach)) / 3**0.5
            ranges = [[-extent, extent]] * 2
        self.box.setRange(xRange=ranges[0], yRange=ranges[1] if self.dimensions > 1 else None, padding=0)

    def _select_view(self) -> None:
        self.boxed.emit(QRectF(0, 0, *self._size()))

    def _size(self) -> tuple[int, int]:
        return max(self.area().width(), 1), max(self.area().height(), 1)

    def _pixel(self, event: QMouseEvent) -> QPointF:
        return event.position() - QPointF(self.area().topLeft())

    @staticmethod
    def _pans(event: QKeyEvent | QMouseEvent) -> bool:
        return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
