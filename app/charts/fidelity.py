"""Columns and strata, before and after."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from app.widgets.language import tr, translated
from app.widgets.plotting.chart import Chart
from app.widgets.plotting.keys import Key
from app.widgets.theme import cluster_colour, colours
from core.fidelity.columns import CategoryFidelity, ColumnFidelity, NumberFidelity
from core.settings.choices import Kind
from core.support.figures import figure

if TYPE_CHECKING:
    from core.analysis.values import SampledGroup
    from core.fidelity.measure import Fidelity

DRAWN_LEVELS = 10
_CLOSER = 0.9


def column_table(columns: Sequence[ColumnFidelity]) -> tuple[list[str], list[list[str]]]:
    """Two columns of words, then figures. A heading that no column has a figure for is left out."""
    cells = {
        tr("Column"): [column.name for column in columns],
        tr("Result"): [_result(column) for column in columns],
        tr("Distance,\nthis sample"): [_distance(column.distance) for column in columns],
        tr("Distance,\nat random"): [_distance(column.chance) for column in columns],
        tr("Mean,\nbefore → after"): [_means(column) for column in columns],
        tr("Variance,\nbefore → after"): [_variances(column) for column in columns],
        tr("Categories,\nbefore → after"): [_categories(column) for column in columns],
        tr("Missing,\nbefore → after"): [
            f"{column.missing_before:.1%} → {column.missing_after:.1%}" if column.missing_before else ""
            for column in columns
        ],
    }
    shown = {heading: texts for heading, texts in cells.items() if any(texts)}
    return [*shown], [[*line] for line in zip(*shown.values(), strict=True)]


def explanation(fidelity: Fidelity) -> str:
    sentences = [tr("Distance runs from 0%, the same distribution as the original, to 100%.")]
    if fidelity.is_weighted:
        sentences.append(tr("Each kept row counts by its weight, so use the exported weights."))
    if fidelity.is_estimated:
        sentences.append(tr("In a table this long, distances of numbers are close estimates."))
    return " ".join(sentences)


def strata_table(group: SampledGroup) -> tuple[list[str], list[list[str]]]:
    def with_totals(counts: Any) -> Any:
        counts = np.column_stack([counts, counts.sum(axis=1)])
        return np.vstack([counts, counts.sum(axis=0)])

    before, after = with_totals(group.strata.counts), with_totals(group.sample.counts)
    bands = [
        tr("Posterior\n{low:g}–{high:g}", low=low, high=high)
        for low, high in pairwise((0, *group.strata.edges, 1))
    ]
    names = [*map(str, range(1, len(before))), tr("Total")]
    rows = [
        [name, *(f"{old:,} → {new:,}" if old else "–" for old, new in zip(olds, news, strict=True))]
        for name, olds, news in zip(names, before, after, strict=True)
    ]
    return [tr("Cluster"), *bands, tr("Total")], rows


def correlation_sentence(fidelity: Fidelity) -> str:
    change = fidelity.largest_correlation_change
    if change is None:
        return ""
    return tr(
        "The largest change in a correlation is {change:.3f}: “{first}” with “{second}”, {before:.3f} → "
        "{after:.3f}.",
        change=change.value,
        first=change.first,
        second=change.second,
        before=change.before,
        after=change.after,
    )


def draw_histograms(chart: Chart, column: ColumnFidelity) -> None:
    chart.clear()
    chart.set_title(column.name, tr("distance {distance}", distance=_distance(column.distance)))
    chart.set_labels(column.name, tr("Share of rows, %"))
    before, after = QColor(cluster_colour(0)), cluster_colour(1)
    before.setAlphaF(0.45)
    top = 108 * max(column.before.max(initial=0), column.after.max(initial=0)) or 1
    chart.getAxis("bottom").setTicks(None)
    if isinstance(column, NumberFidelity) and len(column.before):
        edges = 1970 + column.edges / 365.2425 if column.kind is Kind.DATE else column.edges
        chart.addItem(
            pg.BarGraphItem(
                x0=edges[:-1],
                x1=edges[1:],
                height=100 * column.before,
                brush=before,
                pen=colours().background,
            )
        )
        outline = np.concatenate([[0], np.repeat(100 * column.after, 2), [0]])
        chart.plot(np.repeat(edges, 2), outline, pen={"color": after, "width": 2})
        margin = (edges[-1] - edges[0]) / 50
        chart.set_home(x=(edges[0] - margin, edges[-1] + margin), y=(0, top))
    elif isinstance(column, CategoryFidelity):
        levels = column.levels[:DRAWN_LEVELS]
        places = np.arange(len(levels))
        for shares, offset, brush in ((column.before, -0.19, before), (column.after, 0.19, after)):
            chart.addItem(
                pg.BarGraphItem(
                    x=places + offset,
                    width=0.38,
                    height=100 * shares[: len(levels)],
                    brush=brush,
                    pen=pg.mkPen(None),
                )
            )
        room = int(0.85 * chart.width() / max(1, len(levels))) - 6
        elide = chart.fontMetrics().elidedText
        ticks = [
            (place, elide(level, pg.QtCore.Qt.TextElideMode.ElideRight, room))
            for place, level in enumerate(levels)
        ]
        chart.getAxis("bottom").setTicks([ticks])
        chart.set_home(x=(-0.6, len(levels) - 0.4), y=(0, top))
    pale = cluster_colour(0)
    mark: Any = "line" if isinstance(column, NumberFidelity) else "square"
    chart.set_legend([Key(tr("Before"), pale, "square"), Key(tr("After"), after, mark)])


def _result(column: ColumnFidelity) -> str:
    if column.warning:
        return translated(column.warning)
    if not column.distance:
        return tr("Same as the original")
    return tr("Closer than random") if column.distance < _CLOSER * column.chance else tr("About as at random")


def _distance(distance: float) -> str:
    return f"{distance:.3%}" if 0 < distance < 0.001 else f"{distance:.2%}"


def _means(column: ColumnFidelity) -> str:
    if not isinstance(column, NumberFidelity):
        return ""
    means = [column.mean_before, column.mean_after]
    if column.kind is Kind.DATE and np.isfinite(means).all():
        return " → ".join(str(np.datetime64(int(mean), "D")) for mean in means)
    return " → ".join(map(figure, means))


def _variances(column: ColumnFidelity) -> str:
    if not isinstance(column, NumberFidelity):
        return ""
    return f"{figure(column.variance_before)} → {figure(column.variance_after)}"


def _categories(column: ColumnFidelity) -> str:
    if not isinstance(column, CategoryFidelity):
        return ""
    return f"{len(column.levels) + column.other_levels:,} → {column.kept_levels:,}"
