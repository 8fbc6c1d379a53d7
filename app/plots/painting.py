"""Paints one of a scene's two panels: its rows, and the mixture over them."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.plots import cube, histogram
from app.plots.dots import Dots
from app.plots.lines import paint_centres, paint_contours, paint_ellipses
from app.widgets.theme import GREY, colours
from core.pictures.layer import Layer
from core.pictures.look import ColourBy
from core.pictures.scene import Panel, Scene, date_axes
from core.support.arrays import Floats

_UNSELECTED = 0.18


@dataclass(frozen=True, eq=False)
class PanelPainting:
    scene: Scene
    panel: Panel
    dots: tuple[Dots, ...]
    """For all rows, then for the selected ones."""
    affine: Floats
    size: tuple[int, int]
    across: Sequence[float]
    """The range of the horizontal axis."""
    camera: cube.Camera
    axis_names: Sequence[str]
    for_print: bool

    def paint(self, painter: QPainter, strength: float) -> int:
        """Returns the number of rows in view."""
        scene, panel, affine, scales = self.scene, self.panel, self.affine, self.scene.frame.scales
        if scene.dimensions == 3:
            cube.paint_walls(painter, self.camera, scene.home, scales, affine)
            painter.setOpacity(0.6 * strength)
            with cube.on_floor(painter, affine, scene.home) as floor:
                self._contours(painter, floor)
                if scene.look.ellipses and any(scales):
                    paint_ellipses(painter, panel, scales, floor)
        painter.setOpacity(strength * (_UNSELECTED if panel.selected else 1))
        in_view = self._rows(painter, panel.layers, self.dots[0])
        painter.setOpacity(strength)
        if panel.selected:
            self._rows(painter, panel.selected, self.dots[1])
        if scene.dimensions == 1:
            histogram.paint_curves(painter, scene, panel, affine, self.across)
            if self._with_original:
                histogram.paint_curves(painter, scene, scene.before, affine, self.across, dashed=True)
        else:
            self._mixture(painter)
        painter.setOpacity(1)
        if scene.dimensions == 3:
            painter.setClipRect(QRectF(0, 0, *self.size).adjusted(-6, 0, 16, 6))
            dates = date_axes(scene.subject, scene.frame.projection.labels)
            cube.paint_scales(painter, self.camera, scene.home, scales, affine, self.axis_names, dates)
        return in_view

    @property
    def _with_original(self) -> bool:
        return self.scene.look.original_contours and self.panel is not self.scene.before

    def _rows(self, painter: QPainter, layers: tuple[Layer, ...], dots: Dots) -> int:
        if self.scene.dimensions > 1:
            return dots.paint(painter, layers, self.affine, self.size, self.for_print)
        bars = histogram.count_bars(self.scene, self.panel, layers, *self.across)
        histogram.paint_bars(painter, self.scene, bars, self.affine)
        return bars.in_view

    def _mixture(self, painter: QPainter) -> None:
        look, scales, flat = self.scene.look, self.scene.frame.scales, self.scene.dimensions == 2
        if flat:
            self._contours(painter, self.affine)
        if look.ellipses and (flat or not any(scales)):
            paint_ellipses(painter, self.panel, scales, self.affine)
        # Greys alone do not tell crowded clusters apart.
        if look.ellipses or (colours() is GREY and look.colour_by is ColourBy.CLUSTER):
            paint_centres(painter, self.panel, scales, self.affine)

    def _contours(self, painter: QPainter, affine: Floats) -> None:
        if self.scene.look.contours:
            paint_contours(painter, self.panel.contours, affine)
        if self._with_original:
            paint_contours(painter, self.scene.before.contours, affine, dashed=True)
