"""pyqtgraph's items, made ready to be painted on a page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from PySide6.QtGui import QPainter, QPen

# isort: split
import pyqtgraph as pg

from app.widgets.plotting.keys import dashed_for_grey


@contextmanager
def exported(items: Sequence[Any], painter: QPainter) -> Iterator[None]:
    """pyqtgraph's pens count the device's pixels, so a fine image needs them wider."""
    items = [item for item in items if isinstance(item, pg.GraphicsItem)]
    held = [value for item in items for value in (*vars(item).values(), *getattr(item, "opts", {}).values())]
    pens = {id(pen): (pen, QPen(pen)) for pen in held if isinstance(pen, QPen) and pen.isCosmetic()}
    curves = [item.opts["pen"] for item in items if isinstance(item, pg.PlotCurveItem)]

    def switch(exporting: bool) -> None:
        for item in items:
            item.setExportMode(exporting, {"antialias": True, "painter": painter})
            if isinstance(item, pg.AxisItem):
                item.picture = None

    for pen, _ in pens.values():
        pen.setWidthF((pen.widthF() or 1) * painter.deviceTransform().m11())
    for pen in filter(None, curves):
        dashed_for_grey(pen)
    switch(True)
    try:
        yield
    finally:
        for pen, original in pens.values():
            pen.swap(original)
        switch(False)
