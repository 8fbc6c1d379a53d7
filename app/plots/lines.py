"""Paints a mixture over its rows: contours, ellipses and centres."""

import cmath
import math
from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

# isort: split
from pyqtgraph import arrayToQPath

from app.widgets.plotting.keys import paint_text
from app.widgets.theme import cluster_colour, colours
from core.pictures.contours import Contour, ellipse
from core.pictures.layer import to_pixels
from core.pictures.scales import Scales, bent, placed
from core.pictures.scene import Panel
from core.support.arrays import Floats

_FAR = 30_000
"""Pixels. Qt's stroker slows to a crawl on dashed lines that run far beyond the plot."""


def paint_lines(
    painter: QPainter,
    lines: Iterable[Floats],
    colour: str,
    width: float = 1,
    opacity: float = 1,
    dashed: bool = False,
) -> None:
    """Each line is a row of x and a row of y, in pixels."""
    path = QPainterPath()
    for x, y in lines:
        near = (np.abs(x) < _FAR) & (np.abs(y) < _FAR)
        path.addPath(arrayToQPath(np.where(near, x, np.nan), y, "all" if near.all() else "finite"))
    ink, pen = QColor(colour), QPen()
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setWidthF(width)
    ratio, offsets, dash = painter.device().devicePixelRatioF(), [0j], 1.0
    if isinstance(painter.device(), QWidget):
        # Qt strokes a hairline many times faster, so on screen a wide line is a bundle of them.
        dash = thickness = width * ratio
        count = 1 if thickness < 1.3 else math.ceil(1.4 * thickness)
        offsets = [cmath.rect((thickness - 1) / 2 / ratio, math.tau * each / count) for each in range(count)]
        opacity = min(1, opacity * math.sqrt(thickness / count))
        pen.setWidthF(0)
    if dashed:
        pen.setDashPattern([4 * dash, 3 * dash])
    ink.setAlphaF(opacity)
    pen.setColor(ink)
    for offset in offsets:
        painter.strokePath(path.translated(offset.real, offset.imag), pen)


def outline_colour(cluster: int) -> str:
    """Its colour, moved away from the background so that it shows over the cluster's own rows."""
    colour = QColor(cluster_colour(cluster))
    return (colour.lighter(140) if colours().dark else colour.darker(150)).name()


def paint_contours(
    painter: QPainter, contours: Sequence[Contour], affine: Floats, dashed: bool = False
) -> None:
    for contour, opacity in zip(contours, (0.85, 0.7, 0.55, 0.42, 0.3), strict=False):
        lines = [to_pixels(affine, line) for line in contour.lines]
        paint_lines(painter, lines, colours().text, 1, 0.85 if dashed else opacity, dashed)


def paint_ellipses(painter: QPainter, panel: Panel, scales: Scales, affine: Floats) -> None:
    """On logarithmic axes, those of the first two axes alone."""
    if panel.mixture is None:
        return
    for index, mean, covariance in zip(
        panel.components, panel.mixture.means, panel.mixture.covariances, strict=True
    ):
        if any(scales):
            outline = to_pixels(affine, bent(scales, ellipse(mean[:2], covariance[:2, :2])))
        else:
            linear = affine[:, : len(mean)]
            outline = ellipse(linear @ mean + affine[:, 3], linear @ covariance @ linear.T)
        paint_lines(painter, [outline], outline_colour(index), 1.7)


def paint_centres(painter: QPainter, panel: Panel, scales: Scales, affine: Floats) -> None:
    if panel.mixture is None:
        return
    centres = to_pixels(affine, placed(scales, panel.mixture.means.T)).T
    painter.save()
    font = painter.font()
    font.setPointSizeF(7.5)
    font.setBold(True)
    painter.setFont(font)
    painter.setBrush(QColor(colours().background))
    for index, centre in zip(panel.components, centres.clip(-_FAR, _FAR), strict=True):
        painter.setPen(QPen(QColor(cluster_colour(index)), 2))
        painter.drawEllipse(QPointF(*centre), 8, 8)
        paint_text(painter, QRectF(centre[0] - 20, centre[1] - 10, 40, 20), str(index + 1), colours().text)
    painter.restore()
