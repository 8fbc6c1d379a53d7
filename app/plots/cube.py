"""The 3-D view: a rotation in front of the flat plot, and the box that holds its axes."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from app.plots.lines import paint_lines
from app.widgets.plotting.axes import log_ticks, multiples, round_step, tick_text
from app.widgets.plotting.keys import paint_text
from app.widgets.theme import colours
from core.pictures.layer import to_pixels
from core.pictures.scales import Scales
from core.support.arrays import Floats

_SIZE = 0.57
"""Half the cube's edge, where the first view runs from −1 to 1."""
_HEIGHT = 0.9
_SHORTEST_LABELLED = 60


@dataclass(frozen=True)
class Camera:
    """In degrees. The default is MATLAB's."""

    azimuth: float = -37.5
    elevation: float = 30

    def turned(self, across: float, up: float) -> Camera:
        return Camera((self.azimuth + across) % 360, min(90, max(-90, self.elevation + up)))

    def rotation(self) -> Floats:
        """Its rows point right, up and towards the eye."""
        around, above = math.radians(self.azimuth), math.radians(self.elevation)
        right = np.array([math.cos(around), math.sin(around), 0])
        eye = np.array(
            [math.sin(around) * math.cos(above), -math.cos(around) * math.cos(above), math.sin(above)]
        )
        return np.array([right, np.cross(eye, right), eye])

    def affine(self, limits: Floats, size: tuple[int, int]) -> Floats:
        """Takes (x, y, z, 1) to the view's coordinates, so that the limits make a cube on screen."""
        squareness = _SIZE * min(size) / np.array(size)[:, None]
        linear = squareness * self.rotation()[:2] * [2, 2, 2 * _HEIGHT] / np.diff(limits)[:, 0]
        return np.column_stack([linear, [0, 0.06] - linear @ limits.mean(axis=1)])


@contextmanager
def on_floor(painter: QPainter, affine: Floats, limits: Floats) -> Iterator[Floats]:
    """Gives the map for points that have only x and y, and keeps the painter within the floor."""
    lowered = affine.copy()
    lowered[:, 3] += affine[:, 2] * limits[2, 0]
    corners = to_pixels(lowered, np.array([limits[0, [0, 1, 1, 0]], limits[1, [0, 0, 1, 1]]]))
    outline = QPainterPath()
    outline.addPolygon([QPointF(x, y) for x, y in corners.T])
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    try:
        yield lowered
    finally:
        painter.restore()


def paint_walls(painter: QPainter, camera: Camera, limits: Floats, scales: Scales, affine: Floats) -> None:
    """The three far faces, with their grid."""
    far = _far_corner(camera, limits)
    grid: list[Floats] = []
    edges: list[Floats] = []
    for face in range(3):
        for along, across in (((face + 1) % 3, (face + 2) % 3), ((face + 2) % 3, (face + 1) % 3)):
            for lines, places in (
                (grid, list(_ticks(limits, scales, affine, across))),
                (edges, limits[across]),
            ):
                for place in places:
                    ends = np.empty((3, 2))
                    ends[face], ends[along], ends[across] = far[face], limits[along], place
                    lines.append(to_pixels(affine, ends))
    paint_lines(painter, grid, colours().grid)
    paint_lines(painter, edges, colours().border)


def paint_scales(
    painter: QPainter,
    camera: Camera,
    limits: Floats,
    scales: Scales,
    affine: Floats,
    names: Sequence[str],
    dates: Sequence[bool],
) -> None:
    """Numbers and names along the two near edges of the floor and the left edge of the walls."""
    far = _far_corner(camera, limits)
    near = limits.sum(axis=1) - far
    uprights = np.array([[near[0], far[1], 0], [far[0], near[1], 0]])
    leftmost = uprights[to_pixels(affine, uprights.T)[0].argmin()]
    middle = to_pixels(affine, limits.mean(axis=1, keepdims=True))[:, 0]
    floor_corner = np.array([near[0], near[1], far[2]])
    for axis, corner in enumerate((floor_corner, floor_corner, leftmost)):
        ticks = _ticks(limits, scales, affine, axis, dates[axis])
        places = np.repeat(corner[:, None], 2 + len(ticks), axis=1)
        places[axis] = [*limits[axis], *ticks]
        start, stop, *marks = to_pixels(affine, places).T
        length = math.dist(start, stop)
        if length >= _SHORTEST_LABELLED:
            along = (stop - start) / length
            outwards = np.array([along[1], -along[0]])
            outwards *= math.copysign(1, outwards @ (start - middle))
            depth = _paint_numbers(painter, list(ticks.values()), marks, outwards)
            painter.save()
            painter.translate(*((start + stop) / 2 + outwards * (depth + 14)))
            slope = math.degrees(math.atan2(along[1], along[0]))
            painter.rotate(-90 if axis == 2 else (slope + 90) % 180 - 90)
            room = max(1.2 * length, 240)
            paint_text(painter, QRectF(-room / 2, -10, room, 20), names[axis], colours().text)
            painter.restore()


def _paint_numbers(
    painter: QPainter, texts: Sequence[str], marks: Sequence[Floats], outwards: Floats
) -> float:
    """Returns how far they reach from the edge."""
    painter.save()
    font = painter.font()
    font.setPointSizeF(max(7.0, font.pointSizeF() - 1.5))
    painter.setFont(font)
    depth = 0.0
    for text, mark in zip(texts, marks, strict=True):
        half = np.abs(outwards) @ [painter.fontMetrics().horizontalAdvance(text) / 2, 5]
        x, y = mark + outwards * (half + 4)
        paint_text(painter, QRectF(x - 80, y - 10, 160, 20), text, colours().muted)
        depth = max(depth, 2 * half + 2)
    painter.restore()
    return depth


def _far_corner(camera: Camera, limits: Floats) -> Floats:
    return np.where(camera.rotation()[2] >= 0, limits[:, 0], limits[:, 1])


def _ticks(
    limits: Floats, scales: Scales, affine: Floats, axis: int, dates: bool = False
) -> dict[float, str]:
    low, high = limits[axis]
    length = math.hypot(*affine[:, axis]) * (high - low)
    corner = 0.05 * (high - low)  # Where the numbers of two axes would collide.
    if scale := scales[axis]:
        return log_ticks(scale, low + corner, high - corner, 0.9 * length, across=axis < 2)
    step = round_step((high - low) / min(max(length / 32, 2), 12))
    return {tick: tick_text(tick, step, dates) for tick in multiples(low + corner, high - corner, step)}
