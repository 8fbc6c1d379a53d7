"""The entries of a legend, and how they are laid out and painted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from app.widgets.theme import colours, grey_pattern

Mark = Literal["dot", "shape", "ring", "cross", "square", "line", "dashed", "none"]
"""A shape is a dot, except in greyscale."""
MARK_WIDTH = 18
_GAP = 14
_PAGE_MARGIN = 8
_LONGEST_TEXT = 420
_DASHES = ((), (4, 2), (1, 1.5), (5, 1.5, 1, 1.5), (8, 2), (2, 3))
_SHAPES = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.35), (1.25, 0.85), (-1.25, 0.85)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    ((0, 1.35), (1.25, -0.85), (-1.25, -0.85)),
)


@dataclass(frozen=True)
class Key:
    text: str
    colour: str
    mark: Mark = "dot"


def dashed_for_grey(pen: QPen) -> None:
    dashes = _DASHES[grey_pattern(pen.color().name()) % len(_DASHES)]
    if dashes and pen.style() == Qt.PenStyle.SolidLine:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(dashes)


def dot_outline(colour: str, radius: float) -> QPolygonF | None:
    """Around the origin, for a dot that is not round."""
    corners = _SHAPES[grey_pattern(colour) % len(_SHAPES)]
    return QPolygonF([QPointF(x, y) * radius for x, y in corners]) if corners else None


def paint_mark(painter: QPainter, centre: QPointF, key: Key) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    pen = QPen(QColor(key.colour), 1.6)
    if key.mark == "dashed":
        pen.setDashPattern([2, 2])
    elif key.mark == "line":
        dashed_for_grey(pen)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush if key.mark == "ring" else QColor(key.colour))
    if key.mark == "shape" and (outline := dot_outline(key.colour, 3.5)):
        painter.drawPolygon(outline)
    elif key.mark in ("dot", "shape", "ring"):
        painter.drawEllipse(QPointF(), 4, 4)
    elif key.mark == "square":
        painter.drawRect(QRectF(-4, -4, 8, 8))
    elif key.mark == "cross":
        painter.drawLines([QLineF(-3, -3, 3, 3), QLineF(-3, 3, 3, -3)])
    elif key.mark != "none":
        painter.drawLine(QLineF(-7, 0, 7, 0))
    painter.restore()


def paint_text(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """One line of plain text, shortened in the middle when it is too long."""
    line = " ".join(text.splitlines())
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, round(area.width()))
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, shown)


def lay_out(keys: Sequence[Key], font: QFont, width: float) -> list[QRectF]:
    """Where each key goes, in centred lines that start at the origin."""
    metrics = QFontMetricsF(font)
    lines: list[list[QRectF]] = []
    for key in keys:
        needed = min(MARK_WIDTH + 6 + min(metrics.horizontalAdvance(key.text), _LONGEST_TEXT), width)
        if not lines or lines[-1][-1].right() + _GAP + needed > width:
            lines.append([])
        left = lines[-1][-1].right() + _GAP if lines[-1] else 0
        height = metrics.height() + 3
        lines[-1].append(QRectF(left, (len(lines) - 1) * height, needed, height))
    return [place.translated((width - line[-1].right()) / 2, 0) for line in lines for place in line]


def keys_height(keys: Sequence[Key], font: QFont, width: float) -> float:
    return max((place.bottom() for place in lay_out(keys, font, width)), default=0)


def paint_keys(painter: QPainter, keys: Sequence[Key], corner: QPointF, width: float) -> None:
    for key, place in zip(keys, lay_out(keys, painter.font(), width), strict=True):
        place.translate(corner)
        paint_mark(painter, QPointF(place.left() + MARK_WIDTH / 2, place.center().y()), key)
        area = place.adjusted(MARK_WIDTH + 2, 0, 0, 0)
        paint_text(painter, area, key.text, colours().text, Qt.AlignmentFlag.AlignLeft)


def with_footer(plots: QSize, keys: Sequence[Key], font: QFont) -> QSize:
    """The size of a page with a legend under its plots."""
    return plots + QSize(0, round(keys_height(keys, font, plots.width() - 2 * _PAGE_MARGIN)) + _PAGE_MARGIN)


def without_footer(page: QSize, keys: Sequence[Key], font: QFont) -> QSize:
    """What is left of a page for its plots, which never lose more than half of it."""
    left = 2 * page.height() - with_footer(page, keys, font).height()
    return QSize(page.width(), max(left, page.height() // 2))


def paint_footer(painter: QPainter, plots: QSize, keys: Sequence[Key], font: QFont) -> None:
    """The page's background, and that legend."""
    painter.fillRect(QRectF(QPointF(), with_footer(plots, keys, font)), QColor(colours().background))
    painter.setFont(font)
    paint_keys(painter, keys, QPointF(_PAGE_MARGIN, plots.height()), plots.width() - 2 * _PAGE_MARGIN)
