"""Quality against the number of rows kept, on a scale where each doubling is one step."""

import math

from PySide6.QtCore import Qt

from app.charts.classifier import draw_curve, training_colour
from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.theme import colours
from core.analysis.scores import CLASSIFIER_TITLES, Training
from core.analysis.size_curve import Size, SizeCurve

_MOST_TICKS = 10


def draw_sizes(chart: Chart, curve: SizeCurve, tolerance: float, adopted: int | None = None) -> None:
    """`adopted` is the number of rows that the settings keep now."""
    chart.clear()
    subtitle = translated(CLASSIFIER_TITLES[curve.classifier]) if curve.classifier else tr("lower is better")
    chart.set_title(tr("How few rows are enough?"), subtitle)
    scale = 1 if curve.classifier else 100
    quality = translated(curve.quality_title)
    chart.set_labels(translated(curve.rows_title), quality if curve.classifier else f"{quality} (%)")
    x = [math.log10(size.rows) for size in curve.sizes]
    own, random = [size.own * scale for size in curve.sizes], [size.random * scale for size in curve.sizes]
    across = [x[0] - 0.1, math.log10(curve.all_rows) + 0.1]
    best = curve.all_rows_quality
    limit = best - tolerance if curve.classifier else tolerance * scale
    levels = [*own, *random, best, limit]
    margin = (max(levels) - min(levels)) / 20 or 0.01
    up = [min(levels) - margin, max(levels) + margin]

    keys = [
        draw_curve(chart, x, own, tr("This method"), training_colour(Training.SAMPLE), dots=True),
        draw_curve(chart, x, random, tr("Random sample"), training_colour(Training.RANDOM), dots=True),
        draw_curve(chart, across, [best] * 2, tr("All rows"), training_colour(Training.ALL)),
        draw_curve(chart, across, [limit] * 2, tr("Acceptable loss"), colours().text, dashed=True),
    ]
    if adopted:
        place = [math.log10(adopted)] * 2
        keys.append(draw_curve(chart, place, up, tr("Kept now"), colours().disabled, dashed=True))
    if curve.finished and (enough := curve.enough(tolerance)):
        ring = {"color": colours().text, "width": 2.5, "style": Qt.PenStyle.SolidLine}
        point = [math.log10(enough.rows)], [enough.own * scale]
        chart.plot(*point, pen=None, symbol="o", symbolSize=18, symbolPen=ring, symbolBrush=None)
        keys.append(Key(tr("Enough: {rows:,} rows", rows=enough.rows), colours().text, "ring"))
    marked = [size.rows for size in curve.sizes if size.rows < curve.all_rows / 1.6]
    marked = [*marked[:: 1 if len(marked) < _MOST_TICKS else 3], curve.all_rows]
    chart.plotItem.getAxis("bottom").setTicks([[(math.log10(rows), f"{rows:,}") for rows in marked]])
    chart.set_legend(keys)
    chart.set_home(across, up)


def size_at(curve: SizeCurve, x: float) -> Size:
    return min(curve.sizes, key=lambda size: abs(math.log10(size.rows) - x))
