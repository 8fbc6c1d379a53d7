"""Paints the rows of a scatter plot."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen

from app.plots.inks import MOST_SHAPES, entry_colour, has_shapes, scene_inks
from app.widgets.plotting.keys import dot_outline
from app.widgets.theme import GREY, colours
from core.pictures.layer import Layer, to_pixels
from core.pictures.scene import Scene
from core.support.arrays import Floats

if TYPE_CHECKING:
    from core.pictures.raster import Raster

_BATCH = 150
_FLUID_ROWS = 1_000_000
_PRINT_SCALE = 3
_FINEST_SCALE = 4
_PRINT_DENSITY_SCALE = 2


class Dots:
    """Both plots' rows. Their images are made together and kept, since most repaints change nothing."""

    def __init__(self, scene: Scene, plots: Sequence[tuple[Layer, ...]]) -> None:
        self._scene, self._plots = scene, plots
        self._made_from: object = None
        self.moving = False
        self.rasters: list[Raster] = []

    @property
    def stride(self) -> int:
        """While the view of a very long table moves, part of its rows stand in for them all."""
        return max(1, sum(len(layer.rows) for layer in self._plots[0]) // _FLUID_ROWS) if self.moving else 1

    def paint(
        self,
        painter: QPainter,
        layers: tuple[Layer, ...],
        affine: Floats,
        size: tuple[int, int],
        for_print: bool,
    ) -> int:
        """Returns the number of rows in view."""
        # The scene's worker has loaded this by now; importing it earlier would load Numba on this thread.
        from core.pictures.raster import Canvas, rasterise

        is_drawing = painter.paintEngine().type() != QPaintEngine.Type.Raster
        scale = _PRINT_SCALE if is_drawing else round(painter.deviceTransform().m11(), 3)
        as_shapes = (is_drawing or colours() is GREY) and has_shapes(self._scene)
        if as_shapes:
            scale = 1  # The image is wanted only for the size of its dots.
        stride = 1 if for_print else self.stride
        made_from = affine.tobytes(), size, scale, for_print, stride, colours()
        if made_from != self._made_from:
            canvas = Canvas(scene_inks(self._scene), affine, *size, stride)
            finest = _PRINT_DENSITY_SCALE if for_print else 1
            self.rasters = rasterise(self._plots, canvas, min(scale, _FINEST_SCALE), colours().dark, finest)
            self._made_from = made_from
        raster = self.rasters[self._plots.index(layers)]
        painter.save()
        if as_shapes or (is_drawing and raster.in_view <= MOST_SHAPES):
            _paint_shapes(painter, self._scene, layers, affine, size, raster)
        else:
            height, width = raster.pixels.shape
            image = QImage(raster.pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, raster.scale != scale)
            painter.drawImage(QRectF(0, 0, width / raster.scale, height / raster.scale), image)
        painter.restore()
        return raster.in_view


def _paint_shapes(
    painter: QPainter,
    scene: Scene,
    layers: Sequence[Layer],
    affine: Floats,
    size: tuple[int, int],
    raster: Raster,
) -> None:
    marks: list[tuple[int, float, float]] = []
    for layer in layers:
        x, y = to_pixels(affine, layer.points)
        shown = (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1])
        shown &= ~np.isin(layer.codes, list(scene.look.hidden))
        marks += zip(layer.codes[shown].tolist(), x[shown].tolist(), y[shown].tolist(), strict=True)
    fills = [QColor(entry_colour(entry)) for entry in scene.entries]
    for fill in fills:
        fill.setAlphaF(raster.opacity)
    radius = raster.radius
    outlines = [dot_outline(fill.name(), radius) if has_shapes(scene) else None for fill in fills]
    # Shuffled, so that no group lies under another, but in runs of one colour, which keep the file small.
    marks = [marks[index] for index in np.random.default_rng(0).permutation(len(marks)).tolist()]
    for start in range(0, len(marks), _BATCH):
        batch = sorted(marks[start : start + _BATCH], reverse=start // _BATCH % 2 == 1)
        for code, run in groupby(batch, itemgetter(0)):
            crosses = scene.entries[code].other_class
            painter.setPen(QPen(fills[code], 1) if crosses else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(fills[code])
            for _, across, down in run:
                if crosses:
                    left, right = across - radius, across + radius
                    painter.drawLines(
                        [QLineF(left, down - arm, right, down + arm) for arm in (radius, -radius)]
                    )
                elif outline := outlines[code]:
                    painter.drawPolygon(outline.translated(across, down))
                else:
                    painter.drawEllipse(QPointF(across, down), radius, radius)
