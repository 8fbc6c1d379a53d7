"""Paints a single column as stacked bars under the mixture's curve."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from app.plots.inks import entry_colour, scene_inks
from app.plots.lines import outline_colour, paint_lines
from app.widgets.plotting.axes import round_step
from app.widgets.theme import colours
from core.pictures.contours import curves
from core.pictures.layer import Layer, to_pixels
from core.pictures.scene import Panel, Scene
from core.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class Bars:
    edges: Floats
    heights: Floats
    """Per entry of the legend. Densities, so that a sample shares its axes with its original."""
    in_view: int


def count_bars(scene: Scene, panel: Panel, layers: Sequence[Layer], low: float, high: float) -> Bars:
    from core.pictures.raster import Canvas, counts

    wanted = min(max(3 * len(scene.subject.group.rows) ** (1 / 3), 16), 100)
    step = round_step((high - low) / wanted / 1.4)
    step = max(step, 1) if scene.frame.whole_numbers else step
    # Rounded values would sit on the edges and fall to either side of them by chance.
    start = math.floor(low / step) * step - (0.5 if scene.frame.whole_numbers else 1e-6 * step)
    edges = start + step * np.arange(math.ceil((high - start) / step) + 1)
    affine, inks = np.array([[1 / step, 0, 0, -start / step], [0, 0, 0, 0]]), scene_inks(scene)
    canvas = Canvas(inks, affine, len(edges) - 1, len(inks), line_per_entry=True)
    rows = np.array([counts(cells) for cells in canvas.tally(layers)])
    sizes = np.array([max(len(layer.rows), 1) for layer in panel.layers])
    heights, in_view = np.tensordot(1 / (sizes * step), rows, 1), int(rows.sum())
    return Bars(edges, heights, in_view)


def tallest(scene: Scene, bars: Bars) -> float:
    other = np.array([entry.other_class for entry in scene.entries])
    return float(max(bars.heights[~other].sum(axis=0).max(), bars.heights.max()))


def paint_bars(painter: QPainter, scene: Scene, bars: Bars, affine: Floats) -> None:
    x = affine[0, 0] * bars.edges + affine[0, 3]
    gap = min(1, (x[1] - x[0]) / 8)
    stacked = np.zeros(len(x) - 1)
    painter.setPen(Qt.PenStyle.NoPen)
    for entry, heights in zip(scene.entries, bars.heights, strict=True):
        if entry.other_class:
            steps = np.array([np.repeat(bars.edges, 2)[1:-1], np.repeat(heights, 2)])
            paint_lines(painter, [to_pixels(affine, steps)] * bool(heights.any()), entry_colour(entry), 1.6)
            continue
        # A bar of one row in a million still gets a pixel.
        lengths = np.where(heights > 0, np.maximum(-affine[1, 1] * heights, 1), 0)
        stacked += lengths
        painter.setBrush(QColor(entry_colour(entry)))
        for bar in np.flatnonzero(heights):
            width = x[bar + 1] - x[bar] - gap
            painter.drawRect(QRectF(x[bar] + gap / 2, affine[1, 3] - stacked[bar], width, lengths[bar]))


def paint_curves(
    painter: QPainter, scene: Scene, panel: Panel, affine: Floats, span: Sequence[float], dashed: bool = False
) -> None:
    if panel.mixture is None:
        return
    x, densities = curves(panel.mixture, scene.frame.scales[0], *span)

    def curve(heights: Floats) -> list[Floats]:
        pixels = to_pixels(affine, np.array([x, heights]))
        pixels[1] = pixels[1].clip(-50)
        return [pixels]

    if scene.look.ellipses and not dashed:
        for index, heights in zip(panel.components, densities, strict=True):
            paint_lines(painter, curve(heights), outline_colour(index), 1.6)
    if scene.look.contours or dashed:
        paint_lines(painter, curve(densities.sum(axis=0)), colours().text, 1.5, 0.9, dashed)
